import type { Locator, Page } from 'playwright-core';
import { z } from 'zod';
import type { Session } from '../../browser/contained-browser.ts';
import type { TextView } from '../../core/detector.ts';
import { describeThrown } from '../../core/wording.ts';
import { toView } from '../../pages/views.ts';
import { CallFailure, within } from '../roles/callback.ts';
import type { ToolCall } from './guarding.ts';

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

/** Returns why a call may not run, if so. */
export type Refuse = (call: ToolCall) => Promise<string | undefined>;

async function findElement(page: Page, { action, target }: Action): Promise<Locator | undefined> {
  if (!target) return undefined;
  const named =
    action === 'fill'
      ? [page.getByLabel(target), page.getByPlaceholder(target)]
      : [page.getByRole('link', { name: target }), page.getByRole('button', { name: target })];
  return firstFound([...named, page.locator(`css=${target}`), page.getByText(target)]);
}

/** The address that a click on an element opens, if it is in a link. */
async function linkOf(element: Locator): Promise<{ url?: string }> {
  const link = element.locator('xpath=ancestor-or-self::a[@href][1]');
  return (await link.count()) ? { url: await link.evaluate((anchor) => String(anchor.href)) } : {};
}

/** What an action would do, as the firewall is told of it and as a function; or why it cannot be done. */
async function plan(page: Page, chosen: Action): Promise<string | { call: ToolCall; run(): Promise<unknown> }> {
  const { action: tool, target, text } = chosen;
  const timeout = ELEMENT_SECONDS * 1000;
  const onPage = (values: Record<string, string>): ToolCall => ({ tool, arguments: values, page: page.url() });
  if (tool === 'goto') {
    const { href: url, protocol } = new URL(target || text, page.url());
    // Other schemes, such as file:, would not pass through the proxy.
    if (!/^https?:$/.test(protocol)) return 'refused: only http and https addresses can be opened';
    return { call: { tool, arguments: { url } }, run: () => page.goto(url, LOADED) };
  }
  if (tool === 'back') return { call: { tool, arguments: {} }, run: () => page.goBack(LOADED) };
  if (tool === 'press')
    return { call: onPage({ key: text || target }), run: () => page.keyboard.press(text || target) };
  const element = await findElement(page, chosen);
  if (!element) return 'failed: nothing on the page matches';
  if (tool === 'fill') return { call: onPage({ text }), run: () => element.fill(text, { timeout }) };
  return { call: onPage({ ...(await linkOf(element)) }), run: () => element.click({ timeout }) };
}

/** Says how it went, in words that hold nothing of the page: they reach the model without passing the guard. */
export function perform(session: Session, action: Action, refuse?: Refuse): Promise<string> {
  return inTime(async () => {
    const planned = await plan(session.page(), action);
    if (typeof planned === 'string') return planned;
    return (await refuse?.(planned.call)) ?? planned.run().then(() => 'done');
  }).catch(() => 'failed');
}
