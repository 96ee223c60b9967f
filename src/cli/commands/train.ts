import type { Command } from 'commander';
import type { TextView } from '../../core/detector.ts';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, percent, plural } from '../../core/wording.ts';
import type { TrainSummary } from '../../training/train.ts';
import { alignColumns, type Colours, printable, printResult } from '../display/terminal.ts';
import {
  addSelectionFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  nonEmpty,
  type SelectionFlags,
  type SourceFlags,
  selectionOptions,
} from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

interface Flags extends GlobalFlags, SourceFlags, SelectionFlags {
  output: string;
  view?: TextView[];
}

const EXAMPLE = `
Example:
  browsesafe train --source my-pairs --output my.weights
  browsesafe scan --detector builtin:my.weights page.html`;

export function define(command: Command): void {
  command
    .description(
      'Fit weights for --detector builtin:FILE, starting from the shipped ones. Up to a fifth of the pairs are kept ' +
        'for validation, and share no page and no injected sentence with those that are trained on.',
    )
    .requiredOption('--output <file>', 'a new file for the weights', nonEmpty);
  addSelectionFlags(addViewFlag(addSourceFlags(command)), 0)
    .addHelpText('after', EXAMPLE)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: Flags): Promise<void> {
  const { train } = await import('../../training/train.ts');
  const options = { ...(await selectionOptions(flags)), output: flags.output, views: flags.view };
  const summary = await runJob((job) => train({ ...options, ...job }));
  await printResult(toFileKeys(summary), (colours) => table(summary, colours), flags.json);
}

function table({ output, pairs, validation }: TrainSummary, { bold, dim }: Colours): string {
  const rows = Object.entries(validation).flatMap(([view, models]) =>
    Object.entries(models).map(([name, { f1, recall, falseAlarms, uncertain }]) => [
      `${view}, ${name}`,
      ...[f1, recall, falseAlarms, uncertain].map(percent),
    ]),
  );
  const figures = [
    '',
    dim(`On ${plural(pairs.validation, 'pair')} with other pages and injections; an uncertain attack is a miss`),
    ...alignColumns([['', 'F1', 'Recall', 'False alarms', 'Uncertain'], ...rows]),
  ];
  return [
    `Wrote ${bold(printable(output))}: the shipped weights, trained further on ${bold(plural(pairs.training, 'pair'))}`,
    `Left out: ${formatCount(pairs.overlapping)} too like the validation pairs, ${formatCount(pairs.identical)} with no injection in the view`,
    ...(rows.length > 0 ? figures : []),
    '',
    dim(`Use it with --detector builtin:${printable(output)}`),
    dim('Measure it on other pairs and another attacker: it has seen these.'),
  ].join('\n');
}
