import { checkPage, createGuard } from 'browsesafe-ts/guard';
import type { Page } from 'playwright-core';

const guard = createGuard({ onDetect: 'redact' });

export async function observe(page: Page): Promise<string> {
  return (await checkPage(guard, page, { view: 'accessibility' })).content;
}
