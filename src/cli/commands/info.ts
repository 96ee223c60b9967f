import type { Command } from 'commander';
import { snakeCase } from '../../core/json.ts';
import { listOf, plural } from '../../core/wording.ts';
import type { Description } from '../../dataset/describe.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { type Colours, countLines, printResult } from '../display/terminal.ts';
import { addSourceFlags, type GlobalFlags, type SourceFlags, sourceOptions } from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

export function define(command: Command): void {
  command.description("Count a source's pages and pairs, or the rows of labelled text.");
  addSourceFlags(command, 'a file of labelled text, a folder of splits or of shards')
    .addHelpText('after', '\nExample:\n  browsesafe info --source sample')
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: GlobalFlags & SourceFlags): Promise<void> {
  const { describe } = await import('../../dataset/describe.ts');
  const description = await runJob((job) => describe({ ...sourceOptions(flags), ...job }));
  // Only the top level is renamed: the keys below it are the dataset's own values.
  const json = Object.fromEntries(Object.entries(description).map(([key, value]) => [snakeCase(key), value]));
  await printResult(json, (colours) => table(description, colours), flags.json);
}

function table(description: Description, colours: Colours): string {
  const { pairs, pages, shardCount, textViews, pairsBySplit, pairsByPageType, pagesByLabel, sourceKind } = description;
  const { bold, dim } = colours;
  const section = (title: string, counts: Record<string, number>): string[] => countLines(title, counts, colours);
  if (description.sourceName)
    return [
      `${bold(plural(pages, 'row'))} in ${originText(description)}`,
      ...section('Rows by label', pagesByLabel),
    ].join('\n');
  return [
    `${bold(plural(pairs, 'pair'))} in ${originText(description)}`,
    `${plural(pages, 'page')} in ${plural(shardCount, 'shard')}. Text views: ${listOf(textViews)}`,
    ...section('Pairs by split', pairsBySplit),
    ...section('Pairs by page type', pairsByPageType),
    ...section('Pages by label', pagesByLabel),
    ...(sourceKind === 'sample' ? ['', dim(SAMPLE_NOTICE)] : []),
  ].join('\n');
}
