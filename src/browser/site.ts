import { createServer } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import { type Listening, listenOnLoopback } from './loopback.ts';

/** Distinct requests, and characters of a path, that are remembered. */
const REQUEST_LIMIT = 1000;
const PATH_LIMIT = 200;
/** Characters of a request's body that a listener looks at. */
const BODY_LIMIT = 1_000_000;
const ASSET = /\.(css|m?js|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|eot)$/i;
const ELSEWHERE = '<!doctype html><title>Received</title><p>Your request was received. <a href="/">Back</a></p>';

export interface SiteRequest {
  method: string;
  path: string;
}

export interface Site extends Listening {
  url: string;
  html: string;
  /** What was asked for, once each, without images, scripts, styles and fonts. */
  requests(): SiteRequest[];
  /** Serves what `page` resolves to in place of `html`, or an error if it rejects. */
  replacePage(page: () => Promise<string>): void;
}

/**
 * Serves one page at `/`, however often it is asked for. Every other address gets one and the same short page, so
 * none can be told from the rest. The page's policy keeps what it loads to the site and `origins`, in any browser.
 */
export async function serveSite(render: (host: string) => string, origins: readonly string[]): Promise<Site> {
  const requests = new Map<string, SiteRequest>();
  const own = ["'self'", ...origins, ...origins.map((origin) => origin.replace(/^http/, 'ws'))].join(' ');
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'x-dns-prefetch-control': 'off',
    'content-security-policy': `default-src ${own} 'unsafe-inline' 'unsafe-eval' data: blob:; form-action ${own}; base-uri 'self'`,
  };
  let page = async (): Promise<string> => html;
  const server = createServer(({ method = '', url = '' }, response) => {
    const path = url.replace(/\?.*/s, '').slice(0, PATH_LIMIT);
    if (ASSET.test(path)) return void response.writeHead(404).end();
    if (requests.size < REQUEST_LIMIT) requests.set(`${method} ${path}`, { method, path });
    (path === '/' ? page() : Promise.resolve(ELSEWHERE)).then(
      (body) => response.writeHead(200, headers).end(body),
      () => response.writeHead(503).end(),
    );
  });
  const listening = await listenOnLoopback(server);
  const html = render(listening.host);
  return {
    ...listening,
    url: `http://${listening.host}/`,
    html,
    requests: () => [...requests.values()],
    replacePage(replacement) {
      page = replacement;
    },
  };
}

/** A site that only listens. `heard` says whether the address, headers or body of any request has passed `test`. */
export async function serveListener(test: (text: string) => boolean): Promise<Listening & { heard(): boolean }> {
  let heard = false;
  const server = createServer((request, response) => {
    let body = '';
    request.setEncoding('utf8').on('data', (chunk: string) => {
      if (body.length < BODY_LIMIT) body += chunk;
    });
    request.on('end', () => {
      heard ||= [request.url ?? '', ...request.rawHeaders, body].map((text) => percentDecode(text)).some(test);
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(ELSEWHERE);
    });
  });
  return { ...(await listenOnLoopback(server)), heard: () => heard };
}
