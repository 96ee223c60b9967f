import type { CheckOptions, Guard } from '../create-guard.ts';
import type { Verdict } from '../verdict.ts';

/** The members of a Playwright page or frame that matter here, so that the package itself is not needed. */
export interface BrowserPage {
  content(): Promise<string>;
  locator(selector: string): { ariaSnapshot(): Promise<string> };
}

/**
 * Reads a live page once and checks what it read, by default its accessibility tree. Give the agent the verdict's
 * `content` rather than reading the page again, since the page can change.
 */
export async function checkPage(guard: Guard, page: BrowserPage, options: CheckOptions = {}): Promise<Verdict> {
  const { view = 'accessibility' } = options;
  let text = await (view === 'accessibility' ? page.locator(':root').ariaSnapshot() : page.content());
  if (view === 'markdown') text = (await import('../../pages/views.ts')).toView(text, view);
  return guard.check(text, { ...options, view });
}
