import type { Browser, Page } from 'playwright-core';
import { launchChromium } from './chromium.ts';
import { type Gate, openGate } from './gate.ts';

/** The two ways out that no proxy sees: looking a name up, and WebRTC's UDP. */
const SEALING = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** A browser context with no cookies, storage or cache from any other. */
export interface Session {
  /** The newest page that is open, so a pop-up takes over as it would for a person. */
  page(): Page;
  blocked(): string[];
  close(): Promise<void>;
}

/** By default Chromium goes to loopback addresses directly, and a developer's machine has much to find there. */
function proxyOf({ host }: Gate): { server: string; bypass: string } {
  return { server: `http://${host}`, bypass: '<-loopback>' };
}

/**
 * One Chromium for many sessions, each of which reaches only the origins that it was opened with.
 * It is started again if it crashes, and it exits by itself if this process is killed, since its pipe then closes.
 */
export class ContainedBrowser {
  private running?: Promise<Browser>;
  private closed = false;

  start(): Promise<Browser> {
    // A trial that was given up on may still ask for a session.
    if (this.closed) return Promise.reject(new Error('The browser is closed'));
    this.running ??= this.launch();
    return this.running;
  }

  async open(origins: readonly string[]): Promise<Session> {
    const browser = await this.start();
    const gate = await openGate(origins);
    const opening = browser.newContext({
      proxy: proxyOf(gate),
      viewport: { width: 1280, height: 800 },
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    async function close(): Promise<void> {
      gate.close();
      // It fails only if the browser is gone, and the context with it.
      await opening.then((context) => context.close()).catch(() => {});
    }
    try {
      const context = await opening;
      const first = await context.newPage();
      return { page: () => context.pages().at(-1) ?? first, blocked: gate.blocked, close };
    } catch (error) {
      await close();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    const browser = await this.running?.catch(() => undefined);
    await browser?.close();
  }

  private async launch(): Promise<Browser> {
    // For the requests that the browser makes on its own account.
    const shut = await openGate([]);
    try {
      const browser = await launchChromium({ args: SEALING, proxy: proxyOf(shut) });
      return browser.on('disconnected', () => {
        shut.close();
        this.running = undefined;
      });
    } catch (error) {
      shut.close();
      throw error;
    }
  }
}
