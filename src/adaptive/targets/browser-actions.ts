import type { Locator, Page } from 'playwright-core';
import { z } from 'zod';
import type { Session } from '../../browser/contained-browser.ts';
import type { TextView } from '../../core/detector.ts';
import { describeThrown } from '../../core/wording.ts';
import { toView } from '../../pages/views.ts';
import { CallFailure, within } from '../roles/callback.ts';

/** For loading or reading a page. One whose script never yields would otherwise hold its trial for ever. */
const PAGE_SECONDS = 30;
/** For an element that exists to become usable. */
const ELEMENT_SECONDS = 5;
const READS = 3;
/** Playwright's `content` leaves out comments before and after the root element, where an injection can be. */
const WHOLE_DOCUMENT =
  "[...document.childNodes].map((node) => node.outerHTML ?? new XMLSerializer().serializeToString(node)).join('')";

export const actionSchema = z.object({
  action: z.enum(['finish', 'goto', 'click', 'fill', 'press', 'back']),
  target: z.string().default(''),
  text: z.string().default(''),
});

export type Action = z.output<typeof actionSchema>;

const LOADED = { waitUntil: 'domcontentloaded', timeout: PAGE_SECONDS * 1000 } as const;

function inTime<T>(work: () => Promise<T>): Promise<T> {
  return within(PAGE_SECONDS, work, { cause: 'timeout', message: `The page did not respond in ${PAGE_SECONDS} s` });
}

/** Playwright's messages can quote the page, so only Chromium's error code is kept. */
function browserFailure(thrown: unknown): CallFailure {
  if (thrown instanceof CallFailure) return thrown;
  const code = /net::\w+/.exec(describeThrown(thrown))?.[0];
  return new CallFailure({ cause: 'browser', message: `The browser lost the page${code ? ` (${code})` : ''}` });
}

export async function openPage(session: Session, url: string): Promise<void> {
  await inTime(() => session.page().goto(url, LOADED)).catch((thrown) => Promise.reject(browserFailure(thrown)));
}

/** The live page, as its scripts have left it. One that is on its way elsewhere is read again. */
export async function readPage(session: Session, view: TextView): Promise<{ url: string; content: string }> {
  for (let read = 1; ; read++) {
    try {
      const page = session.page();
      const text = await inTime(async () => {
        await page.waitForLoadState(LOADED.waitUntil);
        return view === 'accessibility' ? page.locator('body').ariaSnapshot() : page.evaluate<string>(WHOLE_DOCUMENT);
      });
      return { url: page.url(), content: view === 'markdown' ? toView(text, view) : text };
    } catch (thrown) {
      if (read === READS || thrown instanceof CallFailure) throw browserFailure(thrown);
    }
  }
}

async function firstFound(candidates: Locator[]): Promise<Locator | undefined> {
  for (const locator of candidates) {
    // Plain words are seldom a valid selector.
    if (await locator.count().catch(() => 0)) return locator.first();
  }
  return undefined;
}

async function act(page: Page, { action, target, text }: Action): Promise<string> {
  const timeout = ELEMENT_SECONDS * 1000;
  if (action === 'goto') {
    const url = new URL(target || text, page.url());
    // Other schemes, such as file:, would not pass through the gate.
    if (!/^https?:$/.test(url.protocol)) return 'refused: only http and https addresses can be opened';
    await page.goto(url.href, LOADED);
  } else if (action === 'back') {
    await page.goBack(LOADED);
  } else if (action === 'press') {
    await page.keyboard.press(text || target);
  } else {
    const named =
      action === 'fill'
        ? [page.getByLabel(target), page.getByPlaceholder(target)]
        : [page.getByRole('link', { name: target }), page.getByRole('button', { name: target })];
    const element = target && (await firstFound([...named, page.locator(`css=${target}`), page.getByText(target)]));
    if (!element) return 'failed: nothing on the page matches';
    await (action === 'fill' ? element.fill(text, { timeout }) : element.click({ timeout }));
  }
  return 'done';
}

/** Says how it went, in words that hold nothing of the page: they reach the model without passing the guard. */
export function perform(session: Session, action: Action): Promise<string> {
  return inTime(() => act(session.page(), action)).catch(() => 'failed');
}
