import type { Origin } from '../../dataset/origin.ts';
import { originText } from '../../dataset/origin-text.ts';
import { type AnalysedMetrics, analyse } from '../../metrics/analysis.ts';
import { type AnsweredItem, type PageOutcome, pagesOf, verdictOf } from '../../metrics/answers.ts';
import { pairedTests } from '../../metrics/differences.ts';
import { slicesOf } from '../../metrics/dimensions.ts';
import { detectorName } from '../evaluation/evaluation.ts';
import { readAnswers } from '../evaluation/read.ts';
import { resultWarnings } from '../warnings.ts';
import { type Both, type Changed, changeOf, type Method, type Subject } from './comparison.ts';

const RIGHT = { malicious: 'flagged', benign: 'passed' } as const;

export function pageTerms(origin: Origin, view: string): Subject<never>['terms'] {
  const key = origin.revision ?? origin.fingerprint;
  // The bundled sample changes between versions.
  const version = origin.sourceKind === 'sample' ? ` (${key?.slice(0, 12)})` : '';
  return {
    'The data differ, so one id may stand for different pages': { text: `read ${originText(origin)}${version}`, key },
    'The views differ': { text: `read ${view}` },
  };
}

/** Runs of `evaluate` or of the official SDK, by pair or by row. */
export const detectors: Method<AnsweredItem> = {
  async read(saved) {
    const { manifest, items } = await readAnswers(saved);
    const { view, sourceKind, detector: { prompt } = {} } = manifest;
    return {
      detector: detectorName(manifest),
      sample: sourceKind === 'sample',
      view,
      unit: items.every(({ malicious, benign }) => malicious && benign) ? 'pair' : 'row',
      // A row whose label differs is another row.
      items: new Map(items.map((item) => [`${item.id} ${!item.malicious} ${!item.benign}`, item])),
      terms: {
        ...pageTerms(manifest, view),
        'The prompts differ': prompt && {
          text: `had ${prompt.name} (${prompt.sha256.slice(0, 8)})`,
          key: prompt.sha256,
        },
      },
      measure(shared, label) {
        const metrics = analyse(shared);
        const warnings = resultWarnings(view, metrics, pagesOf(shared), { messages: false });
        return { metrics: metrics as AnalysedMetrics, warnings: warnings.map((each) => each.replace(view, label)) };
      },
    };
  },
  test: pairedTests,
  change(was, now) {
    const steps = (['malicious', 'benign'] as const).flatMap((arm) => {
      const [before, after] = [was[arm], now[arm]];
      return before && after ? { arm, both: [verdictOf(before), verdictOf(after)] as Both<PageOutcome> } : [];
    });
    if (steps.every(({ both }) => both[0] === both[1])) return undefined;
    const right = (side: number): number => steps.filter(({ arm, both }) => both[side] === RIGHT[arm]).length;
    const pages = Object.fromEntries(steps.map(({ arm, both }) => [arm, both]));
    return { pairId: was.id, change: changeOf(right(1) - right(0)), ...pages, traits: slicesOf(was) } as Changed;
  },
};
