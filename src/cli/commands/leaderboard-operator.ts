import type { Command } from 'commander';
import { toFileKeys } from '../../core/json.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { formatCount } from '../../core/wording.ts';
import type { AccountSummary, Operator } from '../../leaderboard/operator.ts';
import { alignColumns, type Colours, note, printable, printResult } from '../display/terminal.ts';
import { nonEmpty } from '../flags/common.ts';

type Outcome = [result: object, text: (colours: Colours) => string];

function accountTable(accounts: readonly AccountSummary[], { dim }: Colours): string {
  const rows = accounts.map(({ name, maintainer, hasToken, submissions }) => [
    name,
    maintainer ? 'maintainer' : 'entrant',
    hasToken ? 'yes' : 'no',
    formatCount(submissions),
  ]);
  const [header = '', ...lines] = alignColumns([['Account', 'Role', 'Token', 'Submissions'], ...rows]);
  return [dim(header), ...lines].join('\n');
}

const changed = (account: AccountSummary): Outcome => [account, (colours) => accountTable([account], colours)];

/** The subcommands of `leaderboard`. They take its `--data`, and work whether or not the server is running. */
export function addOperatorCommands(leaderboard: Command): void {
  function add(
    name: string,
    [argument, example]: [argument?: string, example?: string],
    description: string,
    work: (operator: Operator, value: string, flags: { maintainer?: boolean }) => Outcome,
  ): Command {
    const command = leaderboard
      .command(name)
      .description(description)
      .usage([argument, '--data <dir> [options]'].join(' ').trim())
      .configureHelp({ showGlobalOptions: false })
      .addHelpText('after', `\nExample:\n  browsesafe leaderboard ${[name, example].join(' ').trim()} --data board`);
    if (argument) command.argument(argument, '', nonEmpty);
    return command.action(async () => {
      const { operate } = await import('../../leaderboard/operator.ts');
      const { data, json } = command.optsWithGlobals();
      const isNew = !statOf(expandHome(data));
      const [result, text] = work(operate(data), command.args[0] as string, command.opts());
      if (isNew) note('warning', `${data} did not exist, so it is a new leaderboard. Give the server the same --data.`);
      await printResult(toFileKeys(result), text, json);
    });
  }
  const account: [string, string] = ['<account>', 'ada'];

  add('issue-token', account, "make an account, or replace an account's token", (operator, name, flags) => {
    const issued = operator.issueToken(name, flags);
    return [
      issued,
      (colours) => `${accountTable([issued], colours)}\n\nIts token, shown only now: ${colours.bold(issued.token)}`,
    ];
  }).option('--maintainer', 'let it review requests and fill the adaptive board');
  add('revoke', account, "end an account's token and sessions", (operator, name) => changed(operator.revoke(name)));
  add('promote', ['<account>', 'hf:ada'], 'make an account a maintainer', (operator, name) =>
    changed(operator.setMaintainer(name, true)),
  );
  add('demote', account, 'make a maintainer an entrant', (operator, name) =>
    changed(operator.setMaintainer(name, false)),
  );
  add('accounts', [], 'list the accounts', (operator) => {
    const accounts = operator.accounts();
    return [{ accounts }, (colours) => accountTable(accounts, colours)];
  });
  add('backup', ['<file>', 'monday.db'], 'copy the database to a new file, even while serving', (operator, file) => {
    operator.backup(file);
    return [
      { backup: file },
      () => `Wrote ${printable(file)}. To restore it, put it in an empty folder as leaderboard.db.`,
    ];
  });
}
