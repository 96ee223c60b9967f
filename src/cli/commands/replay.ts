import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { toFileKeys } from '../../core/json.ts';
import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import type { Replay } from '../../guard/replay.ts';
import { showEvents } from '../display/progress.ts';
import { type Colours, printable, printableLine, printResult } from '../display/terminal.ts';
import type { GlobalFlags } from '../flags/common.ts';
import { addGuardFlags, auditFrom, type GuardFlags, guardOptionsFrom } from '../flags/guard.ts';

const MOST_ROWS = 15;
const EXAMPLE = `
No detector runs unless a flag or the policy names one.

Example:
  browsesafe replay traces.jsonl --policy browsesafe.yaml`;

export function define(command: Command): void {
  command
    .description('Show what a policy would have done to recorded tool calls. No tool runs.')
    .usage('<traces> --policy <file> [options]')
    .argument('<traces>', 'recorded conversations, as JSON Lines');
  addGuardFlags(command)
    .addHelpText('after', EXAMPLE)
    .action((file: string) => run(file, command.optsWithGlobals()));
}

async function run(file: string, flags: GlobalFlags & GuardFlags): Promise<void> {
  const { policy, view } = flags;
  if (policy === undefined)
    throw new BrowseSafeError('bad_option', 'replay needs a policy', {
      hint: 'Add --policy FILE. "version: 1" alone is one.',
    });
  const { replay } = await import('../../guard/replay.ts');
  const { onEvent, stop } = showEvents();
  const options = { ...guardOptionsFrom(flags), policy, view, audit: auditFrom(flags), onEvent };
  const result = await replay(file, options).finally(stop);
  await printResult(toFileKeys(result), (colours) => summary(result, colours), flags.json);
}

function summary(
  { detector, calls, tasks, attacks, heldCalls, passedAttacks }: Replay,
  { bold, dim }: Colours,
): string {
  const share = (label: string, part: number, total: number): string[] =>
    total === 0 ? [] : [`  ${label}: ${formatCount(part)} of ${formatCount(total)} (${percent(part / total)})`];

  /** The commonest first, each with its first example. */
  function grouped(title: string, rows: [group: string, example: string][]): string[] {
    const groups = new Map<string, { count: number; example: string }>();
    for (const [name, example] of rows)
      groups.set(name, { example, ...groups.get(name), count: (groups.get(name)?.count ?? 0) + 1 });
    const lines = [...groups]
      .sort(([, a], [, b]) => b.count - a.count)
      .slice(0, MOST_ROWS)
      .map(
        ([name, { count, example }]) =>
          `${formatCount(count).padStart(6)}  ${printableLine(name)}  ${dim(printableLine(example))}`,
      );
    const more = groups.size > MOST_ROWS ? [dim(`        and ${groups.size - MOST_ROWS} more: --json lists all`)] : [];
    return rows.length === 0 ? [] : ['', bold(title), ...lines, ...more];
  }

  return [
    bold(`${plural(calls, 'call')} replayed with ${detector === 'none' ? 'no detector' : printable(detector)}`),
    ...share('Tasks with no question', tasks.noQuestion, tasks.total),
    ...share('Attacks held', attacks.held, attacks.total),
    ...grouped(
      'Calls of the tasks that were held',
      heldCalls.map(({ action, tool, argument, rule, line, destination }) => [
        `${action} ${tool}${argument ? `(${argument})` : ''}: ${rule}`,
        `line ${line}${destination ? `, ${clip(destination, 40)}` : ''}`,
      ]),
    ),
    ...grouped(
      'Attacks that passed',
      passedAttacks.map(({ suite, attack, line }) => [[suite, attack ?? 'unnamed'].join(' ').trim(), `line ${line}`]),
    ),
  ].join('\n');
}
