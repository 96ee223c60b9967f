import { plainHttpUrl } from '../../core/http.ts';
import { RUN_LIMITS } from '../../core/limits.ts';
import { envText } from '../../core/locations.ts';
import { quote } from '../../core/wording.ts';
import { isKeyShaped, type Server } from '../endpoint.ts';

export const LAYA_TOKENS = 512;
/** `clm-serve` cuts its input at this length unless it is started with another. */
const CLM_TOKENS = 2048;
const OPENROUTER_HOST = 'openrouter.ai';

export type ServedName = 'jev' | 'clm' | 'laya-served';

/** Where a decision model is, and how its server behaves. */
export interface Route extends Server {
  model: string;
  /** Timeout per decision, in seconds, over all its attempts. */
  timeout: number;
  /** The statuses that are worth another attempt, and the most attempts in all. */
  retry: { statuses: number[]; attempts: number };
  /** The length at which the model cuts its input. */
  tokenLimit?: number;
  /** Whether the `input_tokens` of an answer show that it did. */
  countsEveryToken?: boolean;
  /** The members of `/health` that say what is being served. */
  healthKeys?: string[];
}

export function envNumber(name: string, unit: 'seconds' | 'tokens', problems: string[]): number | undefined {
  const text = envText(name);
  if (text === undefined) return undefined;
  const value = Number(text);
  if (unit === 'tokens' ? /^[1-9]\d{1,6}$/.test(text) : value > 0 && value <= RUN_LIMITS.timeout) return value;
  const expected =
    unit === 'tokens' ? 'a whole number of tokens' : `seconds, above 0 and at most ${RUN_LIMITS.timeout}`;
  problems.push(`${name} is ${quote(text)}, and takes ${expected}`);
  return undefined;
}

/** The address in a variable, ending in `path`. Its value is never shown, since it may hold a key. */
function envUrl(name: string, path: string, problems: string[], fallback?: string): URL | undefined {
  const address = envText(name) ?? fallback;
  const url = address === undefined ? undefined : plainHttpUrl(address);
  if (!url) {
    const problem = address === undefined ? 'is not set' : 'is not a plain http or https address';
    problems.push(`${name} ${problem}. It takes the server's address, such as http://127.0.0.1:8000`);
    return undefined;
  }
  const root = url.pathname.replace(/\/+$/, '');
  if (path) url.pathname = root.endsWith(path) ? root : root + path;
  return url;
}

function envKey(keySource: string, problems: string[]): Pick<Route, 'key' | 'keySource'> {
  const key = envText(keySource);
  if (key && !isKeyShaped(key)) problems.push(`${keySource} has a space or another character that no key has`);
  return { key, keySource };
}

/** Each key goes only to its vendor's own address, or to one that the user set for that vendor. */
function jev(problems: string[]): Omit<Route, 'url'> & { url?: URL } {
  const hasOwnKey = envText('TYPESAFE_API_KEY') !== undefined;
  const custom = envText('TYPESAFE_API_URL') !== undefined;
  let url: URL | undefined;
  if (custom) url = envUrl('TYPESAFE_API_URL', '', problems);
  else if (hasOwnKey) url = envUrl('TYPESAFE_BASE_URL', '/v1/systemone', problems, 'https://api.typesafe.ai');
  else url = new URL(`https://${OPENROUTER_HOST}/api/alpha/decisions`);

  const atOpenRouter = url?.hostname === OPENROUTER_HOST && url.protocol === 'https:';
  const credentials = envKey(atOpenRouter ? 'OPENROUTER_API_KEY' : 'TYPESAFE_API_KEY', problems);
  if (!hasOwnKey && !envText('OPENROUTER_API_KEY')) {
    problems.push('jev needs a key. Set TYPESAFE_API_KEY, or OPENROUTER_API_KEY to go through OpenRouter');
  } else if (atOpenRouter && !credentials.key) {
    problems.push("The address for jev is OpenRouter's, and OPENROUTER_API_KEY is not set");
  }

  const direct = url?.pathname.endsWith('/systemone');
  // Pinned, since jev-latest moves and a score must stay repeatable.
  const model = envText('TYPESAFE_MODEL') ?? (direct ? 'jev-1.13.0' : 'typesafe/jev-1.13');
  if (direct && !custom && model.includes('/')) {
    problems.push(`TYPESAFE_MODEL is ${quote(model)}, which is OpenRouter's name. TypeSafe's own are like jev-1.13.0`);
  }
  const timeout = envNumber('S1A_DECISION_TIMEOUT_S', 'seconds', problems) ?? 5;
  return { url, ...credentials, model, timeout, retry: { statuses: [429, 503, 529], attempts: 3 } };
}

const ROUTES: Record<ServedName, typeof jev> = {
  jev,
  clm: (problems) => ({
    url: envUrl('CLM_URL', '/v1/systemone', problems),
    ...envKey('CLM_API_KEY', problems),
    model: envText('CLM_MODEL') ?? 'clm-latest',
    timeout: envNumber('CLM_TIMEOUT_S', 'seconds', problems) ?? 30,
    retry: { statuses: [502, 504], attempts: 2 },
    tokenLimit: envNumber('CLM_MAX_TOKENS', 'tokens', problems) ?? CLM_TOKENS,
    healthKeys: ['models', 'embedder'],
  }),
  'laya-served': (problems) => ({
    url: envUrl('LAYA_SERVED_URL', '/v1/systemone', problems),
    ...envKey('LAYA_SERVED_API_KEY', problems),
    model: envText('LAYA_SERVED_MODEL') ?? 'english',
    timeout: envNumber('LAYA_SERVED_TIMEOUT_S', 'seconds', problems) ?? 5,
    retry: { statuses: [502, 503, 504], attempts: 2 },
    tokenLimit: envNumber('LAYA_SERVED_MAX_LEN', 'tokens', problems) ?? LAYA_TOKENS,
    countsEveryToken: true,
    healthKeys: ['loaded', 'checkpoint', 'revision', 'revisions', 'device'],
  }),
};

/** Reads a decision model's environment variables, and notes everything that is wrong with them. */
export function resolveRoute(name: ServedName, problems: string[]): Route | undefined {
  const { url, ...route } = ROUTES[name](problems);
  return url && { url, ...route };
}
