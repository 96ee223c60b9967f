/**
 * Loading the guard takes several times as long as using it, so a hook leaves a process in the background, and later
 * calls pass their events to it. That only saves time: if anything goes wrong here, the hook answers by itself.
 */
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { systemCode } from '../../core/errors.ts';
import { othersCanWrite } from '../../service/conversations/state-folder.ts';
import type { Reply } from './background-process.ts';
import { byShortPath, socketPath } from './socket-path.ts';
import { blockUnlessAnswered, eventOnStdin, printAnswer } from './stdio.ts';

/** The background process takes one event at a time. A call waits about as long as it would need to do the work itself. */
const WAIT_MS = 1000;

/** Whether the event has been answered. */
export async function answerFromBackground(): Promise<boolean> {
  const reply = await ask().catch(() => undefined);
  if (!reply) return false;
  for (const warning of reply.warnings) (await import('../display/terminal.ts')).note('warning', warning);
  await printAnswer(reply.answer);
  return true;
}

async function ask(): Promise<Reply | undefined> {
  const path = socketPath();
  if (!path || !existsSync(path) || othersCanWrite(dirname(path)) || process.stdin.isTTY) return undefined;
  blockUnlessAnswered();
  const event = await eventOnStdin.get();
  const socket = byShortPath(path, (short) => connect(short)).setEncoding('utf8');
  socket.setTimeout(WAIT_MS, () => socket.destroy());
  try {
    const received: AsyncIterableIterator<string> = socket[Symbol.asyncIterator]();
    const { value: proof, done } = await received.next();
    if (done) return undefined;
    writeFileSync(join(dirname(path), proof), '');
    socket.setTimeout(0).end(event);
    let reply = '';
    for await (const chunk of received) reply += chunk;
    return JSON.parse(reply);
  } catch (error) {
    // Its process was killed, and the next one needs the name.
    if (systemCode(error) === 'ECONNREFUSED') rmSync(path, { force: true });
    throw error;
  } finally {
    socket.destroy();
  }
}
