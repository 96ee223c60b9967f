import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { toFileKeys } from '../../core/json.ts';
import type { Verdict } from '../../guard/verdict.ts';
import { showEvents } from '../display/progress.ts';
import { coloursFor, note, printLine } from '../display/terminal.ts';
import { EXIT, reportError } from '../exit.ts';
import type { GlobalFlags } from '../flags/common.ts';
import { addGuardFlags, type GuardFlags, guardFrom } from '../flags/guard.ts';

interface Flags extends GlobalFlags, GuardFlags {
  content?: boolean;
}

const EXAMPLES = `
Exits 0 if every input is allowed, and 1 if any is not.

Examples:
  browsesafe scan page.html notes.md
  curl -s https://example.com | browsesafe scan --on-detect redact --content
  browsesafe scan saved/*.html --detector jev --prefilter builtin`;

export function define(command: Command): void {
  command
    .description('Check whole pages for prompt injections, and say how much of each was read.')
    .argument('[file...]', 'HTML, Markdown, an accessibility tree or plain text (default: stdin, also as -)')
    .option('--content', 'add what the agent may read');
  addGuardFlags(command)
    .addHelpText('after', EXAMPLES)
    .action((files: string[]) => run(files, command.optsWithGlobals()));
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { checkInputs, readInput } = await import('./scan-input.ts');
  const { showVerdict } = await import('../display/verdict.ts');
  const { onEvent, stop } = showEvents();
  const guard = await guardFrom(flags, { onEvent }).catch((error: unknown) => {
    stop();
    throw error;
  });
  let exit: number = EXIT.done;
  try {
    const sources = checkInputs(files);
    await guard.ready();
    stop();
    for (const source of sources) {
      const input = await readInput(source, flags.view).catch((error: unknown) => {
        exit = reportError(error, false);
      });
      if (!input) continue;
      if (input.warning) note('warning', input.warning);
      const verdict = await guard.check(input.text, { view: input.view });
      const { content, ...facts } = verdict;
      const record = { source, view: input.view, ...facts, ...(flags.content && { content }) };
      const forPerson = !flags.json && process.stdout.isTTY;
      await printLine(
        forPerson ? showVerdict(record, input.text, coloursFor(process.stdout)) : JSON.stringify(toFileKeys(record)),
      );
      if (verdict.action !== 'allow') exit = Math.max(exit, EXIT.answerIsNo);
      stopIfHopeless(verdict);
    }
  } finally {
    stop();
    await guard.close();
  }
  process.exitCode = exit;
}

/** After a rejected key, every other input would fail the same way. */
function stopIfHopeless({ error }: Verdict): void {
  if (error?.category !== 'configuration') return;
  throw new BrowseSafeError('check_failed', error.message, { hint: 'Correct that, and scan again.' });
}
