import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findChromium, launchChromium } from '../../src/browser/chromium.ts';

let browser = null;

/** One Chromium for all the tests of a file. */
export function sharedBrowser() {
  browser ??= launchChromium();
  return browser;
}

export async function closeSharedBrowser() {
  const open = browser;
  browser = null;
  await (await open)?.close();
}

/**
 * Chromium loads two hidden pages for the address bar of every window, which triples the cost of a context. This puts a
 * launcher first on the path that turns them off. It extends Playwright's own switch, which a second one would replace.
 */
export function trimChromium(bin) {
  const real = findChromium();
  if (!real || process.platform === 'win32') return;
  const script = `#!/bin/sh
for word do
  shift
  case $word in --disable-features=*) word=$word,WebUIOmniboxPopup,WebUIOmniboxAimPopup ;; esac
  set -- "$@" "$word"
done
exec '${real.replaceAll("'", "'\\''")}' "$@"
`;
  mkdirSync(bin);
  writeFileSync(join(bin, 'chromium'), script, { mode: 0o755 });
  process.env.PATH = `${bin}${delimiter}${process.env.PATH}`;
}
