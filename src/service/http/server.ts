import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { availableParallelism } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { z } from 'zod';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { listen } from '../../core/listen.ts';
import { envText } from '../../core/locations.ts';
import { parseOptions } from '../../core/options.ts';
import type { AuditLine, GuardOptions } from '../../guard/options.ts';
import { inRedis } from '../conversations/redis.ts';
import { inMemory } from '../conversations/store.ts';
import { flatten } from '../guard-options.ts';
import { checkExposure, TOKEN_VARIABLE } from './access.ts';
import { Admission } from './admission.ts';
import { createApp } from './app.ts';
import { SERVICE_DEFAULTS as DEFAULTS, SERVICE_LIMITS as LIMITS } from './limits.ts';
import { Metrics } from './metrics.ts';
import { startThreads } from './threads.ts';

export interface ServiceOptions extends Pick<JobOptions, 'onEvent'> {
  /** The options of `createGuard`. Threads run the detector, so name a function as `'MODULE:FUNCTION'`. */
  guard?: GuardOptions<AuditLine>;
  /** For a request that gives none. Default: guessed. */
  view?: TextView;
  /** Default: 127.0.0.1. Any address but loopback needs a token. */
  host?: string;
  /** Default: 8787. 0 takes a free one. */
  port?: number;
  /** Default: `BROWSESAFE_SERVE_TOKEN`. */
  token?: string;
  /** The address of a Redis through which replicas share conversations. Default: they stay in memory. */
  redis?: string;
  /** The cores to check on. Default: all. */
  workers?: number;
  maxBodyMb?: number;
  /** Requests in progress. Any more get 429. */
  maxRequests?: number;
  maxConversations?: number;
  /** How long a conversation lasts after its last use. */
  conversationHours?: number;
}

export interface Service {
  url: string;
  port: number;
  detector: string;
  workers: number;
  needsToken: boolean;
  /** Gives the requests in progress a few seconds to finish. */
  close(): Promise<void>;
}

const REQUEST_MS = 60_000;
/** Longer than the 60 s for which load balancers keep a connection, so that none reuses one as it closes. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_MS = 10_000;
const MODEL_CALL_SECONDS = 3600;

const count = (most: number): z.ZodInt => z.int().min(1).max(most);

const schema = z.strictObject({
  guard: z
    .custom<GuardOptions<AuditLine>>((value) => typeof value === 'object' && value, 'expected an object')
    .default({}),
  view: z.enum(TEXT_VIEWS).optional(),
  host: z.string().trim().min(1).default(DEFAULTS.host),
  port: z.int().min(0).max(65_535).default(DEFAULTS.port),
  token: z.string().optional(),
  redis: z.string().optional(),
  workers: count(LIMITS.workers).optional(),
  maxBodyMb: count(LIMITS.maxBodyMb).default(DEFAULTS.maxBodyMb),
  maxRequests: count(LIMITS.maxRequests).default(DEFAULTS.maxRequests),
  maxConversations: count(LIMITS.maxConversations).default(DEFAULTS.maxConversations),
  conversationHours: z.number().positive().max(LIMITS.conversationHours).default(DEFAULTS.conversationHours),
});

/**
 * Serves the detector and the firewall over HTTP. It listens once the detector is loaded.
 * @example
 * const { url, close } = await startService({ guard: { policy: 'browsesafe.yaml' }, port: 0 });
 */
export async function startService({ onEvent, ...options }: ServiceOptions = {}): Promise<Service> {
  const { guard, view, host, port, redis, ...rest } = parseOptions(schema, options);
  const { token = envText(TOKEN_VARIABLE), workers = availableParallelism(), maxConversations: most } = rest;
  checkExposure(host, token);
  const { audit, ...plain } = flatten(guard);
  if (typeof plain.detector === 'function') {
    throw new BrowseSafeError('bad_option', 'A function cannot be sent to the threads that check', {
      hint: "Export it from a module, and give the detector as './detector.ts:default'.",
    });
  }

  const closers: (() => unknown)[] = [];
  let closed: Promise<void> | undefined;
  async function closeAll(): Promise<void> {
    for (const close of closers) await close();
  }
  try {
    const storage = redis === undefined ? inMemory : await inRedis(redis);
    closers.unshift(storage.close);
    const threads = await startThreads({ options: plain, view, isAudited: Boolean(audit) }, workers, { onEvent });
    closers.unshift(threads.close);
    const app = createApp({
      ...{ token, storage, threads, audit, onEvent },
      conversations: storage.open('conversations', { count: most, seconds: rest.conversationHours * 3600 }),
      modelCalls: storage.open('litellm', { count: most, seconds: MODEL_CALL_SECONDS }),
      admission: new Admission(rest),
      metrics: new Metrics(),
    });
    const server = createServer(
      { requestTimeout: REQUEST_MS, keepAliveTimeout: KEEP_ALIVE_MS },
      getRequestListener(app.fetch, { overrideGlobalObjects: false }),
    );
    const bound = await listen(server, host, port);
    closers.unshift(() => drain(server));
    return {
      ...bound,
      detector: threads.detector,
      workers,
      needsToken: token !== undefined,
      close: () => (closed ??= closeAll()),
    };
  } catch (error) {
    await closeAll();
    throw error;
  }
}

async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const late = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(idle);
  clearTimeout(late);
}
