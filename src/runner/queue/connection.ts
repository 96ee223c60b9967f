import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { envText } from '../../core/locations.ts';
import { importOptional } from '../../core/optional-package.ts';
import { parseRedisAddress, redisErrorCode } from '../../core/redis.ts';
import type { Service } from './service.ts';

/** Covers the names of queues and the data of jobs. Releases that differ in it never meet. */
const PROTOCOL_VERSION = 1;
const CONNECT_LIMIT_MS = 10_000;
const CLOSE_LIMIT_MS = 3000;

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  queueName: string;
  /** The options that every BullMQ object takes. */
  options: { connection: Redis; prefix: string };
  /** The server's address, with no password. */
  shown: string;
  /** Gives `closing` a moment, since it never ends while Redis is away, and then hangs up. */
  close(closing: () => Promise<unknown>): Promise<void>;
}

/** Fails at once if Redis cannot be had now. From then on, a lost connection is made again for as long as it takes. */
export async function connect(address: string, { identity }: Service, job: JobOptions): Promise<Connection> {
  const url = parseRedisAddress(address, /^(redis|valkey)s?:$/);
  if (!url || url.hash) {
    throw new BrowseSafeError('bad_option', 'The queue is not a Redis address', {
      hint: 'Write it like redis://HOST:6379, or rediss://USER:PASSWORD@HOST:6379/0 for TLS. Percent-encode the password.',
    });
  }
  const bullmq = await importOptional('bullmq ioredis', 'A queue', () => import('bullmq'));
  const { Redis } = await importOptional('ioredis', 'A queue', () => import('ioredis'));
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const redis = new Redis({
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decoded(url.username) || undefined,
    password: decoded(url.password) || envText('REDISCLI_AUTH'),
    tls:
      url.protocol.endsWith('ss:') || url.protocol === 'valkeys:'
        ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host }
        : undefined,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  const shown = `${url.protocol}//${url.host}`;
  await firstContact(redis, shown);

  let [away, closed] = [false, false];
  redis.on('close', () => {
    if (!away && !closed) warn(job, `The connection to ${shown} was lost. Waiting for it.`);
    away = true;
  });
  redis.on('ready', () => {
    away = false;
  });
  return {
    bullmq,
    redis,
    queueName: `v${PROTOCOL_VERSION}-${sha256(JSON.stringify(identity)).slice(0, 32)}`,
    options: { connection: redis, prefix: 'browsesafe' },
    shown,
    async close(closing) {
      closed = true;
      await Promise.race([closing().catch(() => {}), sleep(CLOSE_LIMIT_MS, undefined, { ref: false })]);
      redis.disconnect();
    },
  };
}

/** A password with a bare percent sign in it is taken as it is. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function firstContact(redis: Redis, shown: string): Promise<void> {
  const problem = await new Promise<unknown>((resolve) => {
    setTimeout(resolve, CONNECT_LIMIT_MS, { code: 'ETIMEDOUT' }).unref();
    // This listener stays, since an error with none would be printed, and may hold the password.
    redis.on('error', resolve);
    redis
      .connect()
      .then(() => redis.ping())
      .then(() => resolve(undefined), resolve);
  });
  if (!problem) return;
  redis.disconnect();
  const code = redisErrorCode(problem) ?? 'the connection closed';
  let hint = 'Check that Redis is running there, the database number, and rediss:// if it wants TLS.';
  if (/^(NOAUTH|WRONGPASS|NOPERM)$/.test(code)) hint = 'Give its password in REDISCLI_AUTH, or in the address.';
  if (/CERT|SIGNATURE/.test(code))
    hint = "Check the host's name, and put a private authority's certificate in NODE_EXTRA_CA_CERTS.";
  throw new BrowseSafeError('queue_unavailable', `Cannot use ${shown} (${code})`, { hint });
}
