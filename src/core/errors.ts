/** Why something was refused or stopped. Codes are stable; messages may be reworded. */
export type ErrorCode =
  | 'bad_option'
  | 'file_unreadable'
  | 'source_not_found'
  | 'shard_unreadable'
  | 'column_missing'
  | 'nothing_selected'
  | 'hub_denied'
  | 'hub_unavailable'
  | 'not_cached'
  | 'function_not_found'
  | 'function_unloadable'
  | 'worker_lost'
  | 'package_missing'
  | 'prompt_unavailable'
  | 'key_rejected'
  | 'model_unavailable'
  | 'cost_limit'
  | 'browser_unavailable'
  | 'sandbox_unavailable'
  | 'bad_weights'
  | 'bad_rules'
  | 'bad_policy'
  | 'bad_conversation'
  | 'bad_dataset'
  | 'check_failed'
  | 'bad_submission'
  | 'submission_refused'
  | 'server_unavailable'
  | 'bad_database'
  | 'queue_unavailable'
  | 'output_exists'
  | 'output_unwritable'
  | 'run_in_use'
  | 'run_differs'
  | 'run_damaged'
  | 'disk_full'
  | 'no_decision'
  | 'closed'
  | 'interrupted';

/** Every error that the library raises on purpose. `message` names the cause and `hint` the next step. */
export class BrowseSafeError extends Error {
  override readonly name = 'BrowseSafeError';
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, cause === undefined ? {} : { cause });
    this.code = code;
    this.hint = hint;
  }
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BrowseSafeError {
  return error instanceof BrowseSafeError && codes.includes(error.code);
}
