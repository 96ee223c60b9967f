import { systemCode } from './errors.ts';

/** Undefined unless the address has one of the `schemes`, a host, no path but a database number, and no query. */
export function parseRedisAddress(address: string, schemes: RegExp): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.hostname && schemes.test(url.protocol) && /^\/?\d*$/.test(url.pathname) && !url.search ? url : undefined;
}

/** Such as `ECONNREFUSED` or `WRONGPASS`. The rest of what Redis says may hold the password. */
export function redisErrorCode(error: unknown): string | undefined {
  return systemCode(error) ?? /^[A-Z]{3,20}\b/.exec((error as Error).message)?.[0];
}
