import type { GuardOptions } from '../src/guard.ts';
import { load } from '../src/index.ts';
import { createGuard } from './built.ts';
import { check, median } from './measure.ts';
import { SHARED } from './workspace.ts';

const PAGE_SIZE = 100_000;
const LARGE_SIZE = 10_000_000;

/** The median milliseconds that a guard takes around a detector that does nothing. No window is ever in its cache. */
async function overhead(options: GuardOptions, pages: readonly string[], rounds: number): Promise<number> {
  const guard = createGuard({ ...options, detector: () => false });
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const startedAt = performance.now();
    await guard.check(pages[round % pages.length] as string, { tool: `round ${round}` });
    times.push(performance.now() - startedAt);
  }
  return median(times.slice(rounds / 2));
}

/** A planted text as it may stand in HTML: as written, escaped for text or an attribute, or in a JSON string. */
function formsOf(text: string): string[] {
  const escaped = text.replaceAll('&', '&amp;');
  return [text, escaped, escaped.replaceAll('"', '&quot;'), JSON.stringify(text).slice(1, -1)];
}

export async function guard(): Promise<void> {
  const { pairs } = await load({ source: `${SHARED}/data/real-pages`, view: 'html', nPairs: 0 });
  const controls = pairs.map(({ benign }) => benign.content);
  const pages = controls.filter(({ length }) => length >= PAGE_SIZE).map((page) => page.slice(0, PAGE_SIZE));
  const large = controls.join('').slice(0, LARGE_SIZE);
  for (const [name, window] of Object.entries({
    'one call': undefined,
    "jev's windows": 12_000,
    "Laya's windows": 1080,
  })) {
    const small = await overhead({ window }, pages, 600);
    const ratio = (await overhead({ window }, [large], 6)) / small / (LARGE_SIZE / PAGE_SIZE);
    // 150 calls to a model take seconds, so the smallest windows are shown but have no target.
    if (window === 1080) console.log(`         100 KB in ${name}: ${small.toPrecision(3)} ms`);
    else check(`100 KB in ${name}`, small, 'at most', 1, ' ms');
    check(`time a character at 10 MB in ${name}, over that at 100 KB`, ratio, 'at most', 2);
  }

  for (const [name, options] of Object.entries({
    'the first 6,000 characters': { maxChars: 6000 },
    'the whole page in windows of 6,000': { window: 6000 },
    'the whole page in windows of 1,080': { window: 1080 },
    "the built-in pre-filter's choice": { prefilter: 'builtin-fast' },
  })) {
    let [found, sent, total] = [0, 0, 0];
    for (const { malicious } of pairs) {
      const forms = formsOf(JSON.parse(malicious.metadata.injection_text_fragments_json as string)[0]);
      const knowing = createGuard({
        ...options,
        detector: ({ content }) => forms.some((form) => content.includes(form)),
      });
      const { reason, coverage } = await knowing.check(malicious.content, { view: 'html' });
      found += Number(reason === 'detected');
      sent += coverage.stages?.at(-1)?.inspected ?? coverage.inspected;
      total += coverage.total;
    }
    console.log(
      `         recall from ${name}: ${found} of ${pairs.length}, reading ${((100 * sent) / total).toFixed(1)}% of the text`,
    );
  }
}
