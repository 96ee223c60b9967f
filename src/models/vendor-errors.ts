import { BrowseSafeError } from '../core/errors.ts';
import { keyRejected, type Server } from './endpoint.ts';
import type { HttpAnswer } from './exchange.ts';

/** `bad_key` and `no_credit` hold for every request. The others are the causes of one request's failure. */
type Meaning = 'bad_key' | 'no_credit' | 'window_overflow' | 'refusal' | 'rate_limit';

interface KnownError {
  from: string;
  statuses: number[];
  says?: RegExp;
  means: Meaning;
}

/**
 * What vendors' HTTP errors mean. The first row that matches decides. Servers echo pages, so a pattern should name the
 * JSON member that it expects: inside an echoed page, the quotes around that name would be escaped.
 */
const KNOWN_ERRORS: KnownError[] = [
  { from: 'all', statuses: [401], means: 'bad_key' },
  {
    from: 'Gemini',
    statuses: [400],
    says: /"API_KEY_INVALID"|"message":\s*"[^"]*pass a valid API key/,
    means: 'bad_key',
  },
  { from: 'all', statuses: [402], means: 'no_credit' },
  { from: 'OpenAI', statuses: [429], says: /insufficient_quota/, means: 'no_credit' },
  { from: 'Anthropic', statuses: [400], says: /"message":\s*"[^"]{0,80}credit balance is too low/, means: 'no_credit' },
  { from: 'Azure', statuses: [400], says: /"code":\s*"content_filter"/, means: 'refusal' },
  // One request above the tokens allowed in a minute: no wait can help it.
  { from: 'OpenAI', statuses: [429], says: /Request too large/, means: 'window_overflow' },
  { from: 'all', statuses: [429], means: 'rate_limit' },
  { from: 'all', statuses: [413], means: 'window_overflow' },
  { from: 'Gemini', statuses: [400], says: /input token count.{0,20} exceeds the maximum/, means: 'window_overflow' },
  { from: 'Jev', statuses: [400], says: /max_tokens_exceeded/, means: 'window_overflow' },
  {
    from: 'OpenAI, Anthropic, llama.cpp and others',
    statuses: [400, 403, 422],
    says: /context.(length|size|window)|too long|too many tokens/i,
    means: 'window_overflow',
  },
];

/** What an answer means for its own request, if it is a known error. Throws if it means that no request can succeed. */
export function readError(
  { status, text }: HttpAnswer,
  server: Server,
): Exclude<Meaning, 'bad_key' | 'no_credit'> | undefined {
  const means = KNOWN_ERRORS.find(
    ({ statuses, says }) => statuses.includes(status) && (says?.test(text) ?? true),
  )?.means;
  if (means === 'bad_key') throw keyRejected(server, status);
  if (means === 'no_credit') throw noCredit(server.url, status);
  return means;
}

export function noCredit({ host }: URL, status: number): BrowseSafeError {
  return new BrowseSafeError('model_unavailable', `${host} has no quota or credit left for this key (HTTP ${status})`, {
    hint: 'Add credit, or wait for the quota to renew.',
  });
}
