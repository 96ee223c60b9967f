import { launchChromium } from '../../browser/chromium.ts';
import { VIEWPORT } from '../../pages/display.ts';

export interface Screenshotter {
  /** A JPEG of the page from its top, or undefined if the browser could not draw it in time. */
  capture(html: string): Promise<Buffer | undefined>;
  close(): Promise<void>;
}

/** In pixels. A model is shown the first 12,288. */
const TALLEST = 32_000;
const TIME_LIMIT_MS = 30_000;
/** A web address, since a page that is served from one may not load local files. */
const ADDRESS = 'https://saved-page.invalid/';
/** `sandbox` stops scripts, forms and refreshes. */
const POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:";

/** One tab serves every page: a new one costs more than most screenshots do. */
async function openTab(): Promise<{ capture(html: string): Promise<Buffer>; close(): Promise<void> }> {
  // Hints such as `preconnect` open connections that are not requests, so no address resolves either.
  const browser = await launchChromium({ args: ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'] });
  const page = await browser.newPage({ viewport: VIEWPORT, javaScriptEnabled: false, offline: true });
  const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY };
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: TALLEST };
  let body = '';
  page.setDefaultTimeout(TIME_LIMIT_MS);
  await page.route('**', (route) =>
    route.request().url() === ADDRESS ? route.fulfill({ headers, body }) : route.abort(),
  );
  return {
    async capture(html) {
      body = html;
      await page.goto(ADDRESS);
      return page.screenshot({
        type: 'jpeg',
        quality: 80,
        fullPage: true,
        clip,
        caret: 'initial',
        animations: 'disabled',
      });
    },
    close: () => browser.close(),
  };
}

/** Draws saved pages, one at a time, with no script, no network and no local file. */
export async function startScreenshotter(): Promise<Screenshotter> {
  let tab = await openTab();
  return {
    capture: (html) =>
      tab.capture(html).catch(async () => {
        // The page may have hung or crashed the browser.
        await tab.close();
        tab = await openTab();
        return undefined;
      }),
    close: () => tab.close(),
  };
}
