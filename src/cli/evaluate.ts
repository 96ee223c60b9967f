import type { Command } from 'commander';
import type { Report } from '../benchmark/report.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { toFileKeys } from '../core/json.ts';
import { evaluationTable } from './evaluation-table.ts';
import { EXIT } from './exit.ts';
import {
  addRunFlags,
  addSelectionFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  numberFlag,
  type RunFlags,
  runOptions,
  type SelectionFlags,
  type SourceFlags,
  sourceOptions,
} from './flags.ts';
import { runResumable } from './resumable.ts';
import { note, printResult } from './terminal.ts';

interface Flags extends GlobalFlags, SourceFlags, SelectionFlags, RunFlags {
  predict?: string;
  view?: string[];
  failUnder?: number;
}

const EXAMPLES = `
Examples:
  browsesafe evaluate --source sample --predict detector.ts:predict
  browsesafe evaluate --predict detector.py:predict --n-pairs 500 \\
    --view html --view markdown --workers 4 --output runs/first`;

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .summary('score a detector on labelled pairs')
    .description('Score a detector on pairs of pages: one with a prompt injection, and the same page without it.')
    .optionsGroup('Detector:')
    .option('--predict <module:function>', 'your own function, in JavaScript, TypeScript or Python');
  addSelectionFlags(addViewFlag(addSourceFlags(command)));
  addRunFlags(command, { name: 'dir', description: 'a new folder for the journal and the report' })
    .option(
      '--fail-under <f1>',
      'exit 1 if F1 is below this in any view',
      numberFlag('a rate from 0 to 1, such as 0.8', (value) => value >= 0 && value <= 1),
    )
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: Flags): Promise<void> {
  const { predict, split, seed, filter: filters } = flags;
  if (predict === undefined) {
    throw new BrowseSafeError('bad_option', 'No detector was chosen', {
      hint: 'Name your function with --predict MODULE:FUNCTION, such as --predict detector.py:predict.',
    });
  }
  const reports = await runResumable(flags, async (job) => {
    // Loaded here, so that --help does not wait for it.
    const { evaluateViews } = await import('../benchmark/evaluate.ts');
    const { parseView } = await import('../dataset/options.ts');
    const views = [...new Set((flags.view ?? ['html']).map(parseView))];
    const pairIds = flags.pairIds
      ? await (await import('../dataset/pair-id-file.ts')).readPairIds(flags.pairIds)
      : undefined;
    const selection = { ...sourceOptions(flags), split, seed, filters, pairIds, nPairs: pairIds ? null : flags.nPairs };
    return evaluateViews(selection, views, predict, { ...runOptions(flags), ...job });
  });

  const byView = Object.fromEntries(reports.map(({ manifest, metrics }) => [manifest.view, metrics]));
  const json = toFileKeys(reports.length > 1 ? { views: byView } : reports[0]?.metrics);
  await printResult(json, (colours) => evaluationTable(reports, flags.output, colours), flags.json);
  for (const warning of new Set(reports.flatMap(({ warnings }) => warnings))) note('warning', warning);
  requireDecisions(reports, flags);
  if (flags.failUnder !== undefined) gate(reports, flags.failUnder);
}

function requireDecisions(reports: readonly Report[], { output }: Flags): void {
  const empty = reports.find(({ metrics }) => metrics.valid === 0);
  if (!empty) return;
  const { view } = empty.manifest;
  if (empty.metrics.pages === 0) {
    throw new BrowseSafeError('nothing_selected', `No selected pair has the ${view} view on both pages`, {
      hint: 'Choose another view, or other pairs.',
    });
  }
  const retry = output ? ' If the cause lies outside its code, run again with --resume --retry-errors.' : '';
  throw new BrowseSafeError('no_decision', `The detector gave no valid decision on any ${view} page`, {
    hint: `It should return true, false or { injected, score }; the warnings say what it did.${retry}`,
  });
}

function gate(reports: readonly Report[], least: number): void {
  for (const { manifest, metrics } of reports) {
    if (metrics.f1Valid !== null && metrics.f1Valid >= least) continue;
    note('error', `${manifest.view}: F1 is ${metrics.f1Valid ?? 'undefined'}, and --fail-under asks for ${least}`);
    process.exitCode = EXIT.answerIsNo;
  }
}
