import type { Command } from 'commander';
import type { TextView } from '../../core/detector.ts';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, percent, plural } from '../../core/wording.ts';
import type { TrainSummary } from '../../training/train.ts';
import { alignColumns, type Colours, printable, printResult } from '../display/terminal.ts';
import {
  addLabelledTextFlags,
  addSelectionFlags,
  addSourceFlags,
  addViewFlag,
  type GlobalFlags,
  type LabelledTextFlags,
  labelledTextOptions,
  nonEmpty,
  type SelectionFlags,
  type SourceFlags,
  selectionOptions,
} from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

interface Flags extends GlobalFlags, SourceFlags, SelectionFlags, LabelledTextFlags {
  output: string;
  view?: TextView[];
}

const EXAMPLE = `
Examples:
  browsesafe train --source labelled.csv --output my.weights
  browsesafe train --source my-pairs --output my.weights
  browsesafe scan --detector builtin:my.weights page.html`;

export function define(command: Command): void {
  command
    .description(
      'Fit weights for --detector builtin:FILE, starting from the shipped ones. Up to a fifth of the data is kept ' +
        'for validation, and shares no page and no injected sentence with what is trained on.',
    )
    .requiredOption('--output <file>', 'a new file for the weights', nonEmpty);
  addSelectionFlags(
    addViewFlag(addSourceFlags(command, 'a folder of pairs, a table of labelled text, a folder of its splits')),
    0,
  );
  addLabelledTextFlags(command)
    .addHelpText('after', EXAMPLE)
    .action(() => run(command.optsWithGlobals(), command.getOptionValueSource('split') !== 'default'));
}

async function run(flags: Flags, isSplitGiven: boolean): Promise<void> {
  const { train } = await import('../../training/train.ts');
  const selection = { ...(await selectionOptions(flags)), split: isSplitGiven ? flags.split : undefined };
  const options = { ...selection, ...labelledTextOptions(flags), output: flags.output, views: flags.view };
  const summary = await runJob((job) => train({ ...options, ...job }));
  await printResult(toFileKeys(summary), (colours) => table(summary, colours), flags.json);
}

function table({ output, unit = 'pair', pairs, validation, general }: TrainSummary, { bold, dim }: Colours): string {
  function section(title: string, byView: TrainSummary['validation']): string[] {
    const rows = Object.entries(byView).flatMap(([view, models]) =>
      (['shipped', 'trained'] as const).map((name) => {
        const { f1, recall, falseAlarms, uncertain } = models[name];
        return [`${view}, ${name}`, ...[f1, recall, falseAlarms, uncertain].map((rate) => percent(rate))];
      }),
    );
    return rows.length > 0
      ? ['', dim(title), ...alignColumns([['', 'F1', 'Recall', 'False alarms', 'Uncertain'], ...rows])]
      : [];
  }
  const nothing = unit === 'pair' ? 'no injection in the view' : 'no sentence';
  return [
    `Wrote ${bold(printable(output))}: the shipped weights, trained further on ${bold(plural(pairs.training, unit))}`,
    `Left out: ${formatCount(pairs.overlapping)} too like the validation ${unit}s, ${formatCount(pairs.identical)} with ${nothing}`,
    ...section(
      `On ${plural(pairs.validation, unit)} that it did not train on; an uncertain attack is a miss`,
      validation,
    ),
    ...section('On general attacks, in the bundled sample', general ? { html: general } : {}),
    '',
    dim(`Use it with --detector builtin:${printable(output)}`),
    dim('Measure it on other data and another attacker: it has seen this.'),
  ].join('\n');
}
