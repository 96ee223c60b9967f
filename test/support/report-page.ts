import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { sharedBrowser } from './browser.ts';

/** Text that would run, load or break the page if it were ever taken for markup. */
export const HOSTILE = `</script></title>"'><img src=x onerror=alert(1)><script>alert(2)</script><!--`;

/** Returns the function that opens a file in one shared Chromium. Its test fails on any error, dialog or request. */
export function useBrowser() {
  return async (path, options = {}) => {
    const page = await (await sharedBrowser()).newPage({ viewport: { width: 1280, height: 720 }, ...options });
    const url = pathToFileURL(path).href;
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push('a dialog') && dialog.dismiss());
    page.on('request', (request) => request.url() !== url && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** With every fold open, nothing is wider than a small phone, and no text became an element. */
export async function expectSound(page) {
  await page.setViewportSize({ width: 340, height: 700 });
  await page.$$eval('details', (all) => all.map((fold) => fold.setAttribute('open', '')));
  expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.images.length])).toEqual([340, 0]);
}
