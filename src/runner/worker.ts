import type { ChildProcess } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { countCodePoints, type Text } from '../core/code-points.ts';
import { tryParseJson } from '../core/json.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { type Attempt, type Call, timedOut } from './executor.ts';
import { killGroup, spawnGroup } from './process-group.ts';
import { encodeRequest, type HostSettings, REPLIES, REQUESTS, type Slot, type WorkerMessage } from './protocol.ts';
import { SharedFile } from './shared-file.ts';

/** Enough to download and load a large model. */
const LOAD_LIMIT_MINUTES = 15;
/** A healthy worker reports its own time-outs; this is how late that report may be. */
const REPORT_GRACE_MS = 500;
/** Time for the function's exit handlers. */
const CLOSE_LIMIT_MS = 5000;
/** How long a process that left the worker's group may hold its pipes open. */
const PIPE_LIMIT_MS = 500;

/** A call that died with its worker through no known fault of its own. `begun` makes it a suspect. */
export interface Lost {
  begun: boolean;
}

type Loading = Extract<WorkerMessage, { type: 'ready' | 'not_found' | 'unloadable' }>;

export type Finished = Attempt & { immediate?: boolean };

interface Pending {
  content: Text;
  slot?: Slot;
  settle: (result: Finished | Lost) => void;
  startedAt?: number;
}

/** Node's readline also ends a line at U+2028, which JSON may hold as it is. */
function onLines(stream: Readable, listener: (line: string) => void): void {
  let unfinished = '';
  stream
    .setEncoding('utf8')
    .on('error', () => {})
    .on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      for (const line of lines) listener(line);
    });
}

/** One child process that holds a user's function, from its start to its death. */
export class Worker {
  readonly loading: Promise<Loading>;
  /** Whether it ever began a call. */
  worked = false;
  dead = false;

  private readonly child: ChildProcess;
  private readonly requests: Writable;
  private readonly shared?: SharedFile;
  private readonly closed: Promise<void>;
  private readonly pending = new Map<number, Pending>();
  private readonly timeout: number;
  private nextId = 0;
  private heardAt = 0;
  private watchdog?: NodeJS.Timeout;
  private stuck = false;
  /** A call that timed out may still be running, so a later death may be its doing. */
  private hasAbandonedCall = false;

  /** Without `onOutput`, what the function prints goes straight to stderr. */
  constructor(command: readonly string[], settings: HostSettings, onOutput?: (text: string) => void) {
    const output = onOutput ? 'pipe' : 2;
    this.timeout = settings.timeout;
    this.shared = settings.hasSharedFile ? SharedFile.open() : undefined;
    this.child = spawnGroup(
      [...command, JSON.stringify({ ...settings, hasSharedFile: this.shared !== undefined })],
      ['ignore', output, output, 'pipe', 'pipe', ...(this.shared ? [this.shared.descriptor] : [])],
    );
    this.requests = (this.child.stdio[REQUESTS] as Writable).on('error', () => {}); // Its exit is reported instead.
    for (const stream of [this.child.stdout, this.child.stderr]) {
      if (onOutput) stream?.setEncoding('utf8').on('data', onOutput);
    }
    const ending = this.ending();
    this.closed = ending.then((how) => this.settleAfterExit(how));
    this.loading = new Promise((resolve) => {
      const giveUp = (message: string): void => resolve({ type: 'unloadable', message, trace: '' });
      setTimeout(giveUp, LOAD_LIMIT_MINUTES * 60_000, `it was not ready in ${LOAD_LIMIT_MINUTES} minutes`).unref();
      void ending.then((how) => giveUp(`its process ${how}`));
      const replies = this.child.stdio[REPLIES] as Readable;
      onLines(replies, (line) => {
        this.heardAt = performance.now();
        this.hear(line, resolve);
      });
    });
  }

  execute({ fields, content: text, batched }: Call): Promise<Finished | Lost> {
    if (this.dead) return Promise.resolve({ begun: false });
    const id = this.nextId++;
    if (this.pending.size === 0) this.heardAt = performance.now();
    const content = typeof text === 'string' ? Buffer.from(text) : text;
    const slot = batched ? this.shared?.put(content) : undefined;
    // Calls that are made together leave in one write.
    if (!this.requests.writableCorked) {
      this.requests.cork();
      process.nextTick(() => this.requests.uncork());
    }
    for (const part of encodeRequest({ id, fields, batched, slot, content })) this.requests.write(part);
    return new Promise((settle) => {
      this.pending.set(id, { content: text, slot, settle });
      if (!this.watchdog) this.watch();
    });
  }

  async close(): Promise<void> {
    const limit = setTimeout(() => killGroup(this.child), this.worked ? CLOSE_LIMIT_MS : 0);
    this.requests.end();
    await this.closed;
    clearTimeout(limit);
  }

  private hear(line: string, loaded?: (reply: Loading) => void): void {
    const reply = tryParseJson(line) as WorkerMessage | undefined;
    if (!reply?.type) return;
    if (reply.type !== 'started' && reply.type !== 'finished') {
      loaded?.(reply);
      return;
    }
    const call = this.pending.get(reply.id);
    if (!call) return;
    this.worked = true;
    if (reply.type === 'started') {
      call.startedAt = this.heardAt;
      return;
    }
    const { outcome, latencyMs, length, immediate } = reply;
    this.hasAbandonedCall ||= outcome.status === 'error' && outcome.failure.cause === 'timeout';
    this.pending.delete(reply.id);
    if (call.slot) this.shared?.release(call.slot);
    call.settle({ outcome, latencyMs, length, immediate });
  }

  /** A healthy worker answers every call within its limit, so a longer silence means that its thread is stuck. */
  private watch(): void {
    this.watchdog = undefined;
    if (this.pending.size === 0) return;
    const left = this.heardAt + this.timeout * 1000 + REPORT_GRACE_MS - performance.now();
    if (left > 0) {
      // The extra turn reads any replies that arrived while this process was busy or suspended.
      this.watchdog = setTimeout(() => setImmediate(() => this.watch()), left);
    } else {
      this.stuck = true;
      killGroup(this.child);
    }
  }

  /** Resolves, with how the process ended, once its last replies have been read. */
  private ending(): Promise<string> {
    return new Promise((resolve) => {
      const ended = (code: number | null, signal: string | null): void =>
        resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`);
      this.child.on('error', (error) => resolve(`could not start (${error.message})`));
      this.child.on('close', ended);
      this.child.on('exit', (code, signal) => setTimeout(ended, PIPE_LIMIT_MS, code, signal).unref());
    });
  }

  private settleAfterExit(how: string): void {
    this.dead = true;
    clearTimeout(this.watchdog);
    for (const stream of this.child.stdio) stream?.destroy();
    for (const line of this.shared?.close() ?? []) this.hear(line);
    const outcome: Outcome<never> = this.stuck ? timedOut(this.timeout) : failed('crash', `Its process ${how}`);
    const calls = [...this.pending.values()];
    const suspects = calls.filter(({ startedAt }) => startedAt !== undefined).length + Number(this.hasAbandonedCall);
    this.pending.clear();
    for (const { content, settle, startedAt } of calls) {
      if (startedAt === undefined || suspects > 1) settle({ begun: startedAt !== undefined });
      else settle({ outcome, latencyMs: performance.now() - startedAt, length: countCodePoints(content) });
    }
  }
}
