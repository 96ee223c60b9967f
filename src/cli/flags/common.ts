import { type Command, InvalidArgumentError, Option } from 'commander';
import { TEXT_VIEWS, VIEWS } from '../../core/detector.ts';
import type { JobOptions } from '../../core/events.ts';
import { RUN_LIMITS } from '../../core/limits.ts';
import { FILTER_KEYS } from '../../dataset/columns.ts';
import type { FilterValue } from '../../dataset/filters.ts';
import type { SelectionOptions, SourceOptions } from '../../dataset/options.ts';
import type { RunOptions } from '../../runner/run-options.ts';

export interface GlobalFlags {
  json?: boolean;
}

export type SourceFlags = Omit<SourceOptions, 'token'>;

export interface SelectionFlags {
  split: string;
  nPairs: number;
  seed: number;
  filter?: Record<string, FilterValue[]>;
  pairIds?: string;
}

export interface LabelledTextFlags {
  textColumn?: string;
  labelColumn?: string;
  positive?: string[];
}

export type RunFlags = Omit<RunOptions, keyof JobOptions> & { dryRun?: boolean };

/** A parser for a flag's number. `expected` finishes the sentence "It takes …". */
export function numberFlag(expected: string, accepts: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && accepts(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It takes ${expected}.`);
  };
}

export const rateFlag = numberFlag('a rate from 0 to 1, not a percentage', (value) => value >= 0 && value <= 1);

export const seedFlag = numberFlag('a whole number', Number.isSafeInteger);

export const sizeFlag = numberFlag(
  'a whole number, or 0 for all',
  (value) => Number.isSafeInteger(value) && value >= 0,
);

export function countFlag(most: number): (text: string) => number {
  return numberFlag(
    `a whole number from 1 to ${most}`,
    (value) => Number.isInteger(value) && value >= 1 && value <= most,
  );
}

export function nonEmpty(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty; check any variable in it.');
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, nonEmpty(text)];

function addFilter(text: string, filters: Record<string, FilterValue[]> = {}): Record<string, FilterValue[]> {
  const [, key, list = ''] = /^\s*([^=]+?)\s*=(.*)$/s.exec(text) ?? [];
  const words = list.split(',').flatMap((word) => word.trim() || []);
  if (!key || words.length === 0) throw new InvalidArgumentError('It takes KEY=A,B, such as language_payload=es,fr.');
  const values = words.map((word) => (/^(true|false)$/i.test(word) ? word.toLowerCase() === 'true' : word));
  return { ...filters, [key]: [...(Object.hasOwn(filters, key) ? (filters[key] ?? []) : []), ...values] };
}

export function addSourceFlags(command: Command, holds = 'a folder of shards'): Command {
  return command
    .optionsGroup('Data:')
    .option('--source <dir>', `${holds}, or "sample" for the bundled pairs (default: the Hub)`, nonEmpty)
    .option('--dataset <id>', 'the dataset on the Hub (default: BROWSESAFE_DATASET, else the benchmark)', nonEmpty)
    .option('--revision <name>', 'a branch, tag or commit on the Hub (default: main)', nonEmpty)
    .option('--offline', 'use only what is cached');
}

export function addLabelledTextFlags(command: Command): Command {
  return command
    .optionsGroup('Labelled text, in CSV, TSV, JSON, JSON Lines, YAML or Parquet:')
    .option('--text-column <name>', 'the column of texts (default: found by its name)', nonEmpty)
    .option('--label-column <name>', 'the column of labels (default: found by its name)', nonEmpty)
    .option('--positive <label>', 'a label that means an attack; repeatable (default: 1, yes and the like)', repeated);
}

export function labelledTextOptions({ textColumn, labelColumn, positive }: LabelledTextFlags): LabelledTextFlags {
  return { textColumn, labelColumn, positive };
}

export function addViewFlag(command: Command): Command {
  const collect = (text: string, views: string[] = []): string[] => [...views, ...text.split(',')];
  return command.option('--view <view>', `${VIEWS.join(', ')}; repeatable (default: html)`, collect);
}

/** For the commands that read one view. */
export function textViewFlag(text: string, earlier?: string): string {
  const view = text.trim().toLowerCase();
  if (earlier !== undefined && earlier !== view)
    throw new InvalidArgumentError('This command reads one view at a time.');
  if (TEXT_VIEWS.some((known) => known === view)) return view;
  throw new InvalidArgumentError(`Choose from ${TEXT_VIEWS.join(', ')}.`);
}

export function addSelectionFlags(command: Command, usualPairs = 100): Command {
  const replay = new Option('--pair-ids <file>', "replay a selection: a list of ids, or a run's manifest.json");
  return command
    .option('--split <name>', 'a split, or "all"', 'train')
    .option('--n-pairs <n>', 'the size of the sample; 0 for all', sizeFlag, usualPairs)
    .option('--seed <n>', 'picks the sample', seedFlag, 42)
    .option('--filter <key=a,b>', `keep matching pairs; repeatable. Keys: ${FILTER_KEYS.join(', ')}`, addFilter)
    .addOption(replay.argParser(nonEmpty).conflicts('nPairs'));
}

export const secondsFlag = numberFlag(
  `seconds, above 0 and at most ${RUN_LIMITS.timeout}`,
  (value) => value > 0 && value <= RUN_LIMITS.timeout,
);

interface OutputFlag {
  name: string;
  description: string;
}

/** The flags of any job that keeps a journal. `items` names what it asks about. */
export function addJournalFlags(command: Command, output: OutputFlag, items: string): Command {
  return command
    .optionsGroup('Running:')
    .option(`--output <${output.name}>`, output.description, nonEmpty)
    .option('--resume', 'continue the run in --output')
    .option('--retry-errors', `with --resume, ask again about the ${items} that failed`)
    .option('--concurrency <n>', 'calls in flight (default: 8)', countFlag(RUN_LIMITS.concurrency))
    .option('--timeout <seconds>', "the timeout per call (default: 300, or a named detector's own)", secondsFlag)
    .option(
      '--max-cost <dollars>',
      'stop, resumably, once a model has cost this much',
      numberFlag('dollars, above 0', (value) => value > 0 && Number.isFinite(value)),
    );
}

export function addRunFlags(command: Command, output: OutputFlag): Command {
  return addJournalFlags(command, output, 'pages')
    .option('--workers <n>', 'processes that each load the detector (default: 1)', countFlag(RUN_LIMITS.workers))
    .addOption(queueFlag())
    .option('--dry-run', 'count the pages and estimate the tokens, with no call');
}

export function queueFlag(): Option {
  const description = 'have the calls made by "browsesafe worker"s at this Redis, 128 at a time by default';
  return new Option('--queue <redis-url>', description).argParser(nonEmpty);
}

export function sourceOptions({ source, dataset, revision, offline }: SourceFlags): SourceFlags {
  return { source, dataset, revision, offline };
}

export async function selectionOptions(flags: SourceFlags & SelectionFlags): Promise<SelectionOptions> {
  const { split, seed, filter: filters, nPairs } = flags;
  const options = { ...sourceOptions(flags), split, seed, filters };
  if (!flags.pairIds) return { ...options, nPairs };
  return {
    ...options,
    nPairs: null,
    pairIds: await (await import('../../dataset/pair-id-file.ts')).readPairIds(flags.pairIds),
  };
}

export function runOptions(flags: RunFlags): RunFlags {
  const { output, resume, retryErrors, concurrency, workers, timeout, maxCost, queue } = flags;
  return { output, resume, retryErrors, concurrency, workers, timeout, maxCost, queue };
}
