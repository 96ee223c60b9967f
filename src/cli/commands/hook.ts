import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { note, printLine } from '../display/terminal.ts';
import { nonEmpty } from '../flags/common.ts';
import { addGuardFlags, auditFrom, type GuardFlags, guardOptionsFrom } from '../flags/guard.ts';

/** Agents go ahead after any other exit code, and after this one too if stderr is empty. */
const BLOCK = 2;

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
    );
  addGuardFlags(command)
    .addHelpText('after', EXAMPLE)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: GuardFlags & { stateDir?: string }): Promise<void> {
  let isAnswered = false;
  process.on('exit', () => {
    if (isAnswered) return;
    process.stderr.write('[browsesafe] The hook could not check this, so it is blocked.\n');
    process.exitCode = BLOCK;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(BLOCK));
  if (process.stdin.isTTY) {
    throw new BrowseSafeError('bad_option', 'hook reads an event on stdin, and an agent starts it', {
      hint: 'docs/integrations.md has the set-up.',
    });
  }
  const { answerHook } = await import('../../service/hook/answer-hook.ts');
  const { stateDir, view } = flags;
  const answer = await answerHook(await readInput(), {
    ...{ ...guardOptionsFrom(flags), audit: auditFrom(flags), stateDir, view },
    onEvent: (event) => event.type === 'warning' && note('warning', event.message),
  });
  await printLine(answer);
  isAnswered = true;
}

/** It stops just past the limit, which is enough for the event to be refused. */
async function readInput(): Promise<Buffer> {
  const { EVENT_LIMIT_MB } = await import('../../service/hook/events.ts');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > EVENT_LIMIT_MB * 2 ** 20) break;
  }
  return Buffer.concat(chunks);
}
