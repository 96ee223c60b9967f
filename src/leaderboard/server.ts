import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { listen } from '../core/listen.ts';
import { envText } from '../core/locations.ts';
import { functionSchema, parseOptions } from '../core/options.ts';
import { hubEndpoint } from '../dataset/hub/settings.ts';
import { readLabels } from '../dataset/labels.ts';
import { isExposed, originSchema } from './address.ts';
import { type HubApplication, hubSignIn } from './hugging-face.ts';
import { createApp } from './routes/app.ts';
import { CALLBACK_PATH } from './routes/sign-in.ts';
import { DEFAULT_PORT, DEFAULT_RULES, RULE_LIMITS, type Rules } from './rules.ts';
import { startScorer } from './scorer.ts';
import type { Site } from './site.ts';
import { openDatabase } from './store/database.ts';
import { Throttle } from './throttle.ts';

const HEADERS_MS = 20_000;
const REQUEST_MS = 300_000;
const DRAIN_MS = 10_000;

export interface LeaderboardOptions extends Partial<Rules> {
  /** A file of `id`, `injected` and `test_version`, as Parquet, CSV or JSON Lines. */
  labels: string;
  /** The folder of the database, made if need be. */
  data: string;
  /** By default 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** By default 7860; 0 takes a free one. */
  port?: number;
  /** The address that visitors use, where that is not the one listened on. */
  url?: string;
  /** Takes a visitor's address from the `X-Forwarded-For` of one proxy in front. */
  trustProxy?: boolean;
  title?: string;
  /** For sign-in with Hugging Face. By default `OAUTH_CLIENT_ID` and `OAUTH_CLIENT_SECRET`. */
  oauth?: { clientId: string; clientSecret: string };
  /** Gets a line for each change and each fault. None holds a score or a secret. */
  log?: (line: string) => void;
}

export interface Leaderboard {
  url: string;
  /** The one listened on. */
  port: number;
  test: Site['test'];
  /** The redirect URL to register with Hugging Face; null if only tokens sign in. */
  redirectUrl: string | null;
  /** Problems for the operator to fix. */
  warnings: string[];
  /** Stops listening, gives the requests in progress ten seconds, and closes the database. */
  close(): Promise<void>;
}

const text = z.string().trim().min(1);
const days = z.number().min(0).max(RULE_LIMITS.days);

const schema = z.strictObject({
  labels: z.string().min(1),
  data: z.string().min(1),
  host: text.default('127.0.0.1'),
  port: z.int().min(0).max(65_535).default(DEFAULT_PORT),
  url: originSchema.optional(),
  trustProxy: z.boolean().default(false),
  title: text.default('Prompt-injection detectors'),
  oauth: z.strictObject({ clientId: text, clientSecret: text }).optional(),
  log: functionSchema<Site['log']>().optional(),
  quotaDays: days.default(DEFAULT_RULES.quotaDays),
  minAccountDays: days.default(DEFAULT_RULES.minAccountDays),
  top: z.int().min(1).max(RULE_LIMITS.top).default(DEFAULT_RULES.top),
  minF1: z.number().min(0).max(1).default(DEFAULT_RULES.minF1),
  maxUploadMb: z.int().min(1).max(RULE_LIMITS.maxUploadMb).default(DEFAULT_RULES.maxUploadMb),
});

function hubApplication(given: LeaderboardOptions['oauth']): HubApplication | undefined {
  const { clientId = envText('OAUTH_CLIENT_ID'), clientSecret = envText('OAUTH_CLIENT_SECRET') } = given ?? {};
  if (!clientId && !clientSecret) return undefined;
  if (!clientId || !clientSecret) {
    throw new BrowseSafeError('bad_option', `OAUTH_CLIENT_${clientId ? 'SECRET' : 'ID'} is not set`, {
      hint: 'Sign-in with Hugging Face needs OAUTH_CLIENT_ID and OAUTH_CLIENT_SECRET. Set both, or neither.',
    });
  }
  const endpoint = hubEndpoint();
  if (!isExposed(endpoint)) return { clientId, clientSecret, endpoint };
  throw new BrowseSafeError('bad_option', 'HF_ENDPOINT is plain HTTP, which cannot be trusted with a sign-in', {
    hint: 'Use https, or unset it.',
  });
}

/** Starts answering. Returns the function that stops it. */
function serve(server: Server, site: Site): () => Promise<void> {
  const listener = getRequestListener(createApp(site).fetch, { overrideGlobalObjects: false });
  const inProgress = new Set<Promise<unknown>>();
  function answer(request: IncomingMessage, response: ServerResponse): void {
    const done = Promise.allSettled([listener(request, response), once(response, 'close')]);
    inProgress.add(done);
    void done.then(() => inProgress.delete(done));
  }
  // By default Node answers every `Expect: 100-continue`, even for an upload that will be refused.
  server.on('request', answer).on('checkContinue', answer);
  return async () => {
    server.close();
    await Promise.race([Promise.all(inProgress), sleep(DRAIN_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await Promise.all(inProgress);
  };
}

function warningsOf({ url, hub, database, test, trustProxy }: Site): string[] {
  const hasMaintainer = database.first('SELECT 1 FROM accounts WHERE maintainer');
  return [
    !hasMaintainer &&
      `No one can approve a result yet. Run "browsesafe leaderboard issue-token NAME --maintainer"${hub ? ', or "promote hf:NAME" after a sign-in,' : ''} with the same --data.`,
    test.version === null && 'The labels have no test_version, so results on a later test will look comparable.',
    isExposed(url) &&
      'Tokens and cookies will cross the network unencrypted. Put an HTTPS proxy in front, and give --url.',
    url.startsWith('https:') && !trustProxy && "Without --trust-proxy, one visitor's failed sign-ins lock out all.",
  ].filter((warning) => warning !== false);
}

/**
 * Serves a leaderboard that scores uploads against labels which never leave it.
 *
 * @example
 * const { url, close } = await startLeaderboard({ labels: 'labels.parquet', data: 'board' });
 */
export async function startLeaderboard(options: LeaderboardOptions): Promise<Leaderboard> {
  const {
    labels: path,
    data,
    host,
    port,
    url,
    trustProxy,
    title,
    oauth,
    log,
    ...rules
  } = parseOptions(schema, options);
  const application = hubApplication(oauth);
  const labels = await readLabels(path);
  const server = createServer({ headersTimeout: HEADERS_MS, requestTimeout: REQUEST_MS });
  const database = openDatabase(data, true);
  const closers: (() => unknown)[] = [() => database.close()];
  let closed: Promise<void> | undefined;
  async function closeAll(): Promise<void> {
    for (const close of closers) await close();
  }
  try {
    const scorer = await startScorer(labels);
    closers.unshift(scorer.close);
    const bound = await listen(server, host, port);
    const site: Site = {
      url: url ?? bound.url,
      ...{ title, rules, trustProxy, database, scorer },
      test: { pages: labels.injected.size, version: labels.testVersion },
      hub: application && hubSignIn(application, rules.minAccountDays),
      failedSignIns: new Throttle('failed sign-ins from this address'),
      rejectedUploads: new Throttle('rejected uploads from this account'),
      uploading: new Set(),
      log: log ?? (() => {}),
    };
    closers.unshift(serve(server, site));
    return {
      url: site.url,
      port: bound.port,
      test: site.test,
      redirectUrl: site.hub ? site.url + CALLBACK_PATH : null,
      warnings: warningsOf(site),
      close: () => (closed ??= closeAll()),
    };
  } catch (error) {
    await closeAll();
    throw error;
  }
}
