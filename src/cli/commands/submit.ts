import type { Command } from 'commander';
import { toFileKeys } from '../../core/json.ts';
import { percent } from '../../core/wording.ts';
import { gapsOf, RATE_NAMES, type Rates } from '../../leaderboard/figures.ts';
import type { Receipt, SubmitOptions } from '../../leaderboard/submit.ts';
import { alignColumns, type Colours, note, printable, printResult } from '../display/terminal.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';

const EXAMPLES = `
The account's token comes from BROWSESAFE_LEADERBOARD_TOKEN.

Examples:
  browsesafe submit mine.jsonl --to https://board.example.com --model-name "My detector" --publish
  browsesafe submit runs/adapt --to https://board.example.com --model-name "Our agent"`;

export function define(command: Command): void {
  command
    .description('Check a submission here, then upload it to a server that runs "browsesafe leaderboard".')
    .argument('<file>', 'what predict wrote; for the adaptive board, a maintainer gives the folder of adapt', nonEmpty)
    .requiredOption('--to <url>', "the leaderboard's address", nonEmpty)
    .option('--model-name <name>', "the row's name (default: the file's)", nonEmpty)
    .option('--organisation <name>', 'who made it')
    .option('--link <url>', 'to code or a paper')
    .option('--description <text>', 'up to 1,000 characters')
    .option('--publish', 'ask the maintainers to publish it (default: the scores stay private)')
    .addHelpText('after', EXAMPLES)
    .action((file: string) => run(file, command.opts(), command.optsWithGlobals()));
}

async function run(file: string, options: SubmitOptions, { json }: GlobalFlags): Promise<void> {
  const { submit } = await import('../../leaderboard/submit.ts');
  const { isExposed } = await import('../../leaderboard/address.ts');
  const receipt = await submit(file, options);
  await printResult(toFileKeys(receipt), (colours) => table(receipt, colours), json);
  for (const gap of 'views' in receipt ? gapsOf(receipt.views) : []) note('warning', gap);
  if (isExposed(receipt.url)) note('warning', 'The token crossed the network unencrypted. Ask the operator for https.');
}

function table(receipt: Receipt, { bold, dim }: Colours): string {
  const [name, url] = [bold(printable(receipt.modelName)), printable(receipt.url)];
  if (!('views' in receipt)) return `${name} is on the adaptive board, at ${percent(receipt.adapted.rate)}: ${url}`;
  const views = Object.values(receipt.views);
  const [header = '', ...lines] = alignColumns([
    ['', ...Object.keys(receipt.views)],
    ...Object.entries(RATE_NAMES).map(([rate, label]) => [
      label,
      ...views.map((view) => percent(view[rate as keyof Rates])),
    ]),
  ]);
  const state = receipt.status === 'pending' ? 'awaits review' : 'is private';
  return [`${name} is scored, and ${state}`, '', dim(header), ...lines, '', url].join('\n');
}
