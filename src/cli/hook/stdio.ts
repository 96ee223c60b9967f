/** How a hook talks to its agent. Every call loads this, so it imports next to nothing. */
import { lazy } from '../../core/lazy.ts';
import { HOOK_EVENT_MB } from '../../core/limits.ts';

/** Agents go ahead after any other exit code, and after this one too if stderr is empty. */
const BLOCK = 2;

function block(): void {
  process.stderr.write('[browsesafe] The hook could not check this, so it is blocked.\n');
  process.exitCode = BLOCK;
}

/** From now until an answer is printed, any way of ending blocks. */
export function blockUnlessAnswered(): void {
  if (process.listeners('exit').includes(block)) return;
  process.on('exit', block);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(BLOCK));
}

export async function printAnswer(answer: string): Promise<void> {
  const error = await new Promise((done) => process.stdout.write(`${answer}\n`, done));
  if (!error) process.off('exit', block);
}

/** It stops just past the limit, which is enough for the event to be refused. */
export async function readEventBytes(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > HOOK_EVENT_MB * 2 ** 20) break;
  }
  return Buffer.concat(chunks);
}

export const eventOnStdin = lazy(() => readEventBytes(process.stdin));
