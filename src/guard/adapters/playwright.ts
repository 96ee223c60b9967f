import type { CheckOptions, Guard } from '../create-guard.ts';
import type { Conversation } from '../firewall/conversation.ts';
import type { Verdict } from '../verdict.ts';
import { conversationOf } from './checkpoint.ts';

/** The members of a Playwright page or frame that matter here, so that the package itself is not needed. */
export interface BrowserPage {
  content(): Promise<string>;
  locator(selector: string): { ariaSnapshot(): Promise<string> };
  url?(): string;
}

/**
 * Reads a live page once and checks what it read, by default its accessibility tree. Give the agent the verdict's
 * `content` rather than reading the page again, since the page can change. A conversation learns the page's links.
 * @example
 * const { content } = await checkPage(guard, page, { view: 'markdown' });
 */
export async function checkPage(
  guard: Guard | Conversation,
  page: BrowserPage,
  options: CheckOptions = {},
): Promise<Verdict> {
  const { view = 'accessibility', tool = 'browser:page', signal } = options;
  let text = await (view === 'accessibility' ? page.locator(':root').ariaSnapshot() : page.content());
  if (view === 'markdown') text = (await import('../../pages/views.ts')).toView(text, view);
  const conversation = conversationOf(guard);
  if (!conversation) return (guard as Guard).check(text, { ...options, view });
  const { value: _, ...verdict } = await conversation.checkResult({ tool, page: page.url?.() }, text, { view, signal });
  return verdict;
}
