import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { BrowseSafeError, hasCode } from '../core/errors.ts';

export const STATUSES = {
  bad_json: 400,
  bad_request: 400,
  bad_token: 401,
  not_local: 403,
  no_route: 404,
  no_conversation: 404,
  wrong_method: 405,
  too_large: 413,
  not_json: 415,
  overloaded: 429,
  failed: 500,
  unavailable: 503,
} satisfies Record<string, ContentfulStatusCode>;

export interface RefusalData {
  code: keyof typeof STATUSES;
  message: string;
  hint: string;
}

/** Why a request got no verdict. It quotes nothing of the request but the names of fields. */
export class Refusal extends Error {
  readonly data: RefusalData;

  constructor(code: RefusalData['code'], message: string, hint: string) {
    super(message);
    this.data = { code, message, hint };
  }
}

export function toRefusal(error: unknown): RefusalData {
  if (error instanceof Refusal) return error.data;
  if (!(error instanceof BrowseSafeError))
    return { code: 'failed', message: 'The service failed', hint: 'Nothing was checked. Its log has the cause.' };
  const { message, hint } = error;
  if (hasCode(error, 'bad_option')) return { code: 'bad_request', message, hint };
  return { code: hasCode(error, 'bad_conversation') ? 'failed' : 'unavailable', message, hint };
}
