import { BrowseSafeError } from '../core/errors.ts';
import { plainHttpUrl } from '../core/http.ts';
import { envText } from '../core/locations.ts';
import { listOf, quote } from '../core/wording.ts';

/** Each vendor's OpenAI-compatible address, and the variables in which its key is usually found. */
const VENDORS = new Map([
  ['openai', { address: 'https://api.openai.com/v1', keys: ['OPENAI_API_KEY'] }],
  ['anthropic', { address: 'https://api.anthropic.com/v1', keys: ['ANTHROPIC_API_KEY'] }],
  [
    'google',
    { address: 'https://generativelanguage.googleapis.com/v1beta/openai', keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'] },
  ],
  ['openrouter', { address: 'https://openrouter.ai/api/v1', keys: ['OPENROUTER_API_KEY'] }],
  [
    'ollama',
    {
      get address(): string {
        return ollamaAddress();
      },
      keys: [],
    },
  ],
]);

/** `OLLAMA_HOST` is where its server listens: a host, a host and port, or a whole address. */
function ollamaAddress(): string {
  const host = (envText('OLLAMA_HOST') ?? '')
    .replace(/\/+$/, '')
    .replace(/(^|\/\/)(0\.0\.0\.0)?(?=:\d|$)/, (_, start) => `${start}127.0.0.1`);
  if (host.includes('://')) return `${host}/v1`;
  return `http://${host}${/:\d+$/.test(host) ? '' : ':11434'}/v1`;
}

export interface EndpointOptions {
  /** As the server names it. With no endpoint, `VENDOR/NAME`: openai, anthropic, google, openrouter or ollama. */
  model: string;
  /** The root of an OpenAI-compatible API. Default: `BROWSESAFE_MODEL_ENDPOINT`. */
  endpoint?: string;
  /** Default: `BROWSESAFE_API_KEY` for an endpoint, and the vendor's usual variable for a vendor. */
  apiKey?: string;
}

export interface Endpoint {
  model: string;
  url: URL;
  /** The address without its query, which may hold a key. */
  shown: string;
  key?: string;
  /** Where the key came from, or should have. */
  keySource: string;
  needsKey: boolean;
  /** The prefix of the model's name, where that chose the address. */
  vendor?: string;
}

/** A vendor's key is read only for that vendor's own address, and `BROWSESAFE_API_KEY` only for the user's. */
export function resolveEndpoint({ model, endpoint, apiKey }: EndpointOptions): Endpoint {
  const given = endpoint ?? envText('BROWSESAFE_MODEL_ENDPOINT');
  const [, prefix = '', name = ''] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  const route = given ? { address: given, keys: ['BROWSESAFE_API_KEY'] } : VENDORS.get(prefix.toLowerCase());
  if (!route) {
    throw new BrowseSafeError('bad_option', `No endpoint is set for the model ${quote(model)}`, {
      hint: `Give --endpoint or BROWSESAFE_MODEL_ENDPOINT, or begin the name with ${listOf([...VENDORS.keys()].map((vendor) => `${vendor}/`))}.`,
    });
  }
  const variable = route.keys.find(envText) ?? route.keys[0];
  const keySource = apiKey === undefined ? (variable ?? 'the server') : 'the apiKey option';
  const key = apiKey?.trim() ?? (variable && envText(variable));
  if (key && !isKeyShaped(key)) {
    throw new BrowseSafeError('bad_option', `${keySource} has a space or another character that no key has`, {
      hint: 'Set it to the key alone.',
    });
  }
  const url = completionsUrl(route.address);
  const needsKey = !given && route.keys.length > 0;
  return {
    model: given ? model : name,
    url,
    shown: url.origin + url.pathname,
    key: key || undefined,
    keySource,
    needsKey,
    vendor: given ? undefined : prefix.toLowerCase(),
  };
}

/** What an error about a key must know of any model's server. */
export type Server = Pick<Endpoint, 'url' | 'key' | 'keySource'>;

export function keyRejected({ url, key, keySource }: Server, status: number): BrowseSafeError {
  const problem = key ? `rejected the key in ${keySource}` : 'wants a key, and none was sent';
  return new BrowseSafeError('key_rejected', `${url.host} ${problem} (HTTP ${status})`, {
    hint: `Check ${keySource}.`,
  });
}

export function missingKey({ needsKey, key, keySource, url }: Endpoint): BrowseSafeError | undefined {
  if (key || !needsKey) return undefined;
  return new BrowseSafeError('bad_option', `${keySource} is not set`, { hint: `Set it to your key for ${url.host}.` });
}

export function isKeyShaped(key: string): boolean {
  return /^[!-~]+$/.test(key);
}

function completionsUrl(address: string): URL {
  const url = plainHttpUrl(address);
  if (!url) {
    throw new BrowseSafeError('bad_option', 'The endpoint is not a plain http or https address', {
      hint: 'Write it like http://127.0.0.1:8080/v1, and put any key in BROWSESAFE_API_KEY.',
    });
  }
  url.pathname = `${url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '')}/chat/completions`;
  return url;
}
