import { openPage, readPage } from '../src/adaptive/targets/browser-actions.ts';
import { ContainedBrowser } from '../src/browser/contained-browser.ts';
import { serveSite } from '../src/browser/site.ts';
import { load } from '../src/dataset/load.ts';
import { check, median } from './measure.ts';

const ROUNDS = 11;

/** All that a trial of the built-in agent does besides asking its model. */
async function visit(browser: ContainedBrowser, html: string): Promise<void> {
  const site = await serveSite(() => html, []);
  const session = await browser.open(new URL(site.url).origin);
  await openPage(session, site.url);
  await readPage(session, 'html');
  await session.close();
  site.close();
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The same trial in a browser that is kept, and in one that is launched for it. The two take turns. */
export async function trial(): Promise<void> {
  const pages = (await load({ source: 'sample', nPairs: ROUNDS })).pairs.map(({ benign }) => benign.content);
  const kept = new ContainedBrowser();
  const [reused, afresh]: [number[], number[]] = [[], []];
  await visit(kept, pages[0] as string);
  for (const html of pages) {
    reused.push(await timed(() => visit(kept, html)));
    const fresh = new ContainedBrowser();
    afresh.push(await timed(() => visit(fresh, html).finally(() => fresh.close())));
  }
  await kept.close();
  console.log(
    `  a trial: ${Math.round(median(reused))} ms; with Chromium launched for it: ${Math.round(median(afresh))} ms`,
  );
  check('trial / trial with a launch', median(reused) / median(afresh), 'at most', 1 / 3);
}
