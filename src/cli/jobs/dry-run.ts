import type { Estimate } from '../../benchmark/run-pages.ts';
import type { View } from '../../core/detector.ts';
import type { JobOptions } from '../../core/events.ts';
import { toFileKeys } from '../../core/json.ts';
import { dollars, formatCount } from '../../core/wording.ts';
import { alignColumns, type Colours, printResult } from '../display/terminal.ts';
import type { GlobalFlags } from '../flags/common.ts';
import { runJob } from './job.ts';

function add(a: Estimate, b: Estimate): Estimate {
  return {
    pages: a.pages + b.pages,
    estimatedInputTokens: a.estimatedInputTokens + b.estimatedInputTokens,
    estimatedOutputTokens: a.estimatedOutputTokens + b.estimatedOutputTokens,
    estimatedCostUsd: a.estimatedCostUsd === null ? null : a.estimatedCostUsd + (b.estimatedCostUsd ?? 0),
  };
}

export async function dryRun(
  estimate: (job: JobOptions) => Promise<Map<View, Estimate>>,
  { json }: GlobalFlags,
): Promise<void> {
  const views = await runJob(estimate);
  const total = [...views.values()].reduce(add);
  const rows: [string, Estimate][] = views.size > 1 ? [...views, ['total', total]] : [...views];
  await printResult(
    toFileKeys({ dryRun: true, ...total, views: Object.fromEntries(views) }),
    (colours) => table(rows, colours),
    json,
  );
}

function table(rows: [string, Estimate][], { bold, dim }: Colours): string {
  const [header = '', ...lines] = alignColumns([
    ['', 'pages', 'tokens in', 'tokens out', 'cost'],
    ...rows.map(([name, { pages, estimatedInputTokens, estimatedOutputTokens, estimatedCostUsd: cost }]) => [
      name,
      ...[pages, estimatedInputTokens, estimatedOutputTokens].map(formatCount),
      cost === null ? 'no prices' : dollars(cost),
    ]),
  ]);
  const caveat = 'Rough estimates: tokenisers differ, and a reasoning model answers at far greater length.';
  return [`${bold('Dry run')}: no call was made`, '', dim(header), ...lines, '', dim(caveat)].join('\n');
}
