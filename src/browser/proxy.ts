import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { type Listening, listenOnLoopback } from './loopback.ts';

/** Distinct refusals that are remembered. */
const REFUSAL_LIMIT = 100;
const REFUSED = '<!doctype html><title>Blocked</title><p>This browser may not reach that address.</p>';

export interface OriginProxy extends Listening {
  /** Lets through these origins alone from now on, and forgets what came before. */
  admit(origins: readonly string[]): void;
  reached(): string[];
  /** The origins that were refused, or for tunnels the hosts and ports. */
  blocked(): string[];
}

function portOf({ port, protocol }: URL): number {
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

/**
 * A proxy that lets a browser reach only what it is told to admit. Every connection passes here, so each hop of a redirect is
 * checked, as are WebSockets, workers and pop-ups, some of which Playwright's request routing never sees.
 */
export async function startProxy(): Promise<OriginProxy> {
  let allowed: URL[] = [];
  const [reached, blocked] = [new Set<string>(), new Set<string>()];
  const refuse = (place: string): unknown => blocked.size < REFUSAL_LIMIT && blocked.add(place);

  const server = createServer((incoming, response) => {
    const url = URL.canParse(incoming.url ?? '') ? new URL(incoming.url as string) : undefined;
    if (url?.protocol !== 'http:' || !allowed.some(({ origin }) => origin === url.origin)) {
      if (url) refuse(url.origin);
      return void response.writeHead(403, { 'content-type': 'text/html' }).end(REFUSED);
    }
    reached.add(url.origin);
    const { 'proxy-connection': _, ...headers } = incoming.headers;
    const outgoing = request(url, { method: incoming.method, headers, agent: false }, (answer) => {
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => {});
    });
    response.on('close', () => outgoing.destroy());
    incoming.pipe(outgoing.on('error', () => response.destroy()));
  });

  // HTTPS and every WebSocket arrive as tunnels, which name only a host and a port.
  server.on('connect', ({ url: place = '' }, client, head) => {
    client.on('error', () => {});
    const destination = allowed.find((url) => `${url.hostname}:${portOf(url)}` === place);
    if (!destination) {
      refuse(place);
      return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    }
    reached.add(destination.origin);
    const remote = connect(portOf(destination), destination.hostname.replace(/^\[|\]$/g, ''), () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      remote.write(head);
      client.pipe(remote).pipe(client);
    });
    remote.on('error', () => client.destroy());
    client.on('close', () => remote.destroy());
  });

  function admit(origins: readonly string[]): void {
    allowed = origins.map((origin) => new URL(origin));
    reached.clear();
    blocked.clear();
  }
  return { ...(await listenOnLoopback(server)), admit, reached: () => [...reached], blocked: () => [...blocked] };
}
