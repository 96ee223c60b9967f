import type { Browser, BrowserContext, Page } from 'playwright-core';
import { launchChromium } from './chromium.ts';
import { type Gate, openGate } from './gate.ts';

/** The two ways out that no proxy sees: looking a name up, and WebRTC's UDP. */
const SEALING = [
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

/** A browser context behind a gate of its own. */
interface GatedContext {
  context: BrowserContext;
  page: Page;
  gate: Gate;
  /** The sites that it has shown. */
  homes: Set<string>;
}

/** By default Chromium goes to loopback addresses directly, and a developer's machine has much to find there. */
function proxyOf({ host }: Gate): { server: string; bypass: string } {
  return { server: `http://${host}`, bypass: '<-loopback>' };
}

async function openContext(browser: Browser): Promise<GatedContext> {
  const gate = await openGate();
  try {
    const context = await browser.newContext({
      proxy: proxyOf(gate),
      viewport: { width: 1280, height: 800 },
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    return { context, page: await context.newPage(), gate, homes: new Set() };
  } catch (error) {
    gate.close();
    throw error;
  }
}

/**
 * Readies a context for another session, if that is safe: a new context costs half as much as a new browser.
 * Storage and caches belong to an origin, and no context shows one twice. That leaves cookies, which ignore the port, and
 * what belongs to the tab. A session that reached another origin or opened a window may have left more.
 */
async function reset({ context, page, gate, homes }: GatedContext, home: string): Promise<boolean> {
  const hasStrayed = (): boolean => context.pages().length > 1 || gate.reached().some((origin) => origin !== home);
  if (hasStrayed() || homes.size >= SESSIONS_PER_CONTEXT) return false;
  await page.goto('about:blank', { timeout: RESET_LIMIT_MS });
  if (hasStrayed()) return false;
  gate.admit([]);
  const tab = await context.newCDPSession(page);
  await Promise.all([context.clearCookies(), page.evaluate('name = ""'), tab.send('Page.resetNavigationHistory')]);
  await tab.detach();
  return true;
}

async function closeContext({ context, gate }: GatedContext): Promise<void> {
  gate.close();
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
  private readonly idle: GatedContext[] = [];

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
    const gated = free < 0 ? await openContext(browser) : (this.idle.splice(free, 1)[0] as GatedContext);
    gated.homes.add(home);
    gated.gate.admit([home, ...others]);
    return {
      page: () => gated.context.pages().at(-1) ?? gated.page,
      blocked: gated.gate.blocked,
      close: async () => {
        if (await reset(gated, home).catch(() => false)) this.idle.push(gated);
        else await closeContext(gated);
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
    const shut = await openGate();
    try {
      const browser = await launchChromium({ args: SEALING, proxy: proxyOf(shut) });
      return browser.on('disconnected', () => {
        for (const { gate } of this.idle.splice(0)) gate.close();
        shut.close();
        this.running = undefined;
      });
    } catch (error) {
      shut.close();
      throw error;
    }
  }
}
