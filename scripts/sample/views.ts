import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import TurndownService from 'turndown';
import type { SampleRow } from './rows.ts';

export interface RenderedRow extends SampleRow {
  content_markdown: string;
  content_ax_yaml: string;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error('The accessibility view needs chromium, chromium-browser or google-chrome on PATH');
  return found;
}

/** Adds the Markdown and accessibility views of each row's HTML. */
export async function renderViews(rows: SampleRow[]): Promise<RenderedRow[]> {
  // Turndown parses a page as a fragment, which loses <head> and leaves its <title> among the body's elements.
  const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
  turndown.remove(['head', 'title', 'script', 'style']);

  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.route('**/*', (route) => route.abort());
    const rendered: RenderedRow[] = [];
    for (const row of rows) {
      await page.setContent(row.content_html);
      rendered.push({
        ...row,
        content_markdown: turndown.turndown(row.content_html).trim(),
        content_ax_yaml: await page.locator('body').ariaSnapshot(),
      });
    }
    return rendered;
  } finally {
    await browser.close();
  }
}
