import { z } from 'zod';
import { isWebAddress } from './entry.ts';

/** A leaderboard's address, as its origin. It is served from the root of its host. */
export const originSchema = z
  .string()
  .trim()
  .refine((given) => isWebAddress(given) && new URL(given).pathname === '/', {
    error: 'expected an http or https address with no path, such as https://board.example.com',
  })
  .transform((given) => new URL(given).origin);

/** Whether a secret sent there could be read on the way. */
export function isExposed(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
