import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { toFileKeys } from '../../core/json.ts';
import { statOf } from '../../core/locations.ts';
import type { ScanOptions } from '../../scan/scan.ts';
import { showEvents } from '../display/progress.ts';
import { coloursFor, printLine, printResult } from '../display/terminal.ts';
import { EXIT, reportError } from '../exit.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';
import { addGuardFlags, type GuardFlags, guardFrom } from '../flags/guard.ts';
import { runJob } from '../jobs/job.ts';

interface Flags extends GlobalFlags, GuardFlags, Pick<ScanOptions, 'rows' | 'textColumn' | 'output'> {
  content?: boolean;
}

const EXAMPLES = `
Exits 0 if every input is allowed, and 1 if any is not.

Examples:
  browsesafe scan page.html notes.md mail.eml
  curl -s https://example.com | browsesafe scan --on-detect redact --content
  browsesafe scan saved-pages traffic.har --output findings
  browsesafe scan log.jsonl --text-column body --detector jev --prefilter builtin`;

export function define(command: Command): void {
  command
    .description('Check pages, mail, PDFs and logged traffic for prompt injections, and say how much of each was read.')
    .argument('[file...]', 'pages, text, mail, MHTML, PDF, HAR, tables or folders (default: stdin, also as -)')
    .option('--content', 'add what the agent may read')
    .option('--rows', 'check each row of a table, and not the file as one text')
    .option('--text-column <name>', 'the column of texts, which implies --rows (default: found by its name)', nonEmpty)
    .option('--output <dir>', 'a new folder for a report, every result, and the flagged texts to label', nonEmpty);
  addGuardFlags(command)
    .addHelpText('after', EXAMPLES)
    .action((files: string[]) => run(files, command.optsWithGlobals()));
}

/** With no report to finish, Ctrl-C ends the command at once, even while it waits for stdin. */
async function withEvents<T>(work: (job: JobOptions) => Promise<T>): Promise<T> {
  const { onEvent, stop } = showEvents();
  return work({ onEvent }).finally(stop);
}

/** Starting a thread takes longer than checking one page. */
function isOneDocument([file = '-', ...others]: string[], { rows, textColumn, output }: Flags): boolean {
  const holdsMany = statOf(file)?.isDirectory() || /\.(har|parquet|mbox)$/i.test(file);
  return others.length === 0 && !(rows || textColumn || output || holdsMany);
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { scan } = await import('../../scan/scan.ts');
  const { showVerdict } = await import('../display/verdict.ts');
  const { showScanSummary } = await import('../display/scan-summary.ts');
  const { view, rows, textColumn, output, concurrency } = flags;
  const forPerson = !flags.json && process.stdout.isTTY;
  let exit: number = EXIT.done;
  let anyUnshown = false;

  const onResult: ScanOptions['onResult'] = async ({ content, ...facts }, { text, refusal }) => {
    if (facts.action !== 'allow') exit = Math.max(exit, EXIT.answerIsNo);
    if (refusal) exit = Math.max(exit, reportError(refusal, false));
    if (refusal || output) return;
    const record = { ...facts, ...(flags.content && { content }) };
    const isNamed = !facts.row && !facts.entry && (files.length === 0 || files.includes(facts.source));
    if (!forPerson) await printLine(JSON.stringify(toFileKeys(record)));
    else if (isNamed || facts.reason !== 'clean')
      await printLine(showVerdict(record, text, coloursFor(process.stdout)));
    anyUnshown ||= forPerson && !isNamed;
  };

  const summary = await (output ? runJob : withEvents)(async (job) => {
    const context = { onEvent: job.onEvent, threads: isOneDocument(files, flags) ? 0 : undefined };
    const guard = await guardFrom(flags, context);
    try {
      if (files.length === 0 && process.stdin.isTTY) {
        throw new BrowseSafeError('bad_option', 'There is nothing to scan', {
          hint: 'Name a file, or pipe a page in.',
        });
      }
      const options = { guard, view, rows, textColumn, output, concurrency, onResult, ...job };
      return await scan(files.length > 0 ? files : '-', options);
    } finally {
      await guard.close();
    }
  });
  if (output || anyUnshown) {
    const { groups, ...figures } = summary;
    await printResult(
      toFileKeys({ output, ...figures }),
      (colours) => showScanSummary(summary, output, colours),
      flags.json,
    );
  }
  process.exitCode = exit;
}
