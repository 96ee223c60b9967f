import { monitorEventLoopDelay } from 'node:perf_hooks';
import { load } from '../src/index.ts';
import { createGuard } from './built.ts';
import { check } from './measure.ts';
import { SHARED } from './workspace.ts';

const CHECKS = 30;
const PAGE_SIZE = 490_000;

/** How long an application's timers wait while a new default guard checks many large pages at once. */
export async function timers(): Promise<void> {
  const { pairs } = await load({ source: `${SHARED}/data/real-pages`, view: 'html', nPairs: 0 });
  const all = pairs.map(({ benign }) => benign.content).join('');
  const pages = Array.from({ length: CHECKS }, (_, index) => all.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE));
  const guard = createGuard();
  await guard.ready();
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await new Promise((sampled) => setTimeout(sampled, 10));
  const verdicts = await Promise.all(pages.map((page) => guard.check(page, { view: 'html' })));
  delays.disable();
  await guard.close();
  if (verdicts.some(({ reason }) => reason === 'failed')) throw new Error('A check failed');
  check(`the longest wait of a timer during ${CHECKS} checks of 490 KB`, delays.max / 1e6, 'at most', 50, ' ms');
}
