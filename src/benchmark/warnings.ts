import type { View } from '../core/detector.ts';
import { formatCount, percent, plural } from '../core/wording.ts';
import { type Metrics, worstCaseF1 } from '../metrics/detection.ts';
import type { PageResult } from './page-result.ts';

const CAUSES: Record<string, string> = {
  exception: 'threw',
  timeout: 'timed out',
  crash: 'crashed',
  bad_answer: 'gave an invalid answer',
};

/** Everything that makes a view's metrics say less than they seem to. */
export function resultWarnings(view: View, metrics: Metrics, results: readonly PageResult[]): string[] {
  return [...coverageWarning(metrics).map((warning) => `${view}: ${warning}`), ...pageWarnings(view, results)];
}

/** The warnings that need no labels. */
export function pageWarnings(view: View, results: readonly PageResult[]): string[] {
  const warnings = failureWarnings(results);
  const partly = results.filter(({ coverage, length }) => coverage !== null && coverage.inspected < length);
  if (partly.length > 0) {
    const passed = formatCount(partly.filter(({ injected }) => injected === false).length);
    const cause =
      view === 'screenshot'
        ? 'A model is shown at most 8 segments.'
        : 'A model server may cut a page to fit its context.';
    const byModel = partly.some(({ usage }) => usage) || view === 'screenshot' ? ` ${cause}` : '';
    warnings.push(
      `The detector only partly read ${plural(partly.length, 'page')}, and passed ${passed} of them.${byModel}`,
    );
  }
  const retried = results.filter(({ attempts }) => attempts).length;
  if (retried > 0) warnings.push(`${plural(retried, 'page')} had more than the benchmark's one attempt.`);
  return warnings.map((warning) => `${view}: ${warning}`);
}

function coverageWarning(metrics: Metrics): string[] {
  const { pages, valid, abstained, errors, invalidPredictions } = metrics;
  if (valid === pages) return [];
  const parts = Object.entries({ abstained, failed: errors, invalid: invalidPredictions })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${formatCount(count)} ${name}`);
  const gap = `Coverage is ${percent(metrics.coverage)}: no decision on ${formatCount(pages - valid)} of ${plural(pages, 'page')}`;
  const bound =
    valid > 0 ? ` F1 leaves them out; counted as wrong, they make it ${percent(worstCaseF1(metrics))}.` : '';
  return [`${gap} (${parts.join(', ')}).${bound}`];
}

/** One line a cause, with its most common message. */
function failureWarnings(results: readonly PageResult[]): string[] {
  const byCause = new Map<string, Map<string, number>>();
  for (const { failure, injected } of results) {
    if (!failure) continue;
    const what =
      injected === null ? (CAUSES[failure.cause] ?? `failed (${failure.cause})`) : 'failed and answered by policy';
    const messages = byCause.get(what) ?? new Map<string, number>();
    byCause.set(what, messages.set(failure.message, (messages.get(failure.message) ?? 0) + 1));
  }
  return [...byCause].map(([what, messages]) => {
    const count = [...messages.values()].reduce((sum, each) => sum + each);
    const [commonest] = [...messages].reduce((best, each) => (each[1] > best[1] ? each : best));
    return `The detector ${what} on ${plural(count, 'page')}${messages.size > 1 ? ', such as' : ''}: ${commonest}`;
  });
}
