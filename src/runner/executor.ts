import { decodeText, type Text } from '../core/code-points.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { describeThrown } from '../core/wording.ts';

/** A function's argument: `{ ...fields, content }`, with the content as a string. */
export interface Call {
  fields: Record<string, string>;
  content: Text;
  /** Of a string, in code points, where the caller has counted them. */
  length?: number;
  /** One of many that are sent at once. A worker makes such calls one after another, and answers them together. */
  batched?: boolean;
}

export interface Attempt {
  outcome: Outcome<unknown>;
  latencyMs: number;
  /** Of the content, in code points. Whoever decodes it can tell at little cost. */
  length: number;
}

/** Where calls run. A call's own failure is an outcome; `execute` rejects only when no call can go on. */
export interface Executor {
  execute(call: Call): Promise<Attempt>;
  close(): Promise<void>;
}

export type Callable = (input: never, call: { signal: AbortSignal }) => unknown;

export function timedOut(seconds: number): Outcome<never> {
  return failed('timeout', `No answer in ${seconds} s`);
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';
}

/** Calls `target` on this thread. The limit, in seconds, stops a wait but cannot stop synchronous code. */
export function attempt(target: Callable, call: Call, timeout: number): Promise<Attempt> {
  const { content, length } = decodeText(call.content, call.length);
  const limit = new AbortController();
  const startedAt = performance.now();
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    const finish = (outcome: Outcome<unknown>): void => {
      clearTimeout(timer);
      resolve({ outcome, latencyMs: performance.now() - startedAt, length });
    };
    const succeed = (value: unknown): void => finish({ status: 'ok', value });
    const fail = (thrown: unknown): void => finish(failed('exception', describeThrown(thrown)));
    try {
      const result = target({ ...call.fields, content } as never, { signal: limit.signal });
      if (!isThenable(result)) return succeed(result);
      timer = setTimeout(() => {
        finish(timedOut(timeout));
        limit.abort(new DOMException('The call passed its time limit', 'TimeoutError'));
      }, timeout * 1000);
      result.then(succeed, fail);
    } catch (thrown) {
      fail(thrown);
    }
  });
}

export function inPlace(target: Callable, timeout: number): Executor {
  return { execute: (call) => attempt(target, call, timeout), close: async () => {} };
}
