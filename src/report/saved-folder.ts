import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { VIEWS } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { parseStoredJson } from '../core/json-file.ts';
import { expandHome, statOf } from '../core/locations.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { listOf, pathProblem, plural, quote } from '../core/wording.ts';
import { toTableFile } from '../tables/table-file.ts';
import { lineBatches } from '../tables/text-chunks.ts';

const KINDS = ['evaluate', 'mind2web-sc', 'adapt'] as const;
/** An evaluation of labelled text has format 2. */
const NEWEST_FORMATS = { evaluate: 2, 'mind2web-sc': 1, adapt: 1 };
const RUN_FILES = ['manifest.json', 'metrics.json', 'predictions.jsonl', 'report.html', 'run.json'];
const RESUME = 'Run the command that made it again, with --resume';

/** A finished run, or one view of it. */
export interface SavedFolder {
  path: string;
  /** The command that wrote it. */
  kind: (typeof KINDS)[number];
}

const headSchema = z.object({
  schemaVersion: z.coerce.string().default('1'),
  formatVersion: z.number().default(1),
  campaignId: z.unknown().optional(),
  kind: z.string().default('evaluate'),
  views: z.unknown().optional(),
});

const has = (folder: string, name: string): boolean => statOf(join(folder, name)) !== undefined;

/** The finished run at `given`: the folder itself, or its subfolder for each view. */
export async function findSavedRun(given: string): Promise<SavedFolder[]> {
  const path = toFolder(expandHome(given));
  if (has(path, 'manifest.json')) return [await identify(path)];
  const { data: run } = z
    .object({ identity: z.object({ views: z.array(z.enum(VIEWS)) }) })
    .safeParse(has(path, 'run.json') && tryParseJson(await readText(path, 'run.json')));
  const views = run?.identity.views ?? VIEWS.filter((view) => has(join(path, view), 'manifest.json'));
  const folders = views.map((view) => join(path, view));
  if (folders.length > 0 && folders.every((folder) => has(folder, 'manifest.json')))
    return Promise.all(folders.map(identify));
  if (RUN_FILES.some((name) => has(path, name))) throw await missing(path, 'manifest.json');
  const inside = readdirSync(path).filter((name) => RUN_FILES.some((file) => has(join(path, name), file)));
  throw new BrowseSafeError('file_unreadable', `${path} holds no run`, {
    hint:
      inside.length > 0
        ? `Name one of the runs inside it: ${listOf(
            inside.map((name) => join(path, name)),
            5,
          )}.`
        : 'Name the folder that was given to --output.',
  });
}

/** Completing a path in a shell easily ends on one of the run's files. */
function toFolder(path: string): string {
  const found = statOf(path);
  if (found?.isDirectory()) return path;
  if (found && RUN_FILES.includes(basename(path))) return dirname(path);
  throw new BrowseSafeError(
    'file_unreadable',
    found ? `${path} is not a run's folder` : pathProblem('the folder', path),
    {
      hint: 'Name the folder that was given to --output.',
    },
  );
}

async function identify(path: string): Promise<SavedFolder> {
  const {
    schemaVersion,
    formatVersion,
    kind: named,
    views,
    campaignId,
  } = await readJson(path, 'manifest.json', headSchema);
  if (campaignId) {
    throw new BrowseSafeError('file_unreadable', `${path} is a single campaign, and a report is on a whole run`, {
      hint: 'Name the --output of adapt, which holds campaigns/.',
    });
  }
  const kind = KINDS.find((known) => known === named);
  if (!kind || schemaVersion !== '1' || formatVersion > NEWEST_FORMATS[kind]) {
    const version =
      schemaVersion !== '1' ? `schema_version ${quote(schemaVersion)}` : `format_version ${formatVersion}`;
    const what = kind ? version : `kind ${quote(named)}`;
    throw new BrowseSafeError('run_damaged', `${join(path, 'manifest.json')} has ${what}, which is unknown here`, {
      hint: 'Upgrade browsesafe-ts to read it.',
    });
  }
  if (kind === 'evaluate' && views) {
    throw new BrowseSafeError('file_unreadable', `${path} is a run of predict, which has no labels to report on`, {
      hint: 'Grade its submission with "browsesafe score FILE --labels LABELS".',
    });
  }
  return { path, kind };
}

/** With several views, the journal is in the folder above. */
function journalFolder(folder: string): string | undefined {
  const isView = VIEWS.some((view) => view === basename(folder));
  return [folder, ...(isView ? [dirname(folder)] : [])].find((each) => has(each, 'journal.jsonl'));
}

export function damaged(folder: string, message: string): BrowseSafeError {
  return new BrowseSafeError('run_damaged', message, {
    hint: journalFolder(folder)
      ? `${RESUME}: it writes the files afresh from the journal, and repeats no call.`
      : 'Restore the folder from a copy, or make the run again.',
  });
}

async function missing(folder: string, name: string): Promise<BrowseSafeError> {
  const journal = journalFolder(folder);
  if (!journal || has(folder, 'metrics.json')) return damaged(folder, `${folder} has no ${name}`);
  const lines = (await readText(journal, 'journal.jsonl')).split('\n').length - 1;
  return new BrowseSafeError(
    'run_damaged',
    `${folder} holds an unfinished run, with ${plural(lines, 'line')} in its journal`,
    {
      hint: `Wait if it is still going. Otherwise: ${RESUME.toLowerCase()}.`,
    },
  );
}

async function readText(folder: string, name: string): Promise<string> {
  if (!has(folder, name)) throw await missing(folder, name);
  return decodeTextFile(await readUserFile(join(folder, name), "a run's file"));
}

function parse<T>(text: string, schema: z.ZodType<T>, folder: string, place: string): T {
  const parsed = parseStoredJson(text, schema);
  if ('problem' in parsed) throw damaged(folder, `${place} ${parsed.problem}`);
  return parsed.data;
}

/** The schema sees camelCase keys. */
export async function readJson<T>(folder: string, name: string, schema: z.ZodType<T>): Promise<T> {
  return parse(await readText(folder, name), schema, folder, join(folder, name));
}

/** Streamed, since a run on a million rows has more text than a string can hold. */
export async function readJsonLines<T>(folder: string, name: string, schema: z.ZodType<T>): Promise<T[]> {
  if (!has(folder, name)) throw await missing(folder, name);
  const [path, rows] = [join(folder, name), [] as T[]];
  let number = 0;
  for await (const lines of lineBatches(await toTableFile(path, "a run's file"))) {
    for (const line of lines) {
      number++;
      if (line.trim()) rows.push(parse(line, schema, folder, `Line ${number} of ${path}`));
    }
  }
  return rows;
}
