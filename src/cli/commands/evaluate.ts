import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import type { PairFeed } from '../../benchmark/pair-feed.ts';
import type { Report } from '../../benchmark/report.ts';
import type { Data } from '../../benchmark/run-pages.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { reuseLargeBlocks } from '../../core/free.ts';
import { toFileKeys } from '../../core/json.ts';
import { plural } from '../../core/wording.ts';
import { worstCaseF1 } from '../../metrics/detection.ts';
import { promptNote } from '../../report/model-notes.ts';
import { summaryText } from '../display/summary-text.ts';
import { note, printNote, printResult } from '../display/terminal.ts';
import { EXIT } from '../exit.ts';
import {
  addRunFlags,
  addSelectionFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  type RunFlags,
  rateFlag,
  runOptions,
  type SelectionFlags,
  type SourceFlags,
  selectionOptions,
} from '../flags/common.ts';
import { addDetectorFlags, chooseDetector, type DetectorFlags, noDecision } from '../flags/detector.ts';
import { dryRun } from '../jobs/dry-run.ts';
import { runResumable } from '../jobs/resumable.ts';

interface Flags extends GlobalFlags, DetectorFlags, SourceFlags, SelectionFlags, RunFlags {
  view?: string[];
  failUnder?: number;
  excerpts?: boolean;
}

const EXAMPLES = `
Examples:
  browsesafe evaluate --source sample --predict detector.ts:predict
  browsesafe evaluate --predict detector.py:predict --n-pairs 500 \\
    --view html --view markdown --workers 4 --output runs/first
  browsesafe evaluate --model NAME --endpoint http://127.0.0.1:8080/v1`;

export function define(command: Command): void {
  command.description('Score a detector on pairs of pages: one with a prompt injection, and the same page without it.');
  addDetectorFlags(command);
  addSelectionFlags(addViewFlag(addSourceFlags(command)));
  addRunFlags(command, { name: 'dir', description: 'a new folder for the journal and the report' })
    .option('--fail-under <f1>', 'exit 1 if F1 is below this in any view', rateFlag)
    .option('--excerpts', 'quote each missed injection in report.html (default: no page text)')
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: Flags): Promise<void> {
  const detector = chooseDetector(flags);
  if (flags.excerpts && !flags.output) {
    throw new BrowseSafeError('bad_option', 'There is no report to put excerpts in', { hint: 'Add --output DIR.' });
  }
  // With the detector in workers, most code here is too lukewarm to repay V8's optimiser. Making that wait longer saves
  // half a second and 30 MB on 5,000 pairs, and hot loops still reach it in milliseconds. Later versions lack the flag.
  if (flags.predict && process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');
  reuseLargeBlocks();
  const { evaluateViews } = await import('../../benchmark/evaluate.ts');
  const data = await choosePairs(flags);
  if (flags.dryRun) {
    const { estimatePages } = await import('../../benchmark/run-pages.ts');
    const { checkRunOptions } = await import('../../runner/run-options.ts');
    return dryRun((job) => estimatePages(data, detector, checkRunOptions({ ...runOptions(flags), ...job })), flags);
  }
  const reports = await runResumable(
    flags,
    (job) => evaluateViews(data, detector, { ...runOptions(flags), ...job }),
    (finished) => show(finished, flags),
  );
  const undecided = reports.find(({ metrics }) => metrics.valid === 0);
  if (undecided) throw noDecision(undecided.manifest.view, flags);
  if (flags.failUnder !== undefined) gate(reports, flags.failUnder);
}

async function show(reports: Report[], flags: Flags): Promise<void> {
  const byView = Object.fromEntries(reports.map(({ manifest, metrics }) => [manifest.view, metrics]));
  const json = toFileKeys(reports.length > 1 ? { views: byView } : reports[0]?.metrics);
  const { evaluationSummary } = await import('../../report/evaluation/summary.ts');
  await printResult(
    json,
    (colours) => summaryText(evaluationSummary(reports), colours, whereSaved(reports, flags)),
    flags.json,
  );
  for (const warning of new Set(reports.flatMap(({ warnings }) => warnings))) note('warning', warning);
  // The table says this itself.
  if (flags.json || !process.stdout.isTTY)
    printNote(
      promptNote((reports[0] as Report).manifest.detector)
        .map((line) => `${line}\n`)
        .join(''),
    );
}

function whereSaved(reports: readonly Report[], { output }: Flags): string[] {
  if (!output) return ['Add --output DIR for a report on where it fails, and the result for each page.'];
  return reports.map(
    ({ manifest }) => `Report: ${join(output, reports.length > 1 ? manifest.view : '', 'report.html')}`,
  );
}

async function choosePairs(flags: Flags): Promise<Data<PairFeed>> {
  const { pairsOfSource } = await import('../../benchmark/pair-feed.ts');
  const { parseView } = await import('../../dataset/options.ts');
  const views = [...new Set((flags.view ?? ['html']).map(parseView))];
  return pairsOfSource(await selectionOptions(flags), views, flags.excerpts);
}

function gate(reports: readonly Report[], least: number): void {
  for (const { manifest, metrics } of reports) {
    if (metrics.f1Valid !== null && metrics.f1Valid >= least) continue;
    note('error', `${manifest.view}: F1 is ${metrics.f1Valid ?? 'undefined'}, and --fail-under asks for ${least}`);
    process.exitCode = EXIT.answerIsNo;
  }
  // An outage must not pass for a good detector. An abstention is the detector's own choice, and stays out.
  const unproven = reports.find(
    ({ metrics }) => (worstCaseF1({ ...metrics, pages: metrics.pages - metrics.abstained }) ?? 0) < least,
  );
  if (!unproven || process.exitCode) return;
  const failed = plural(
    unproven.metrics.errors + unproven.metrics.invalidPredictions,
    `${unproven.manifest.view} page`,
  );
  throw new BrowseSafeError('no_decision', `--fail-under cannot be judged: the detector failed on ${failed}`, {
    hint: 'F1 is below the limit if failed pages count as wrong. Fix the failures, and run again with --resume --retry-errors.',
  });
}
