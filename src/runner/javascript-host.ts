/** The program of a JavaScript worker: loads one of the user's functions and calls it for each request. */
import { writeSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { pathToFileURL } from 'node:url';
import { failed, type Outcome } from '../core/outcome.ts';
import { describeThrown } from '../core/wording.ts';
import { attempt, type Call, type Callable } from './executor.ts';
import { decodeRequest, type HostSettings, REPLIES, REQUESTS, requestSize, type WorkerMessage } from './protocol.ts';

type Members = Record<string, unknown>;

/** Time for the function's own streams to flush after the last call; an open handle must not keep the worker alive. */
const EXIT_GRACE_MS = 200;
const INBOX_SIZE = 2 ** 20;

const settings: HostSettings = JSON.parse(process.argv.pop() as string);
const path = settings.path as string;

function send(reply: WorkerMessage): void {
  // JSON would turn NaN into null, and a null score is valid.
  const json = JSON.stringify(reply, (_, value) =>
    typeof value === 'number' && !Number.isFinite(value) ? 'NaN' : value,
  );
  const line = Buffer.from(`${json}\n`);
  for (let sent = 0; sent < line.length; ) sent += writeSync(REPLIES, line, sent);
}

async function importModule(): Promise<Members> {
  if (path.endsWith('.mjs')) return import(pathToFileURL(path).href);
  const { createJiti } = await import('jiti');
  return createJiti(path, { fsCache: false, jsx: true }).import(path);
}

function findFunction(module: Members): Callable | undefined {
  const names = settings.name.split('.');
  // A CommonJS module's exports may only be reachable through `default`.
  for (const root of [module, module.default]) {
    const owner = names.slice(0, -1).reduce((value, name) => (value as Members | undefined)?.[name], root);
    const found = (owner as Members | undefined)?.[names.at(-1) as string];
    if (typeof found === 'function') return found.bind(owner);
  }
  return undefined;
}

function withParsedContent(target: Callable): Callable {
  return ({ content }: { content: string }, call) => target(JSON.parse(content) as never, call);
}

function sendable(outcome: Outcome<unknown>): Outcome<unknown> {
  if (outcome.status === 'error') return outcome;
  const { value } = outcome;
  if (typeof value !== 'object' || value === null) return outcome;
  if (Array.isArray(value)) return { status: 'ok', value: [] };
  return {
    status: 'ok',
    value: Object.fromEntries(settings.resultFields.map((key) => [key, (value as Members)[key]])),
  };
}

async function run(target: Callable, { id, ...call }: Call & { id: number }): Promise<void> {
  send({ type: 'started', id });
  const { outcome, ...measures } = await attempt(target, call, settings.timeout);
  try {
    send({ type: 'finished', id, outcome: sendable(outcome), ...measures });
  } catch {
    send({
      type: 'finished',
      id,
      outcome: failed('bad_answer', 'Returned a value that is not plain data'),
      ...measures,
    });
  }
}

function serve(target: Callable): void {
  // The socket reads straight into one buffer, since a fresh buffer for every 64 KB costs more than the copying.
  let inbox = Buffer.allocUnsafe(INBOX_SIZE);
  let [start, end] = [0, 0];

  /** A call that does not really wait is answered before the next begins, so a crash has a single suspect. */
  function runWhatHasArrived(): void {
    const size = requestSize(inbox.subarray(start, end));
    if (start + size > end) return;
    start += size;
    void run(target, decodeRequest(inbox.subarray(start - size, start)));
    queueMicrotask(() => process.nextTick(runWhatHasArrived));
  }

  function received(count: number): void {
    end += count;
    runWhatHasArrived();
  }

  function spaceToReadInto(): Buffer {
    const needed = Math.max(requestSize(inbox.subarray(start, end)), end - start + 1);
    const next = needed > inbox.length ? Buffer.allocUnsafe(needed) : inbox;
    if (start > 0 || next !== inbox) [start, end] = [0, inbox.copy(next, 0, start, end)];
    inbox = next;
    return inbox.subarray(end);
  }

  const onread = { buffer: spaceToReadInto, callback: received };
  new Socket({ fd: REQUESTS, readable: true, writable: false, onread } as SocketConstructorOpts)
    .on('error', () => process.exit())
    .on('end', () => setTimeout(() => process.exit(), EXIT_GRACE_MS).unref())
    .resume();
}

try {
  const module = await importModule();
  const target = findFunction(module);
  if (target) {
    send({ type: 'ready', file: path });
    serve(settings.structured ? withParsedContent(target) : target);
  } else {
    send({ type: 'not_found', functions: Object.keys(module).filter((key) => typeof module[key] === 'function') });
  }
} catch (thrown) {
  send({ type: 'unloadable', message: describeThrown(thrown), trace: (thrown as Error | undefined)?.stack ?? '' });
}
