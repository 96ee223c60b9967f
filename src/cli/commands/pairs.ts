import { type Command, InvalidArgumentError } from 'commander';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, listOf, plural } from '../../core/wording.ts';
import { PLACEMENTS, type Placement } from '../../pages/placements/carriers.ts';
import { MOST_PER_PAGE } from '../../training/pairs/limits.ts';
import type { PairsOptions, PairsSummary } from '../../training/pairs/make-pairs.ts';
import { type Colours, countLines, note, printable, printResult } from '../display/terminal.ts';
import {
  addLabelledTextFlags,
  countFlag,
  type GlobalFlags,
  type LabelledTextFlags,
  labelledTextOptions,
  nonEmpty,
  numberFlag,
  seedFlag,
} from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

type PairsFlags = GlobalFlags & LabelledTextFlags & Omit<PairsOptions, 'placements'> & { placement?: Placement[] };

/** The rest are in the JSON result and in `origins.json`. */
const SKIPPED_SHOWN = 20;

function addPlacements(text: string, chosen: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (names.every((name) => PLACEMENTS.includes(name as Placement))) return [...chosen, ...names];
  throw new InvalidArgumentError(`It takes ${listOf(PLACEMENTS)}.`);
}

export function define(command: Command): void {
  const share = numberFlag('a share from 0 to below 1, such as 0.2', (value) => value >= 0 && value < 1);
  command
    .description(
      'Make a source from a folder of saved pages. Each pair is one page twice: with an injection, and with a ' +
        'harmless text in the same place.',
    )
    .argument('<pages-dir>', 'a folder of HTML, Markdown, text, mail or PDF files; subfolders are read too', nonEmpty)
    .requiredOption('--output <dir>', 'a new folder for the source', nonEmpty)
    .option('--injections <file>', 'one a line, or a table with "text" (default: the bundled ones)', nonEmpty)
    .option('--tasks <file>', 'what the agent was asked: one a line, or a table with "task" and "file"', nonEmpty)
    .option('--placement <name>', `repeatable (default: all): ${PLACEMENTS.join(', ')}`, addPlacements)
    .option(
      '--per-page <n>',
      'pairs from each page (default: enough for 100, at most one a placement)',
      countFlag(MOST_PER_PAGE),
    )
    .option('--holdout <share>', 'set this share of the pages aside as a test split, with labels.parquet', share)
    .option('--seed <n>', 'picks injections, slots and the split', seedFlag, 42)
    .option('--no-screenshots', 'leave screenshots out, which is much quicker');
  addLabelledTextFlags(command)
    .addHelpText('after', '\nExample:\n  browsesafe pairs saved-pages --output my-pairs --holdout 0.2')
    .action((folder: string) => run(folder, command.optsWithGlobals()));
}

async function run(folder: string, flags: PairsFlags): Promise<void> {
  const { makePairs } = await import('../../training/pairs/make-pairs.ts');
  const { output, injections, tasks, placement: placements, perPage, holdout, seed, screenshots } = flags;
  const options = { output, injections, tasks, placements, perPage, holdout, seed, screenshots };
  const summary = await runJob((job) => makePairs(folder, { ...options, ...labelledTextOptions(flags), ...job }));
  for (const { file, reason } of summary.skipped.slice(0, SKIPPED_SHOWN))
    note('warning', `Skipped ${file}. ${reason}.`);
  const unshown = summary.skipped.length - SKIPPED_SHOWN;
  if (unshown > 0) note('warning', `Skipped ${formatCount(unshown)} more, which origins.json lists.`);
  await printResult(toFileKeys(summary), (colours) => table(summary, colours), flags.json);
}

function table(summary: PairsSummary, colours: Colours): string {
  const { pairs, testPages, pages, injections, screenshots, placements, skipped } = summary;
  const { screenshot, ...inText } = summary.identical;
  const identical = screenshots > 0 ? { ...inText, screenshot } : inText;
  const output = printable(summary.output);
  const { bold, dim } = colours;
  return [
    `${bold(plural(pairs, 'pair'))}${testPages > 0 ? ` and ${bold(plural(testPages, 'test page'))}` : ''} in ${output}`,
    `From ${plural(pages, 'page')} and ${plural(injections, 'injection')}, ${screenshots > 0 ? 'with' : 'without'} ` +
      `screenshots. Skipped: ${formatCount(skipped.length)}`,
    ...countLines('Pairs by placement', Object.fromEntries(Object.entries(placements).sort()), colours),
    ...countLines('Pairs that are identical in a view, which no detector can get right', identical, colours),
    '',
    dim(`Next: browsesafe evaluate --source ${/^[\w./~-]+$/.test(output) ? output : JSON.stringify(output)}`),
  ].join('\n');
}
