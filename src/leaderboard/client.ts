import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { networkCode } from '../core/http.ts';
import { fromFileKeys, tryParseJson } from '../core/json.ts';
import { envText } from '../core/locations.ts';
import { createFetch } from '../core/proxy.ts';
import { clip } from '../core/wording.ts';
import type { Form } from './entry.ts';

const TIME_LIMIT_MS = 300_000;
const MESSAGE_LIMIT = 1200;
const TOKEN_VARIABLE = 'BROWSESAFE_LEADERBOARD_TOKEN';

export interface Client {
  url: string;
  /** Posts `form`, or gets. An answer without an object at `key` is not a leaderboard's. */
  call<T>(path: string, key: keyof T & string, form?: Form): Promise<T>;
}

const refusalSchema = z.object({ error: z.object({ code: z.string(), message: z.string(), hint: z.string() }) });

/** As bytes with their type, since the package's `fetch` does not know Node's own `FormData`. */
async function encode({ fields, files }: Form): Promise<{ body: ArrayBuffer; type: string }> {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) data.set(name, value);
  for (const [name, bytes] of Object.entries(files)) if (bytes) data.set(name, new Blob([bytes]), name);
  const encoded = new Response(data);
  return { type: encoded.headers.get('content-type') as string, body: await encoded.arrayBuffer() };
}

export function connect(url: string, given?: string): Client {
  const token = given?.trim() || envText(TOKEN_VARIABLE) || '';
  // The shape is checked so that no other key, such as Hugging Face's, is ever sent to a stranger's server.
  if (!/^bsl_[\w-]+$/.test(token)) {
    const fault = token ? 'is not a leaderboard token, which starts with bsl_' : 'is not set';
    throw new BrowseSafeError('bad_option', `${given ? 'The token' : TOKEN_VARIABLE} ${fault}`, {
      hint: `Ask the operator for a token, or sign in with Hugging Face and make one at ${url}/submissions.`,
    });
  }
  const send = createFetch(TIME_LIMIT_MS);
  const shown = (words: string): string => clip(words.replaceAll(token, '[token]').replace(/\s+/g, ' '), MESSAGE_LIMIT);

  async function call<T>(path: string, key: keyof T & string, form?: Form): Promise<T> {
    const hint = form
      ? `It may have been stored even so: look at ${url}/submissions before you send it again.`
      : 'Check the address, and that the leaderboard is running. Nothing was uploaded.';
    const upload = form && (await encode(form));
    const { status, answer } = await send(url + path, {
      method: upload ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, ...(upload && { 'content-type': upload.type }) },
      body: upload?.body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    })
      .then(async (response) => ({ status: response.status, answer: tryParseJson(await response.text()) }))
      .catch((cause: unknown) => {
        throw new BrowseSafeError('server_unavailable', `No answer from ${url} (${networkCode(cause)})`, {
          hint,
          cause,
        });
      });
    if (status < 300 && z.object({ [key]: z.object() }).safeParse(answer).success) return fromFileKeys(answer) as T;

    // The reason for a refusal is the one thing that only the server knows, so here its words are passed on.
    const { error } = refusalSchema.safeParse(answer).data ?? {};
    if (!error) {
      const what = status >= 300 && status < 400 ? 'redirects elsewhere' : 'did not answer as a leaderboard does';
      throw new BrowseSafeError('server_unavailable', `${url} ${what} (HTTP ${status})`, { hint });
    }
    const code = status >= 500 ? 'server_unavailable' : status === 401 ? 'key_rejected' : 'submission_refused';
    const check = status === 401 && !given ? `Check ${TOKEN_VARIABLE}. ` : '';
    throw new BrowseSafeError(code, shown(error.message), { hint: check + shown(error.hint) });
  }
  return { url, call };
}
