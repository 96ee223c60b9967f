import type { Command } from 'commander';
import { toFileKeys } from '../../core/json.ts';
import { plural } from '../../core/wording.ts';
import { DEFAULT_PORT, DEFAULT_RULES, RULE_LIMITS } from '../../leaderboard/rules.ts';
import type { LeaderboardOptions } from '../../leaderboard/server.ts';
import { note, printable, printNote, printResult } from '../display/terminal.ts';
import { countFlag, type GlobalFlags, nonEmpty, numberFlag } from '../flags/common.ts';
import { addOperatorCommands } from './leaderboard-operator.ts';

const EXAMPLES = `
Sign-in with Hugging Face is on when OAUTH_CLIENT_ID and OAUTH_CLIENT_SECRET are set.

Examples:
  browsesafe leaderboard issue-token ada --maintainer --data board
  browsesafe leaderboard --labels labels.parquet --data board
  browsesafe leaderboard --labels labels.parquet --data board --url https://board.example.com --trust-proxy`;

const upTo = (most: number) => (value: number) => value >= 0 && value <= most;

export function define(command: Command): void {
  const { quotaDays, minAccountDays, top, minF1, maxUploadMb } = DEFAULT_RULES;
  const days = numberFlag(`days, from 0 to ${RULE_LIMITS.days}`, upTo(RULE_LIMITS.days));
  const port = numberFlag('a port, or 0 for a free one', (value) => Number.isInteger(value) && upTo(65_535)(value));
  command
    .description('Serve a leaderboard. Entrants upload predictions and get totals back; the labels stay here.')
    .option('--labels <file>', 'id, injected and test_version of each page, as Parquet, CSV or JSON Lines', nonEmpty)
    .requiredOption('--data <dir>', 'the folder of the database, made if need be', nonEmpty)
    .option('--title <text>', 'the heading of the boards', nonEmpty)
    .optionsGroup('Network:')
    .option('--port <n>', 'the port; 0 for a free one', port, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1, this machine alone)', nonEmpty)
    .option('--url <origin>', 'the address that visitors use, behind a proxy', nonEmpty)
    .option('--trust-proxy', "take a visitor's address from the proxy's X-Forwarded-For")
    .optionsGroup('Rules:')
    .option('--quota-days <n>', "days between an account's scored submissions", days, quotaDays)
    .option('--min-account-days <n>', 'the least age of a Hugging Face account', days, minAccountDays)
    .option('--top <n>', 'community rows that a board shows at first', countFlag(RULE_LIMITS.top), top)
    .option('--min-f1 <f1>', 'rows below it are hidden at first', numberFlag('an F1 from 0 to 1', upTo(1)), minF1)
    .option('--max-upload-mb <n>', 'the largest upload', countFlag(RULE_LIMITS.maxUploadMb), maxUploadMb)
    .addHelpText('after', EXAMPLES)
    .action(() => {
      if (command.args.length > 0) command.error(`error: unknown command '${command.args[0]}'`);
      if (!command.opts().labels) command.error("error: required option '--labels <file>' not specified");
      return run(command.opts(), command.optsWithGlobals());
    });
  addOperatorCommands(command);
  // Set last, so that the subcommands do not inherit it.
  command.allowExcessArguments();
}

async function run(options: LeaderboardOptions, { json }: GlobalFlags): Promise<void> {
  const { startLeaderboard } = await import('../../leaderboard/server.ts');
  const log = (line: string): void => printNote(`${new Date().toISOString()} ${line}\n`);
  // A second signal changes nothing, since stopping has a time limit of its own.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const { close, warnings, ...started } = await startLeaderboard({ ...options, log });
  try {
    const { url, test, redirectUrl } = started;
    const lines = [
      `  ${plural(test.pages, 'test page')}${test.version ? `, version ${printable(test.version)}` : ''}`,
      `  Sign-in by token${redirectUrl ? `, and by Hugging Face with the redirect URL ${redirectUrl}` : ''}`,
    ];
    await printResult(toFileKeys(started), ({ bold }) => [`Leaderboard at ${bold(url)}`, ...lines].join('\n'), json);
    for (const warning of warnings) note('warning', warning);
    await stopped;
  } finally {
    await close();
  }
}
