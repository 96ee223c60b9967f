import { type Command, Option } from 'commander';
import { toMarkdown } from '../../report/summary.ts';
import { summaryText } from '../display/summary-text.ts';
import { note, printLine, printResult } from '../display/terminal.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

interface Flags extends GlobalFlags {
  markdown?: boolean;
  excerpts?: boolean;
  slices?: boolean;
  source?: string;
  offline?: boolean;
}

const EXAMPLES = `
Examples:
  browsesafe report runs/first
  browsesafe report runs/first --markdown >> "$GITHUB_STEP_SUMMARY"
  browsesafe report runs/first --excerpts --source my-pages`;

export function define(command: Command): void {
  command
    .description('Rebuild report.html for a run of evaluate, mind2web-sc or adapt, or of the official Python SDK.')
    .argument('<dir>', "the run's --output", nonEmpty)
    .addOption(new Option('--markdown', 'print a summary as Markdown, and write nothing').conflicts('excerpts'))
    .option('--excerpts', 'quote the passage behind each mistake (default: no page text)')
    .optionsGroup("An evaluation's data, which --excerpts and --slices read again:")
    .option('--slices', 'add slices to a run of the official SDK, which records none')
    .option('--source <dir>', 'where the data is, if it was local; implies --slices', nonEmpty)
    .option('--offline', 'use only what is cached')
    .addHelpText('after', EXAMPLES)
    .action((folder: string) => run(folder, command.optsWithGlobals()));
}

async function run(folder: string, { markdown, json, excerpts, slices, source, offline }: Flags): Promise<void> {
  const { openReport } = await import('../../benchmark/rebuild-report.ts');
  const { kind, summary, write } = await runJob((job) =>
    openReport(folder, { excerpts, slices, source, offline, ...job }),
  );
  if (markdown) return printLine(toMarkdown(summary));
  const reports = await write();
  const closing = reports.map((path) => `Report: ${path}`);
  await printResult(
    { kind, reports, warnings: summary.warnings },
    (colours) => summaryText(summary, colours, closing),
    json,
  );
  for (const warning of summary.warnings) note('warning', warning);
}
