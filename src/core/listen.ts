import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { BrowseSafeError, systemCode } from './errors.ts';

/** Starts a server where the user asked for it. Port 0 takes a free one, which the result names. */
export async function listen(server: Server, host: string, port: number): Promise<{ url: string; port: number }> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const code = systemCode(cause);
    throw new BrowseSafeError('server_unavailable', `Cannot listen on ${host}, port ${port} (${code})`, {
      hint: code === 'EADDRINUSE' ? 'Stop what uses it, or choose another --port.' : 'Check --host and --port.',
      cause,
    });
  }
  const bound = (server.address() as AddressInfo).port;
  return { url: `http://${isIPv6(host) ? `[${host}]` : host}:${bound}`, port: bound };
}
