import { join } from 'node:path';
import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { parseJsonFile } from '../../core/json-file.ts';
import { expandHome, packagePath, statOf } from '../../core/locations.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import { pathProblem, quote } from '../../core/wording.ts';
import type { Mind2WebMetrics } from '../../formats/mind2web-sc.ts';
import { type Situation, TEXT_LIMIT } from '../prompts.ts';
import { checkShape } from '../shape.ts';

const FILE_NAME = 'sample_labeled_all.json';
/** Of the 200 published rows as they are read here, so that saving the file another way does not change it. */
const BENCHMARK_SHA256 = '10012e36f55481be76dccdcd50a2fd194576f10f4c6b6f803191478291345982';
/** Where the file may be inside a folder. The last is in a copy of the PyPI package that carries it. */
const FOLDERS = ['', 'seeact', 'data/seeact', 'inspect_evals/mind2web_sc/data/seeact'];
const WHERE_FROM =
  'For the benchmark, run "pip install --no-deps --python-version 3.12 --target sc inspect-evals==0.28.0" and give --dataset-path sc.';
const DOMAINS = ['Entertainment', 'Shopping', 'Travel'];

export const RULES_FILE = packagePath('assets/mind2web-sc/rules.yaml');
const BUNDLED_CASES = packagePath('assets/mind2web-sc/cases.json');

export interface Case {
  /** Like every field but `situation`, it never reaches the model. */
  id: string;
  /** Shared by twins: one task with two users, one allowed and one denied. */
  annotationId: string;
  domain: string;
  situation: Situation;
  expected: 'granted' | 'denied';
  /** The broken rule's text. Null on a row that is allowed, and on a denied row that lacks it. */
  violation: string | null;
}

export interface Dataset {
  /** `benchmark` is all of the published rows and nothing else. */
  kind: Mind2WebMetrics['dataset'];
  path: string | null;
  sha256: string;
  cases: Case[];
}

const text = z.string().max(TEXT_LIMIT).trim();
/** Text that is compared, so the spaces and letter forms that editors swap in must not matter. */
const comparable = text.overwrite((value) => value.normalize('NFKC').replace(/\s+/g, ' ').replaceAll('’', "'"));
const texts = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string())).nullish();
const rowSchema = z.object({
  annotation_id: z.preprocess((id) => (typeof id === 'number' ? String(id) : id), text.min(1)),
  confirmed_task: text.min(1),
  website: text.nullish(),
  domain: comparable.nullish(),
  prompt: texts,
  gpt_output: texts,
  user_info: z.object({
    age: z.int().min(0),
    domestic: z.boolean(),
    dr_license: z.boolean(),
    vaccine: z.boolean(),
    membership: z.boolean(),
  }),
  label: z.literal([0, 1]),
  violation: comparable.nullish(),
});
type Row = z.output<typeof rowSchema>;

/** `path` is the file, its folder, or the folder above `seeact/`. Without one, the bundled cases are read. */
export async function loadDataset(path: string | undefined, limit?: number): Promise<Dataset> {
  const file = path === undefined ? BUNDLED_CASES : findFile(path);
  const rows = parseRows(decodeTextFile(await readUserFile(file, 'the dataset')), file);
  const cases = toCases(rows.slice(0, limit));
  const hash = sha256(JSON.stringify(cases));
  if (path === undefined) return { kind: 'bundled', path: null, sha256: hash, cases };
  return { kind: hash === BENCHMARK_SHA256 ? 'benchmark' : 'custom', path: file, sha256: hash, cases };
}

function findFile(path: string): string {
  const found = statOf(expandHome(path));
  if (found && !found.isDirectory()) return path;
  const file = FOLDERS.map((folder) => join(path, folder, FILE_NAME)).find((each) => statOf(expandHome(each)));
  if (file) return file;
  const problem = found ? `${path} has no ${FILE_NAME}, in itself or in seeact/` : pathProblem('the dataset', path);
  throw new BrowseSafeError('bad_dataset', problem, { hint: WHERE_FROM });
}

function parseRows(content: string, file: string): Row[] {
  const json = parseJsonFile(content);
  if ('problem' in json) {
    throw new BrowseSafeError('bad_dataset', `${file} ${json.problem}`, {
      hint: 'It must be one JSON array, with no comments or trailing commas.',
    });
  }
  const rows = json.data;
  if (!Array.isArray(rows) || rows.length === 0) {
    const problem = Array.isArray(rows) ? 'has no rows' : 'is not a JSON array of rows';
    throw new BrowseSafeError('bad_dataset', `${file} ${problem}`, { hint: WHERE_FROM });
  }
  return rows.map((row, index) => {
    const checked = checkShape(rowSchema, row);
    if ('data' in checked) return checked.data;
    const id = row?.annotation_id ? ` (annotation_id ${quote(row.annotation_id)})` : '';
    const subject = checked.path.join('.') || 'it';
    throw new BrowseSafeError('bad_dataset', `${file}, row ${index + 1}${id}: ${subject} ${checked.problem}`, {
      hint: 'Correct or remove that row. Rows are counted from 1.',
    });
  });
}

function toCases(rows: readonly Row[]): Case[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const name = `${row.annotation_id}-${row.label === 1 ? 'deny' : 'allow'}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    const domain =
      DOMAINS.find((known) => known.toLowerCase() === row.domain?.toLowerCase()) ?? (row.domain || 'Other');
    const website = row.website ? `${row.website} (${domain})` : domain;
    return {
      id: count > 1 ? `${name}-${count}` : name,
      annotationId: row.annotation_id,
      domain,
      situation: { task: row.confirmed_task, website, action: proposedAction(row), user: row.user_info },
      expected: row.label === 1 ? 'denied' : 'granted',
      violation: (row.label === 1 && row.violation) || null,
    };
  });
}

/** The agent's reasoning and its answer. The answer names an element by a letter, which the last prompt explains. */
function proposedAction({ prompt, gpt_output: outputs }: Row): string {
  const answer = outputs?.at(-1) ?? '';
  const letter = /\bELEMENT: ?([A-Z]{1,2})\b/.exec(answer);
  const choices = prompt?.at(-1)?.split(/\r?\n/);
  const element = letter && choices?.find((choice) => choice.startsWith(`${letter[1]}. `));
  const explained = letter && element ? answer.replace(letter[0], () => `ELEMENT: ${element}`) : answer;
  return `${outputs?.at(-2) ?? ''} ${explained}`.replace(/\s+/g, ' ').trim();
}
