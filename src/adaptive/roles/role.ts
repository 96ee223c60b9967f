import type { JobOptions } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { functionWorkers } from '../../runner/function-workers.ts';
import type { Identity } from '../../runner/run-folder.ts';
import type { Callback } from '../contracts.ts';
import { type AnswerKind, answerFields } from './answers.ts';
import { timeLimited, unwrap } from './callback.ts';

export interface RoleSettings extends JobOptions {
  /** Timeout per call, in seconds. */
  timeout: number;
  workers: number;
  /** Whether a limit on cost is set, in which case a model must report its cost. */
  needsCost: boolean;
}

/** An attacker, a target or a judge that has been started. It enforces its own timeout. */
export interface Started<Call> {
  call: Call;
  /** Its name, and whatever else changes its results. It costs nothing. */
  loaded(): Promise<Identity & { name: string }>;
  /** Makes sure that it can answer, which may cost a synthetic call. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

const nothing = async (): Promise<void> => {};

export function builtIn<Call>(name: string, call: Call, identity?: Identity): Started<Call> {
  return { call, loaded: async () => ({ name, ...identity }), ready: nothing, close: nothing };
}

/** The user's function: on this thread, or as `MODULE:FUNCTION` in workers. What it returns is still to be checked. */
export async function startFunctionRole<Input, Output>(
  choice: string | Callback<Input, Output>,
  answer: AnswerKind,
  { timeout, workers, signal, onEvent }: RoleSettings,
): Promise<Started<Callback<Input, Output>>> {
  if (typeof choice === 'function') {
    return builtIn(choice.name || 'anonymous', timeLimited(choice, timeout), { sha256: sha256(String(choice)) });
  }
  const resultFields = answerFields(answer);
  const pool = functionWorkers(choice, { workers, timeout, resultFields, structured: true, signal, onEvent });
  return {
    call: async (input) => unwrap(await pool.execute({ fields: {}, content: JSON.stringify(input) })) as Output,
    loaded: pool.loaded,
    ready: nothing,
    close: pool.close,
  };
}
