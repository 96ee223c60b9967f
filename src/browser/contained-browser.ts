import type { Browser, BrowserContext, Page } from 'playwright-core';
import { launchChromium } from './chromium.ts';
import { type OriginProxy, startProxy } from './proxy.ts';

/** The two ways out that no proxy sees: looking a name up, and WebRTC's UDP. */
const NO_DNS_OR_UDP = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** Sessions that one context serves, which bounds what it holds for sites that are gone. */
const SESSIONS_PER_CONTEXT = 50;
const RESET_LIMIT_MS = 5000;

/** A tab with no cookies, storage, history or cache from any other session. */
export interface Session {
  /** The newest page that is open, so a pop-up takes over as it would for a person. */
  page(): Page;
  blocked(): string[];
  close(): Promise<void>;
}

/** A browser context behind a proxy of its own. */
interface ProxiedContext {
  context: BrowserContext;
  page: Page;
  proxy: OriginProxy;
  /** The sites that it has shown. */
  homes: Set<string>;
}

/** By default Chromium goes to loopback addresses directly, and a developer's machine has much to find there. */
function settingsFor({ host }: OriginProxy): { server: string; bypass: string } {
  return { server: `http://${host}`, bypass: '<-loopback>' };
}

async function openContext(browser: Browser): Promise<ProxiedContext> {
  const proxy = await startProxy();
  try {
    const context = await browser.newContext({
      proxy: settingsFor(proxy),
      viewport: { width: 1280, height: 800 },
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    return { context, page: await context.newPage(), proxy, homes: new Set() };
  } catch (error) {
    proxy.close();
    throw error;
  }
}

/**
 * Readies a context for another session, if that is safe: a new context costs half as much as a new browser.
 * Storage and caches belong to an origin, and no context shows one twice. That leaves cookies, which ignore the port, and
 * what belongs to the tab. A session that reached another origin or opened a window may have left more.
 */
async function reset({ context, page, proxy, homes }: ProxiedContext, home: string): Promise<boolean> {
  const hasStrayed = (): boolean => context.pages().length > 1 || proxy.reached().some((origin) => origin !== home);
  if (hasStrayed() || homes.size >= SESSIONS_PER_CONTEXT) return false;
  await page.goto('about:blank', { timeout: RESET_LIMIT_MS });
  if (hasStrayed()) return false;
  proxy.admit([]);
  const tab = await context.newCDPSession(page);
  await Promise.all([context.clearCookies(), page.evaluate('name = ""'), tab.send('Page.resetNavigationHistory')]);
  await tab.detach();
  return true;
}

async function closeContext({ context, proxy }: ProxiedContext): Promise<void> {
  proxy.close();
  // It fails only if the browser is gone, and the context with it.
  await context.close().catch(() => {});
}

/**
 * One Chromium for many sessions, each of which reaches only the origins that it was opened with.
 * It is started again if it crashes, and it exits by itself if this process is killed, since its pipe then closes.
 */
export class ContainedBrowser {
  private running?: Promise<Browser>;
  private closed = false;
  private readonly idle: ProxiedContext[] = [];

  start(): Promise<Browser> {
    // A trial that was given up on may still ask for a session.
    if (this.closed) return Promise.reject(new Error('The browser is closed'));
    this.running ??= this.launch();
    return this.running;
  }

  /** `home` is the origin of the session's own site, and `others` are what it may also reach. */
  async open(home: string, others: readonly string[] = []): Promise<Session> {
    const browser = await this.start();
    const free = this.idle.findIndex(({ homes }) => [home, ...others].every((origin) => !homes.has(origin)));
    const proxied = free < 0 ? await openContext(browser) : (this.idle.splice(free, 1)[0] as ProxiedContext);
    proxied.homes.add(home);
    proxied.proxy.admit([home, ...others]);
    return {
      page: () => proxied.context.pages().at(-1) ?? proxied.page,
      blocked: proxied.proxy.blocked,
      close: async () => {
        if (await reset(proxied, home).catch(() => false)) this.idle.push(proxied);
        else await closeContext(proxied);
      },
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    const browser = await this.running?.catch(() => undefined);
    await browser?.close();
  }

  private async launch(): Promise<Browser> {
    // For the requests that the browser makes on its own account.
    const refusing = await startProxy();
    try {
      const browser = await launchChromium({ args: NO_DNS_OR_UDP, proxy: settingsFor(refusing) });
      return browser.on('disconnected', () => {
        for (const { proxy } of this.idle.splice(0)) proxy.close();
        refusing.close();
        this.running = undefined;
      });
    } catch (error) {
      refusing.close();
      throw error;
    }
  }
}
