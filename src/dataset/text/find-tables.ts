import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { BrowseSafeError, hasCode } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { listOf, quote } from '../../core/wording.ts';
import { extensionOf, isTableName, type TableInput } from '../../tables/table-file.ts';
import { BENCHMARK_DATASET, datasetOf } from '../hub/settings.ts';
import { isShardName, LABELLED } from '../layout.ts';
import type { SourceOptions } from '../options.ts';
import type { Origin } from '../origin.ts';
import { byName } from '../shard-file.ts';
import { refuseTwoSources } from '../source.ts';

const SPLIT_NAME = /(?<![a-z])(train(?:ing)?|test(?:ing)?|validation|valid|val|dev|eval(?:uation)?)(?![a-z])/;
/** What Hugging Face's `datasets` saves beside the data, and what an operating system or a spreadsheet leaves there. */
const NOT_DATA = /^([.~]|dataset_(infos?|dict)\.json$|state\.json$)/;

/** The files of a source of labelled text. Each split is one table, in one or more shards. */
export interface FoundTables {
  /** The name is null where the files' names tell of no split. */
  splits: { name: string | null; inputs: TableInput[] }[];
  origin: Origin;
}

interface Candidate {
  /** Within the source. */
  name: string;
  input: TableInput;
}

/** The tables of a file, of a folder or of a dataset on the Hub. Undefined for a source of pairs, or one with no table. */
export async function findTables(options: SourceOptions, job: JobOptions): Promise<FoundTables | undefined> {
  const { source } = options;
  if (source === undefined) return datasetOf(options) === BENCHMARK_DATASET ? undefined : onHub(options, job);
  const root = expandHome(source);
  const found = source === 'sample' ? undefined : statOf(root);
  if (!found) return undefined;
  refuseTwoSources(options);
  const candidates = found.isDirectory() ? inFolder(root) : [{ name: basename(root), input: source }];
  return toTables(
    candidates,
    { sourceKind: 'local', sourceName: basename(resolve(root)), revision: null },
    found.isDirectory(),
  );
}

/** The folder's own files, and those of `data/` and of subfolders that are named for a split. */
function inFolder(root: string, within = ''): Candidate[] {
  let names: string[];
  try {
    names = readdirSync(join(root, within));
  } catch {
    return [];
  }
  return names.flatMap((own): Candidate[] => {
    const [name, path] = [join(within, own), join(root, within, own)];
    if (!statOf(path)?.isDirectory()) return isData(own) ? [{ name, input: path }] : [];
    const holdsData = own === 'data' || SPLIT_NAME.exec(own.toLowerCase())?.[0].length === own.length;
    return holdsData && ['', 'data'].includes(within) ? inFolder(root, name) : [];
  });
}

async function onHub(options: SourceOptions, job: JobOptions): Promise<FoundTables | undefined> {
  const { openHubFolder } = await import('../hub/hub-source.ts');
  for (const folder of ['data', '']) {
    const opened = await openHubFolder(options, folder, job).catch((error: unknown) => {
      if (!folder || !hasCode(error, 'source_not_found', 'not_cached')) throw error;
    });
    const candidates = opened?.files.filter(({ name }) => isData(name)).map((input) => ({ name: input.name, input }));
    if (opened && candidates?.length) return toTables(candidates, opened.origin, true);
  }
  return undefined;
}

function isData(name: string): boolean {
  return isTableName(name) && !NOT_DATA.test(name);
}

function toTables(all: Candidate[], origin: Omit<Origin, 'shardCount'>, hasSplits: boolean): FoundTables | undefined {
  if (all.length === 0 || all.some(({ name }) => isShardName(LABELLED, basename(name)))) return undefined;
  const splitOf = ({ name }: Candidate): string | null =>
    (hasSplits && SPLIT_NAME.exec(name.toLowerCase())?.[1]) || null;
  const named = all.filter(splitOf);
  const files = (named.length > 0 ? named : all).sort(byName);
  const splits = [...new Set(files.map(splitOf))].map((name) => {
    const own = files.filter((file) => splitOf(file) === name);
    if (new Set(own.map((file) => extensionOf(file.name))).size === 1)
      return { name, inputs: own.map(({ input }) => input) };
    const what = `${name ? `The split ${quote(name)}` : 'The source'} has files in several formats`;
    throw new BrowseSafeError(
      'bad_dataset',
      `${what}: ${listOf(
        own.map((file) => file.name),
        6,
      )}`,
      {
        hint: 'They may hold the same rows. Name one of them as the source.',
      },
    );
  });
  return { splits, origin: { ...origin, shardCount: files.length } };
}
