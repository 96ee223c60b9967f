/** Why a call gave no answer. */
export interface Failure {
  /** Such as `exception`, `timeout`, `crash`, `network`, `refusal` or `bad_answer`. */
  cause: string;
  /** One line. */
  message: string;
}

export type Outcome<T> = { status: 'ok'; value: T } | { status: 'error'; failure: Failure };

export type Awaitable<T> = T | PromiseLike<T>;

export function failed(cause: string, message: string): Outcome<never> {
  return { status: 'error', failure: { cause, message } };
}
