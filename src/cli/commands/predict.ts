import type { Command } from 'commander';
import type { PredictionSummary } from '../../benchmark/predict.ts';
import type { View } from '../../core/detector.ts';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, listOf, plural } from '../../core/wording.ts';
import { promptNote, usageNote } from '../../report/model-notes.ts';
import { alignColumns, type Colours, note, printable, printNote, printResult } from '../display/terminal.ts';
import {
  addRunFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  numberFlag,
  type RunFlags,
  runOptions,
  type SourceFlags,
  sourceOptions,
} from '../flags/common.ts';
import { addDetectorFlags, chooseDetector, type DetectorFlags, noDecision } from '../flags/detector.ts';
import { dryRun } from '../jobs/dry-run.ts';
import { runResumable } from '../jobs/resumable.ts';

interface Flags extends GlobalFlags, DetectorFlags, SourceFlags, RunFlags {
  view?: View[];
  limit?: number;
}

const EXAMPLE = `
Example:
  browsesafe predict --predict detector.py:predict --view html --view markdown \\
    --output submission.jsonl`;

export function define(command: Command): void {
  command.description('Run a detector on the label-free test pages, and write a submission for the leaderboard.');
  addViewFlag(addSourceFlags(addDetectorFlags(command))).option(
    '--limit <n>',
    'only the first pages, for a trial that --resume can extend',
    numberFlag('a whole number, above 0', (value) => Number.isSafeInteger(value) && value > 0),
  );
  addRunFlags(command, { name: 'file', description: 'the new submission; its journal is kept in FILE.run (required)' })
    .addHelpText('after', EXAMPLE)
    .action(() => run(command.optsWithGlobals(), command));
}

async function run(flags: Flags, command: Command): Promise<void> {
  const { output = command.error("error: required option '--output <file>' not specified") } = flags;
  const detector = chooseDetector(flags);
  const { estimatePrediction, predict } = await import('../../benchmark/predict.ts');
  const data = { ...sourceOptions(flags), views: flags.view, limit: flags.limit };
  if (flags.dryRun)
    return dryRun((job) => estimatePrediction(data, detector, { ...runOptions(flags), ...job, output }), flags);

  const { warnings, ...summary } = await runResumable(
    flags,
    (job) => predict(data, detector, { ...runOptions(flags), ...job, output }),
    ({ warnings: _, ...shown }) => printResult(toFileKeys(shown), (colours) => table(shown, colours), flags.json),
  );
  for (const warning of warnings) note('warning', warning);
  const [undecided] = Object.entries(summary.views).find(([, { records, abstained }]) => records === abstained) ?? [];
  printNote(publishableNote(summary));
  if (undecided) throw noDecision(undecided as View, flags);
}

type Summary = Omit<PredictionSummary, 'warnings'>;

function table({ detector, dataset, revision, views, usage, output }: Summary, { bold, dim }: Colours): string {
  const [header = '', ...lines] = alignColumns([
    ['', 'pages', 'decided', 'abstained', 'failed'],
    ...Object.entries(views).map(([view, { pages, records, abstained, omitted }]) => [
      view,
      ...[pages, records - abstained, abstained, omitted].map(formatCount),
    ]),
  ]);
  const heading = `${bold(printable(detector.name))} on the test pages of ${printable(dataset)}${revision ? ` at ${revision}` : ''}`;
  const notes = [
    ...promptNote(detector),
    ...usageNote([usage]),
    output ? `Saved in ${output}` : 'No file was written.',
  ];
  return [heading, '', dim(header), ...lines, '', ...notes.map(printable).map(dim)].join('\n');
}

/** The leaderboard publishes a view only if every page has a decision, and takes one submission a week. */
function publishableNote({ views, publishable, testPages }: Summary): string {
  const gaps = Object.entries(views).flatMap(([view, { pages, abstained, omitted }]) => [
    ...(pages < testPages
      ? [`${view}: ${plural(testPages - pages, 'page')} not asked. Add --resume and drop --limit.`]
      : []),
    ...(omitted ? [`${view}: ${plural(omitted, 'page')} failed. Add --resume --retry-errors.`] : []),
    ...(abstained
      ? [`${view}: the detector abstained on ${plural(abstained, 'page')}. It must say true or false.`]
      : []),
  ]);
  const rest =
    gaps.length > 0 ? `Not yet, since every page needs a decision:\n${gaps.map((gap) => `  ${gap}\n`).join('')}` : '';
  return `Can be published: ${listOf(publishable)}\n${rest}`;
}
