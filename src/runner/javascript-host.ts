/** The program of a JavaScript worker: loads one of the user's functions and calls it for each request. */
import { readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { pathToFileURL } from 'node:url';
import { failed, type Outcome } from '../core/outcome.ts';
import { describeThrown } from '../core/wording.ts';
import { attempt, type Callable } from './executor.ts';
import {
  decodeRequest,
  type HostSettings,
  REQUESTS,
  type Request,
  requestSize,
  SHARED_FILE,
  type Slot,
} from './protocol.ts';
import { Replies } from './replies.ts';

type Members = Record<string, unknown>;

/** Time for the function's own streams to flush after the last call; an open handle must not keep the worker alive. */
const EXIT_GRACE_MS = 200;
const INBOX_SIZE = 2 ** 20;

const settings: HostSettings = JSON.parse(process.argv.pop() as string);
const path = settings.path as string;
const replies = new Replies(settings.hasSharedFile ?? false);
/** A call that ends in the turn in which it began has waited for nothing. */
let turn = 0;
/** One buffer serves every page, since a call decodes its page at once. */
let pageBuffer = Buffer.alloc(0);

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

function readPage({ start, size }: Slot): Buffer {
  if (size > pageBuffer.length) pageBuffer = Buffer.allocUnsafeSlow(2 * size);
  if (readSync(SHARED_FILE, pageBuffer, 0, size, start) < size)
    throw new Error('A page is missing from the shared file');
  return pageBuffer.subarray(0, size);
}

async function run(target: Callable, { id, fields, content, batched, slot }: Request): Promise<void> {
  const began = turn;
  replies.add({ type: 'started', id });
  if (batched) replies.save();
  else replies.send();
  const call = { fields, content: slot ? readPage(slot) : content };
  const { outcome, latencyMs, length } = await attempt(target, call, settings.timeout);
  const finish = (sent: Outcome<unknown>): Replies =>
    replies.add({ type: 'finished', id, outcome: sent, latencyMs, length, immediate: turn === began });
  try {
    finish(sendable(outcome));
  } catch {
    finish(failed('bad_answer', 'Returned a value that is not plain data'));
  }
  if (!batched) replies.send();
}

function serve(target: Callable): void {
  // The socket reads straight into one buffer, since a fresh buffer for every 64 KB costs more than the copying.
  let inbox = Buffer.allocUnsafe(INBOX_SIZE);
  let [start, end] = [0, 0];

  /** A batch counts as one call in flight, so nothing begins while a call of it waits. */
  let isBlocked = false;

  /** A call that does not really wait is answered before the next begins, so a crash has a single suspect. */
  function runWhatHasArrived(): void {
    turn++;
    const size = requestSize(inbox.subarray(start, end));
    if (isBlocked || start + size > end) {
      replies.send();
      return;
    }
    start += size;
    const [request, began] = [decodeRequest(inbox.subarray(start - size, start)), turn];
    isBlocked = request.batched ?? false;
    void run(target, request).then(() => {
      if (!request.batched) return;
      isBlocked = false;
      if (turn !== began) runWhatHasArrived();
    });
    queueMicrotask(() => process.nextTick(runWhatHasArrived));
  }

  function received(count: number): void {
    end += count;
    runWhatHasArrived();
  }

  function spaceToReadInto(): Buffer {
    const needed = Math.max(requestSize(inbox.subarray(start, end)), end - start + 1);
    const next = needed > inbox.length ? Buffer.allocUnsafe(2 * needed) : inbox;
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
    replies.add({ type: 'ready', file: path });
    serve(settings.structured ? withParsedContent(target) : target);
  } else {
    replies.add({
      type: 'not_found',
      functions: Object.keys(module).filter((key) => typeof module[key] === 'function'),
    });
  }
} catch (thrown) {
  replies.add({
    type: 'unloadable',
    message: describeThrown(thrown),
    trace: (thrown as Error | undefined)?.stack ?? '',
  });
}
replies.send();
