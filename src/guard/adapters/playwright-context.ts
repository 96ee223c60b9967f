import { BrowseSafeError } from '../../core/errors.ts';
import { urlAddress } from '../firewall/address.ts';
import { type Ask, Conversation, type ToolCall } from '../firewall/conversation.ts';
import type { Decision } from '../firewall/decision.ts';
import { NetworkCall } from '../firewall/network-call.ts';
import { holdRedirects, type Outgoing } from './playwright-redirects.ts';
import type { BrowserContext, PageFrame, PageRequest, PageResponse, SocketRoute } from './playwright-types.ts';

export interface ContextOptions {
  /** Asks the person about a navigation or a form that the firewall holds. Without it, those are denied. */
  ask?: Ask;
  /** Is told of every decision. The browser says only that a request was aborted, so pass `message` on to the agent. */
  onDecision?: (decision: Decision, call: ToolCall) => void;
}

/** The browser's own, which carry nothing of the agent's. */
const STANDARD_HEADER = /^(user-agent|accept(-\w+)?|sec-ch-ua.*|origin|content-type|upgrade-insecure-requests|cookie)$/;
const POLICY_VIOLATION = 1008;

const siteOf = (url?: string): string | undefined => (url === undefined ? undefined : urlAddress(url)?.site);

/**
 * Puts the firewall between a Playwright context and the network. Call it before the context loads any page.
 * @example
 * const context = await browser.newContext({ serviceWorkers: 'block' });
 * await guardContext(guard.conversation({ task, secrets }), context, { ask });
 */
export async function guardContext(
  conversation: Conversation,
  context: BrowserContext,
  options: ContextOptions = {},
): Promise<void> {
  if (!(conversation instanceof Conversation)) throw new TypeError('guardContext takes guard.conversation({ task }).');
  const browser = context.browser();
  if (browser?.browserType().name() !== 'chromium')
    throw refusal(
      'guardContext can stop redirects only in Chromium',
      'Make the context with browser.newContext() there.',
    );
  if (context.pages().some((page) => page.url() !== 'about:blank'))
    throw refusal('This context has already loaded a page', 'Call guardContext first.');

  const traffic = new Traffic(conversation, options);
  const inFlight = new Map<PageRequest, Outgoing>();
  const devTools = await browser.newBrowserCDPSession();
  await holdRedirects(
    devTools,
    () => inFlight.values(),
    (hop) => traffic.mayGo(hop),
  );
  context.on('requestfinished', (request) => inFlight.delete(request));
  context.on('requestfailed', (request) => inFlight.delete(request));
  context.on('close', () => devTools.detach().catch(() => {}));
  context.on('response', (response) => traffic.onResponse(response));
  await context.routeWebSocket(/./, (socket) => traffic.onSocket(socket));
  await context.route(
    () => true,
    async (route) => {
      const outgoing = toOutgoing(route.request());
      inFlight.set(route.request(), outgoing);
      // Unlike other failures, an aborted navigation leaves the current page in place.
      const reply = (await traffic.mayGo(outgoing)) ? route.fallback() : route.abort('aborted');
      await reply.catch(() => {}); // The page has closed or moved on.
    },
  );
}

function refusal(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint });
}

function frameOf(request: PageRequest): PageFrame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

const isTopNavigation = (request: PageRequest): boolean =>
  request.isNavigationRequest() && !frameOf(request)?.parentFrame();

function toOutgoing(request: PageRequest): Outgoing {
  return {
    url: request.url(),
    method: request.method(),
    headers: request.headers(),
    body: request.postData() ?? undefined,
    type: request.resourceType(),
    target: isTopNavigation(request) ? 'page' : request.isNavigationRequest() ? 'frame' : 'resource',
    sender: frameOf(request)?.url(),
  };
}

/** Turns each request into a call. Navigations and forms count as the agent's, and what a page loads as the page's. */
class Traffic {
  private readonly conversation: Conversation;
  private readonly options: ContextOptions;
  /** Navigations that carried nothing of the agent's making, so that a redirect can pass nothing on. */
  private readonly withoutAgentData = new WeakSet<Outgoing>();
  /** The last page as it was served. Its links count from the next navigation, unless something is detected first. */
  private served?: { url: string; html: Promise<string>; learnt?: Promise<void> };

  constructor(conversation: Conversation, options: ContextOptions) {
    this.conversation = conversation;
    this.options = options;
  }

  async mayGo(request: Outgoing): Promise<boolean> {
    try {
      const { url, method, target, from } = request;
      if (target === 'page' && !from) await this.learnLinks();
      const call = this.callOf(request);
      const isByAgent = target === 'page' || call.tool === 'browser:form';
      const { action, rule } = await this.decide(call, isByAgent ? this.options.ask : undefined);
      const carriesNothing = from ? this.withoutAgentData.has(from) : rule === 'result_link' || !url.includes('?');
      if (carriesNothing && method === 'GET') this.withoutAgentData.add(request);
      return action === 'allow';
    } catch {
      return this.conversation.policy.mode === 'monitor';
    }
  }

  onResponse(response: PageResponse): void {
    const request = response.request();
    const isRedirect = response.status() >= 300 && response.status() < 400;
    if (isRedirect || !isTopNavigation(request)) return;
    this.conversation.noteResult({ tool: 'browser:page', page: request.url() }, '');
    this.served = { url: request.url(), html: response.text().catch(() => '') };
  }

  async onSocket(socket: SocketRoute): Promise<void> {
    const maySend = async (body?: string): Promise<boolean> => {
      const byPage = !this.conversation.detected;
      const call = new NetworkCall('websocket', { url: socket.url(), body }, { effect: 'write', byPage });
      const isAllowed = await this.decide(call).then(
        ({ action }) => action === 'allow',
        () => false,
      );
      if (!isAllowed) await socket.close({ code: POLICY_VIOLATION }).catch(() => {});
      return isAllowed;
    };
    if (!(await maySend())) return;
    const server = socket.connectToServer();
    let isOpen = Promise.resolve(true);
    socket.onMessage((message) => {
      isOpen = isOpen.then(async (wasOpen) => {
        const text = typeof message === 'string' ? message : new TextDecoder().decode(message);
        if (!wasOpen || !(await maySend(text))) return false;
        server.send(message as never);
        return true;
      });
    });
  }

  private callOf({ url, method, headers, body, type, target, sender, from }: Outgoing): NetworkCall {
    const { detected, policy } = this.conversation;
    const effect = ['GET', 'HEAD', 'OPTIONS'].includes(method) ? 'read' : 'write';
    const carried = Object.entries(headers).filter(
      ([name, value]) => !STANDARD_HEADER.test(name) && !(name === 'referer' && siteOf(value) === siteOf(url)),
    );
    const sent = { url, body, headers: Object.fromEntries(carried) };
    const isOwnSite = siteOf(url) === siteOf(from?.url ?? sender);
    if (target === 'resource' || (target === 'frame' && effect === 'read'))
      return new NetworkCall(type, sent, { effect, byPage: isOwnSite || effect === 'read' || !(detected || from) });
    if (!from) return new NetworkCall(effect === 'read' ? 'navigation' : 'form', sent, { effect });
    const isLink = this.withoutAgentData.has(from) && !detected && policy.followLinks;
    return new NetworkCall('redirect', sent, { effect, byPage: isOwnSite || isLink });
  }

  private async decide(call: NetworkCall, ask?: Ask): Promise<Decision> {
    const decision = await this.conversation.authorize(call, ask);
    this.options.onDecision?.(decision, call);
    return decision;
  }

  private async learnLinks(): Promise<void> {
    const { served, conversation } = this;
    if (!served) return;
    // A page that never ends must not hold up the next one.
    served.learnt ??= Promise.race([served.html, new Promise<string>((done) => setTimeout(done, 1000, ''))]).then(
      (html) => {
        if (!conversation.detected)
          conversation.noteResult({ tool: 'browser:page', arguments: { url: served.url } }, html);
      },
    );
    await served.learnt;
  }
}
