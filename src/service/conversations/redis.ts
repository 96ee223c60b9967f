/** Conversations that replicas share: a hash of pieces for each, and a sorted set of when each was last used. */
import type { Redis } from 'ioredis';
import { BrowseSafeError } from '../../core/errors.ts';
import { envText } from '../../core/locations.ts';
import { importOptional } from '../../core/optional-package.ts';
import { parseRedisAddress, redisErrorCode } from '../../core/redis.ts';
import type { Storage, Store, StoreLimits } from './store.ts';

const PREFIX = 'browsesafe:serve:v1';
const TIMEOUT_MS = 5000;

/** The scripts take the conversation and the index as keys, and begin with the lifetime and the time. */
const TOUCH = `
  if redis.call('PEXPIRE', KEYS[1], ARGV[1]) == 0 then return false end
  redis.call('ZADD', KEYS[2], ARGV[2], KEYS[1])
  redis.call('PEXPIRE', KEYS[2], ARGV[1])`;
const SCRIPTS = {
  start: `
    redis.call('DEL', KEYS[1])
    redis.call('HSET', KEYS[1], ARGV[3], ARGV[4]) ${TOUCH}
    for _, key in ipairs(redis.call('ZRANGE', KEYS[2], 0, -1 - tonumber(ARGV[5]))) do
      redis.call('DEL', key)
      redis.call('ZREM', KEYS[2], key)
    end`,
  load: `${TOUCH} return redis.call('HGETALL', KEYS[1])`,
  add: `${TOUCH}
    redis.call('HSET', KEYS[1], ARGV[3], ARGV[4])
    for at = 5, #ARGV do redis.call('HDEL', KEYS[1], ARGV[at]) end
    return 1`,
};

/** While Redis is away, every use fails at once rather than waiting for it. */
export async function inRedis(address: string): Promise<Storage> {
  const url = parseRedisAddress(address, /^rediss?:$/);
  if (!url) {
    throw new BrowseSafeError('bad_option', 'redis (--redis) is not a Redis address', {
      hint: 'Write it like redis://HOST:6379, or rediss://HOST:6379/0 for TLS, with the password in REDISCLI_AUTH.',
    });
  }
  const { Redis } = await importOptional('ioredis', 'Sharing conversations', () => import('ioredis'));
  const redis = new Redis(url.href, {
    password: envText('REDISCLI_AUTH'),
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  const fail = (cause: unknown): never => {
    const code = redisErrorCode(cause) ?? 'no answer';
    throw new BrowseSafeError('server_unavailable', `Cannot use ${url.protocol}//${url.host} (${code})`, {
      hint: 'Check that Redis is running there, and its password in REDISCLI_AUTH.',
    });
  };
  // The listener stays, since an error with none would be printed.
  await new Promise((resolve, reject) => redis.on('error', reject).connect().then(resolve, reject)).catch((cause) => {
    redis.disconnect();
    fail(cause);
  });
  return {
    open: (name, limits) => openStore(redis, `${PREFIX}:${name}`, limits, fail),
    isReachable: () => redis.status === 'ready',
    close: () => redis.disconnect(),
  };
}

function openStore(redis: Redis, index: string, limits: StoreLimits, fail: (cause: unknown) => never): Store {
  const lifetime = Math.ceil(limits.seconds * 1000);
  const run = (script: keyof typeof SCRIPTS, id: string, ...rest: (string | number)[]): Promise<unknown> =>
    redis.eval(SCRIPTS[script], 2, `${index}:${id}`, index, lifetime, Date.now(), ...rest).catch(fail);
  return {
    start: async (id, { name, piece }) => void (await run('start', id, name, piece, limits.count)),
    async load(id) {
      const flat = (await run('load', id)) as string[] | null;
      if (!flat) return undefined;
      return Object.fromEntries(flat.flatMap((name, at) => (at % 2 === 0 ? [[name, flat[at + 1] as string]] : [])));
    },
    add: async (id, { name, piece, replaces }) => (await run('add', id, name, piece, ...replaces)) === 1,
    async remove(id) {
      await redis.multi().del(`${index}:${id}`).zrem(index, `${index}:${id}`).exec().catch(fail);
    },
  };
}
