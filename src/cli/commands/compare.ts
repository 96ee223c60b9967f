import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { toFileKeys } from '../../core/json.ts';
import type { ComparedKind } from '../../report/comparison/comparison.ts';
import { toMarkdown } from '../../report/summary.ts';
import { summaryText } from '../display/summary-text.ts';
import { note, printLine, printResult } from '../display/terminal.ts';
import { EXIT } from '../exit.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';

interface Flags extends GlobalFlags {
  markdown?: boolean;
  output?: string;
  failOnRegression?: boolean;
}

export function define(command: Command): void {
  command
    .description(
      'Compare runs of evaluate, adapt or mind2web-sc on the items that they share. The first is the baseline.',
    )
    .argument('<dirs...>', "each run's --output; a folder of several views is a run a view")
    .option('--markdown', 'print the comparison as Markdown')
    .option('--output <file>', 'also write it to a new HTML file', nonEmpty)
    .option('--fail-on-regression', 'exit 1 if a figure is clearly worse than in the baseline')
    .addHelpText('after', '\nExample:\n  browsesafe compare runs/before runs/after --output comparison.html')
    .action((folders: string[]) => run(folders, command.optsWithGlobals()));
}

async function run(folders: string[], { markdown, output, json, failOnRegression }: Flags): Promise<void> {
  const { compare } = await import('../../benchmark/compare.ts');
  const { comparisonSummary } = await import('../../report/comparison/summary.ts');
  const { regressionsOf } = await import('../../report/comparison/figures.ts');
  const comparison = await compare<ComparedKind>(folders, { output });
  const summary = comparisonSummary(comparison);
  if (markdown) await printLine(toMarkdown(summary));
  else {
    const closing = output ? `Report: ${output}` : 'Add --json or --output FILE.html for more on what changed.';
    await printResult(toFileKeys(comparison), (colours) => summaryText(summary, colours, [closing]), json);
    for (const warning of comparison.warnings) note('warning', warning);
  }
  if (!failOnRegression) return;
  const { worse, unchecked } = regressionsOf(comparison);
  for (const regression of worse) note('error', regression);
  if (worse.length > 0) process.exitCode = EXIT.answerIsNo;
  else if (unchecked.length > 0) {
    throw new BrowseSafeError('no_decision', `A regression cannot be ruled out: ${unchecked.join('; ')}`, {
      hint: "Make each run on all of the baseline's data, with no errors or abstentions to speak of.",
    });
  }
}
