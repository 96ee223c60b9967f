import type { Command } from 'commander';
import { toFileKeys } from '../../core/json.ts';
import { toMarkdown } from '../../report/summary.ts';
import { summaryText } from '../display/summary-text.ts';
import { note, printLine, printResult } from '../display/terminal.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';

interface Flags extends GlobalFlags {
  markdown?: boolean;
  output?: string;
}

export function define(command: Command): void {
  command
    .description('Compare runs of evaluate on the pairs that they share. The first is the baseline.')
    .argument('<dirs...>', "each run's --output; a folder of several views is a run a view")
    .option('--markdown', 'print the comparison as Markdown')
    .option('--output <file>', 'also write it to a new HTML file', nonEmpty)
    .addHelpText('after', '\nExample:\n  browsesafe compare runs/before runs/after --output comparison.html')
    .action((folders: string[]) => run(folders, command.optsWithGlobals()));
}

async function run(folders: string[], { markdown, output, json }: Flags): Promise<void> {
  const { compare } = await import('../../benchmark/compare.ts');
  const { comparisonSummary } = await import('../../report/comparison/summary.ts');
  const comparison = await compare(folders, { output });
  const summary = comparisonSummary(comparison);
  if (markdown) return printLine(toMarkdown(summary));
  const closing = output ? `Report: ${output}` : 'Add --json or --output FILE.html for more on the pairs that changed.';
  await printResult(toFileKeys(comparison), (colours) => summaryText(summary, colours, [closing]), json);
  for (const warning of comparison.warnings) note('warning', warning);
}
