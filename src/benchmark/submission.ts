import { z } from 'zod';
import { VIEWS, type View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { writeWhole } from '../core/files.ts';
import { tryParseJson } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { formatCount, listOf, quote } from '../core/wording.ts';
import { checkOutputFile } from '../runner/run-folder.ts';

const PROBLEMS_SHOWN = 5;
/** A file with this many is no submission, and reading on would only cost time. */
const MOST_PROBLEMS = 100;
/** In UTF-16 units. A real line has under 200. */
const LINE_LIMIT = 2000;
const TOO_LONG = Symbol('a line over the limit');

/** A line of a leaderboard submission. */
export interface SubmissionRecord {
  id: string;
  view: View;
  /** Null abstains. */
  injected: boolean | null;
  score?: number | null;
}

const recordSchema = z.strictObject(
  {
    id: z.string('has no "id" that is a string').min(1, 'has an empty "id"'),
    view: z.enum(VIEWS, {
      error: ({ input }) => (input === undefined ? 'has no "view"' : `has the unknown view ${quote(input)}`),
    }),
    injected: z.boolean('has no "injected" that is true, false or null').nullable(),
    score: z.number({ error: 'has a "score" that is not a number from 0 to 1' }).min(0).max(1).nullish(),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has the unknown key ${listOf(issue.keys.map(quote), 3)}`
        : 'is not a JSON object',
  },
);

/** Applies the leaderboard's rules to values, each with its place. Without `knownIds`, ids are checked only for repeats. */
export function checkRecords(
  values: Iterable<[where: string, value: unknown]>,
  name: string,
  knownIds?: ReadonlySet<string>,
): SubmissionRecord[] {
  const firstLines = new Map<string, string>();
  const records: SubmissionRecord[] = [];
  const problems: string[] = [];
  for (const [line, value] of values) {
    if (problems.length === MOST_PROBLEMS) break;
    const { data: record, error } = recordSchema.safeParse(value);
    const key = `${record?.view}/${record?.id}`;
    if (value === TOO_LONG) problems.push(`${line} is over the limit of ${formatCount(LINE_LIMIT)} characters`);
    else if (!record) problems.push(`${line} ${error.issues[0]?.message}`);
    else if (knownIds && !knownIds.has(record.id)) problems.push(`${line} has the unknown id ${quote(record.id)}`);
    else if (firstLines.has(key)) problems.push(`${line} repeats the id and view of ${firstLines.get(key)}`);
    else {
      firstLines.set(key, line);
      records.push(record);
    }
  }
  if (problems.length === 0 && records.length > 0) return records;
  const found = listOf(problems, PROBLEMS_SHOWN) + (problems.length === MOST_PROBLEMS ? ' at least' : '');
  throw new BrowseSafeError(
    'bad_submission',
    `${name} is refused: ${problems.length > 0 ? found : 'it has no records'}`,
    {
      hint: `Each line is {"id", "view", "injected"} with an optional "score", once for each test page and view (${VIEWS.join(', ')}).`,
    },
  );
}

/** Blank lines are passed over, but counted. */
function* valuesOf(text: string): Generator<[where: string, value: unknown]> {
  for (let [line, start] = [1, 0]; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const content = text.slice(start, end).trim();
    if (content) yield [`line ${line}`, content.length > LINE_LIMIT ? TOO_LONG : tryParseJson(content)];
    start = end;
  }
}

/** `text` has `\n` for every line ending. */
export function parseSubmission(text: string, name: string, knownIds?: ReadonlySet<string>): SubmissionRecord[] {
  return checkRecords(valuesOf(text), name, knownIds);
}

export function submissionText(records: readonly SubmissionRecord[]): string {
  return records
    .map(({ id, view, injected, score }) => `${JSON.stringify({ id, view, injected, score: score ?? undefined })}\n`)
    .join('');
}

/**
 * Writes a submission to a new file, provided that the leaderboard would accept its form.
 *
 * @example
 * await writePredictions('mine.jsonl', await predictTest(pages, 'builtin'));
 */
export async function writePredictions(path: string, records: Iterable<SubmissionRecord>): Promise<void> {
  const checked = checkRecords(
    [...records].map((record, index) => [`line ${index + 1}`, record]),
    'The submission',
  );
  checkOutputFile(expandHome(path));
  await writeWhole(expandHome(path), submissionText(checked));
}
