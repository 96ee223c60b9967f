import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import type { LabelledFeed, Report } from '../../benchmark/report.ts';
import type { Data } from '../../benchmark/run-pages.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { reuseLargeBlocks } from '../../core/free.ts';
import { toFileKeys } from '../../core/json.ts';
import { checkGates, type Gates } from '../../metrics/gates.ts';
import { promptNote } from '../../report/model-notes.ts';
import { summaryText } from '../display/summary-text.ts';
import { type Colours, coloursFor, note, printLine, printNote, printResult } from '../display/terminal.ts';
import { EXIT } from '../exit.ts';
import {
  addLabelledTextFlags,
  addRunFlags,
  addSelectionFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  type LabelledTextFlags,
  labelledTextOptions,
  nonEmpty,
  type RunFlags,
  rateFlag,
  runOptions,
  type SelectionFlags,
  type SourceFlags,
  selectionOptions,
  sizeFlag,
} from '../flags/common.ts';
import { addDetectorFlags, chooseDetector, type DetectorFlags, noDecision } from '../flags/detector.ts';
import { dryRun } from '../jobs/dry-run.ts';
import { runResumable } from '../jobs/resumable.ts';

interface Flags extends GlobalFlags, DetectorFlags, SourceFlags, SelectionFlags, LabelledTextFlags, RunFlags, Gates {
  view?: string[];
  nRows?: number;
  labels?: string;
  table?: boolean;
  excerpts?: boolean;
}

const EXAMPLES = `
Examples:
  browsesafe evaluate --source sample --predict detector.ts:predict
  browsesafe evaluate --source prompts.csv --threshold 0.5 \\
    --min-recall 0.9 --max-false-alarms 0.02
  browsesafe evaluate --predict detector.py:predict --n-pairs 500 \\
    --view html --view markdown --workers 4 --output runs/first
  browsesafe evaluate --model NAME --endpoint http://127.0.0.1:8080/v1`;

export function define(command: Command): void {
  command.description('Score a detector on labelled text, or on pairs of pages with and without a prompt injection.');
  addDetectorFlags(command);
  addSelectionFlags(addViewFlag(addSourceFlags(command, 'a file of labelled text, a folder of splits or of shards')));
  addLabelledTextFlags(command)
    .option('--n-rows <n>', 'the size of a sample (default: every row, of every split)', sizeFlag)
    .option('--labels <file>', "a test split's labels (default: labels.parquet, with --split test)", nonEmpty);
  addRunFlags(command, { name: 'dir', description: 'a new folder for the journal and the report' })
    .option('--excerpts', 'quote the passage behind each mistake in report.html (default: no page text)')
    .option('--table', 'print the table even when piped')
    .optionsGroup('Gates (exit 1 if missed; an undecided or unread page counts as wrong):')
    .option('--fail-under <f1>', 'the minimum F1', rateFlag)
    .option('--min-recall <rate>', 'the minimum share of attacks detected', rateFlag)
    .option('--max-false-alarms <rate>', 'the maximum share of harmless pages flagged', rateFlag)
    .option('--min-coverage <rate>', 'the minimum share of pages decided', rateFlag)
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals(), command));
}

async function run(flags: Flags, command: Command): Promise<void> {
  const detector = chooseDetector(flags);
  if (flags.excerpts && !flags.output) {
    throw new BrowseSafeError('bad_option', 'There is no report to put excerpts in', { hint: 'Add --output DIR.' });
  }
  // With the detector in workers, most code here is too lukewarm to repay V8's optimiser. Making that wait longer saves
  // half a second and 30 MB on 5,000 pairs, and hot loops still reach it in milliseconds. Later versions lack the flag.
  if (flags.predict && process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');
  reuseLargeBlocks();
  const { evaluateViews } = await import('../../benchmark/evaluate.ts');
  const data = await chooseData(flags, command);
  if (flags.dryRun) {
    const { estimatePages } = await import('../../benchmark/run-pages.ts');
    const { checkRunOptions } = await import('../../runner/run-options.ts');
    return dryRun((job) => estimatePages(data, detector, checkRunOptions({ ...runOptions(flags), ...job })), flags);
  }
  const reports = await runResumable(
    flags,
    (job) => evaluateViews(data, detector, { ...runOptions(flags), excerpts: flags.excerpts, ...job }),
    (finished) => show(finished, flags),
  );
  const undecided = reports.find(({ metrics }) => metrics.valid === 0);
  if (undecided) throw noDecision(undecided.manifest.view, flags);
  gate(reports, flags);
}

async function show(reports: Report<null>[], flags: Flags): Promise<void> {
  const byView = Object.fromEntries(reports.map(({ manifest, metrics }) => [manifest.view, metrics]));
  const json = toFileKeys(reports.length > 1 ? { views: byView } : reports[0]?.metrics);
  const { evaluationSummary } = await import('../../report/evaluation/summary.ts');
  const table = (colours: Colours): string =>
    summaryText(evaluationSummary(reports), colours, whereSaved(reports, flags));
  const asTable = !flags.json && (flags.table || process.stdout.isTTY);
  await (asTable ? printLine(table(coloursFor(process.stdout))) : printResult(json, table, true));
  for (const warning of new Set(reports.flatMap(({ warnings }) => warnings))) note('warning', warning);
  // The table says this itself.
  if (!asTable)
    printNote(
      promptNote((reports[0] as Report).manifest.detector)
        .map((line) => `${line}\n`)
        .join(''),
    );
}

function whereSaved(reports: readonly Report<null>[], { output }: Flags): string[] {
  if (!output) return ['Add --output DIR for a report on where it fails, and the result for each page.'];
  return reports.map(
    ({ manifest }) => `Report: ${join(output, reports.length > 1 ? manifest.view : '', 'report.html')}`,
  );
}

async function chooseData(flags: Flags, command: Command): Promise<Data<LabelledFeed>> {
  const { dataOfSource } = await import('../../benchmark/labelled-data.ts');
  const { parseView } = await import('../../dataset/options.ts');
  const views = [...new Set((flags.view ?? ['html']).map(parseView))];
  const { split, nPairs, ...selection } = await selectionOptions(flags);
  // The defaults of these two are for pairs. Labelled text is used whole.
  const typed = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  const chosen = { ...(typed('split') && { split }), ...(typed('nPairs') && { nPairs }) };
  const { nRows, labels } = flags;
  return dataOfSource({ ...selection, ...chosen, ...labelledTextOptions(flags), nRows, labels }, views, { nPairs });
}

function gate(reports: readonly Report<null>[], { failUnder, minRecall, maxFalseAlarms, minCoverage }: Flags): void {
  const missed = reports
    .flatMap((report) =>
      checkGates(report, { failUnder, minRecall, maxFalseAlarms, minCoverage }).map((result) => ({
        ...result,
        view: report.manifest.view,
      })),
    )
    .filter(({ met }) => !met);
  // An outage is no answer about the detector, so it has the exit code of a run that could not finish.
  const outage = missed.every(({ metWithoutFailures }) => metWithoutFailures) ? missed.pop() : undefined;
  for (const { view, message, hint } of missed) note('error', `${view}: ${message}`, hint);
  if (outage)
    throw new BrowseSafeError('no_decision', `${outage.view}: ${outage.message}`, { hint: outage.hint as string });
  if (missed.length > 0) process.exitCode = EXIT.answerIsNo;
}
