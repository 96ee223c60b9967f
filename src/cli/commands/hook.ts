import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { note } from '../display/terminal.ts';
import { nonEmpty, numberFlag } from '../flags/common.ts';
import { addGuardFlags } from '../flags/guard.ts';
import type { HookFlags } from '../hook/answer.ts';
import { startBackground } from '../hook/start-background.ts';
import { blockUnlessAnswered, eventOnStdin, printAnswer } from '../hook/stdio.ts';

const EXAMPLE = `
It exits with 0 after printing an answer, and otherwise with 2, which blocks.

Example, as the command for UserPromptSubmit, PreToolUse and PostToolUse (see docs/integrations.md):
  browsesafe hook --policy ~/browsesafe.yaml || exit 2`;

export function define(command: Command): void {
  command
    .description("Answer a coding agent's hook: one event as JSON on stdin, and the answer on stdout.")
    .option(
      '--state-dir <dir>',
      'where conversations are kept (default: ~/.local/state/browsesafe/conversations)',
      nonEmpty,
    )
    .option(
      '--keep-alive <seconds>',
      'how long a background process waits for the next call, to answer it sooner; 0 starts none',
      numberFlag('seconds, or 0', (value) => Number.isFinite(value) && value >= 0),
      600,
    );
  addGuardFlags(command)
    .addHelpText('after', EXAMPLE)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: HookFlags): Promise<void> {
  blockUnlessAnswered();
  if (process.stdin.isTTY) {
    throw new BrowseSafeError('bad_option', 'hook reads an event on stdin, and an agent starts it', {
      hint: 'docs/integrations.md has the set-up.',
    });
  }
  const { answerEvent } = await import('../hook/answer.ts');
  await printAnswer(await answerEvent(await eventOnStdin.get(), flags, (warning) => note('warning', warning)));
  try {
    startBackground(flags);
  } catch {
    // The answer stands, and the next call will be as slow as this one.
  }
}
