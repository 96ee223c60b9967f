import { checkPage, createGuard, guardContext } from 'browsesafe-ts/guard';
import type { Browser, Page } from 'playwright-core';

const guard = createGuard({ onDetect: 'redact' });

/** A page for an agent to drive, and a function that gives what the agent may read of it. */
export async function openPage(
  browser: Browser,
  task: string,
  secrets: string[],
): Promise<[Page, () => Promise<string>]> {
  const conversation = guard.conversation({ task, secrets });
  const context = await browser.newContext({ serviceWorkers: 'block' });
  await guardContext(conversation, context);
  const page = await context.newPage();
  return [page, async () => (await checkPage(conversation, page)).content];
}
