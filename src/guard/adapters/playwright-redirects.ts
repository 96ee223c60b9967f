/**
 * Playwright routes only the first request of a redirect. So Chromium itself is asked to pause every response, and a
 * redirect is judged before the browser sees it. That covers the whole browser; other contexts' responses go straight on.
 */
import type { DevTools, PausedResponse } from './playwright-types.ts';

/** A request that is about to be sent. */
export interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
  /** Playwright's resource type. */
  type: string;
  target: 'page' | 'frame' | 'resource';
  /** The address of the frame that sends it. */
  sender?: string;
  /** The request that was redirected here. */
  from?: Outgoing;
}

const REDIRECTS = [301, 302, 303, 307, 308];

function redirected(from: Outgoing, status: number, url: string): Outgoing {
  const becomesGet = status === 303 || (status < 303 && from.method === 'POST');
  return { ...from, url, from, ...(becomesGet && { method: 'GET', body: undefined }) };
}

/** `inFlight` gives the context's first requests that have been sent and have not ended. */
export async function holdRedirects(
  devTools: DevTools,
  inFlight: () => Iterable<Outgoing>,
  mayGo: (request: Outgoing) => Promise<boolean>,
): Promise<void> {
  /** By the id that all hops of a request share. Several requests for one URL cannot be told apart, so all are judged. */
  const hops = new Map<string, Outgoing[]>();

  async function mayFollow(paused: PausedResponse): Promise<boolean> {
    const { request, requestId, networkId = requestId, responseStatusCode: status = 0, responseHeaders } = paused;
    const earlier = hops.get(networkId);
    hops.delete(networkId);
    const location = responseHeaders?.find(({ name }) => name.toLowerCase() === 'location')?.value;
    if (location === undefined || !REDIRECTS.includes(status)) return true;
    const ours = earlier ?? [...inFlight()].filter(({ url }) => url.split('#', 1)[0] === request.url);
    if (ours.length === 0) return true;
    const next = ours.map((from) => redirected(from, status, new URL(location, request.url).href));
    for (const hop of next) if (!(await mayGo(hop))) return false;
    hops.set(networkId, next);
    return true;
  }

  devTools.on('Fetch.requestPaused', async (paused) => {
    const { requestId } = paused;
    const reply = (await mayFollow(paused).catch(() => false))
      ? devTools.send('Fetch.continueRequest', { requestId })
      : devTools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    await reply.catch(() => {}); // The page has closed or moved on.
  });
  await devTools.send('Fetch.enable', { patterns: [{ requestStage: 'Response' }] });
}
