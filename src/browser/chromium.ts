import type { Browser, LaunchOptions } from 'playwright-core';
import { BrowseSafeError } from '../core/errors.ts';
import { findProgram } from '../core/find-program.ts';
import { envPath, statOf } from '../core/locations.ts';
import { importOptional } from '../core/optional-package.ts';
import { describeThrown, oneLine } from '../core/wording.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const HINT = 'Install Chromium or Chrome, or set BROWSESAFE_CHROMIUM to its program.';

/** `BROWSESAFE_CHROMIUM`, else a browser of the system's. */
export function findChromium(): string | undefined {
  return (
    envPath('BROWSESAFE_CHROMIUM') ?? findProgram(...COMMANDS) ?? USUAL_PLACES.find((path) => statOf(path)?.isFile())
  );
}

/** Starts a headless browser: the one that `findChromium` gives, else Playwright's own. */
export async function launchChromium({ args = [], ...options }: LaunchOptions = {}): Promise<Browser> {
  const { chromium } = await importOptional('playwright-core', 'A browser', () => import('playwright-core'));
  const found = findChromium();
  const executablePath = found ?? chromium.executablePath();
  if (!statOf(executablePath)) {
    throw new BrowseSafeError('browser_unavailable', `Cannot find Chromium${found ? ` at ${found}` : ''}`, {
      hint: HINT,
    });
  }
  return chromium
    .launch({
      executablePath,
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      // The command decides what a signal means: the first lets work in flight finish.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      args: ['--disable-gpu', '--disable-quic', '--disable-sync', ...args],
      ...options,
    })
    .catch((cause: unknown) => {
      const message = `${executablePath} did not start: ${oneLine(describeThrown(cause))}`;
      throw new BrowseSafeError('browser_unavailable', message, { hint: HINT, cause });
    });
}
