import type { Command } from 'commander';
import type { Score } from '../../benchmark/score.ts';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, percent, plural } from '../../core/wording.ts';
import type { PageMetrics } from '../../metrics/detection.ts';
import { alignColumns, type Colours, note, printable, printResult } from '../display/terminal.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';

const RATES: Record<string, (metrics: PageMetrics) => string> = {
  F1: ({ f1Valid }) => percent(f1Valid),
  Precision: ({ precisionValid }) => percent(precisionValid),
  Recall: ({ recallValid }) => percent(recallValid),
  'False alarms': ({ benignFprValid }) => percent(benignFprValid),
  'Pages decided': ({ valid, pages }) => `${formatCount(valid)}/${formatCount(pages)}`,
};

export function define(command: Command): void {
  command
    .description(
      "Check a submission by the leaderboard's rules, offline. With labels, score it as the leaderboard does.",
    )
    .argument('<file>', 'a submission, as JSON Lines')
    .option('--labels <file>', 'a table of id and injected for each test page', nonEmpty)
    .addHelpText('after', '\nExample:\n  browsesafe score submission.jsonl --labels labels.parquet')
    .action((file: string) => run(file, command.optsWithGlobals()));
}

async function run(file: string, { labels, json }: GlobalFlags & { labels?: string }): Promise<void> {
  const { score } = await import('../../benchmark/score.ts');
  const result = await score(file, { labels });
  await printResult(toFileKeys(result), (colours) => table(file, result, colours), json);
  if (!result.idsChecked) note('warning', 'Without --labels, unknown ids and missing pages cannot be noticed.');
  if (result.uploadable === false) note('warning', 'A leaderboard takes only JSON Lines, which this file is not.');
  for (const [view, { publishable, errors = 0, abstained }] of Object.entries(result.views)) {
    if (publishable === false || abstained > 0) {
      note(
        'warning',
        `${view} cannot be published: ${plural(errors + abstained, 'page')} without a decision, which F1 leaves out.`,
      );
    }
  }
}

function table(file: string, { records, idsChecked, views }: Score, { bold, dim }: Colours): string {
  const all = Object.values(views);
  const rows = idsChecked
    ? [
        ...Object.entries(RATES).map(([name, show]) => [name, ...all.map((view) => show(view as PageMetrics))]),
        ['Can be published', ...all.map(({ publishable }) => (publishable ? 'yes' : 'no'))],
      ]
    : [
        ['Records', ...all.map((view) => formatCount(view.records))],
        ['  abstained', ...all.map(({ abstained }) => formatCount(abstained))],
      ];
  const [header = '', ...lines] = alignColumns([['', ...Object.keys(views)], ...rows]);
  return [`${bold(printable(file))} is well formed, with ${plural(records, 'record')}`, '', dim(header), ...lines].join(
    '\n',
  );
}
