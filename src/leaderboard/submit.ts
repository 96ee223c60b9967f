import { join, parse, resolve } from 'node:path';
import { z } from 'zod';
import { scoreText } from '../benchmark/score.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { expandHome, statOf } from '../core/locations.ts';
import { parseOptions } from '../core/options.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { RUN_FILES, readAdaptiveRun } from './adaptive-run.ts';
import { originSchema } from './address.ts';
import { type Client, connect } from './client.ts';
import { type Fields, type Form, readEntry } from './entry.ts';
import { quotaSpent, Refusal, requireCompleteView } from './refusal.ts';
import type { AccountStatus } from './routes/api.ts';
import { MEGABYTE } from './rules.ts';
import type { AdaptiveResult } from './store/adaptive.ts';
import type { Submission } from './store/submissions.ts';

export interface SubmitOptions {
  /** The leaderboard's address. */
  to: string;
  /** By default the file's name, without its ending. */
  modelName?: string;
  organisation?: string;
  link?: string;
  description?: string;
  /** Asks the maintainers to publish every view that has a decision on each page. */
  publish?: boolean;
  /** The account's token on that leaderboard. By default `BROWSESAFE_LEADERBOARD_TOKEN`. */
  token?: string;
}

/** `url` is the page that shows it. */
export type Receipt = (Submission | AdaptiveResult) & { url: string };

const text = z.string().optional();

const schema = z.strictObject({
  to: originSchema,
  ...{ modelName: text, organisation: text, link: text, description: text, token: text },
  publish: z.boolean().default(false),
});

/**
 * Uploads a file that `predict` wrote, after every check that needs no labels. A maintainer may instead give a folder
 * that `adapt` wrote, for the adaptive board.
 *
 * @example
 * const { url } = await submit('mine.jsonl', { to: 'https://board.example.com', publish: true });
 */
export async function submit(path: string, options: SubmitOptions): Promise<Receipt> {
  const { to, token, publish, modelName = parse(resolve(path)).name, ...rest } = parseOptions(schema, options);
  const fields = { model_name: modelName, ...rest };
  try {
    readEntry(fields);
    if (statOf(expandHome(path))?.isDirectory()) return await submitRun(path, fields, () => connect(to, token));
    return await submitFile(path, { ...fields, publish: String(publish) }, () => connect(to, token));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const code =
      error.code === 'bad_request' ? 'bad_option' : error.code === 'bad_submission' ? error.code : 'submission_refused';
    throw new BrowseSafeError(code, error.message, { hint: error.hint });
  }
}

async function submitFile(path: string, fields: Fields, open: () => Client): Promise<Receipt> {
  const file = await readUserFile(path, 'the submission');
  const { views } = scoreText(decodeTextFile(file), path);
  const client = open();
  const { nextSubmissionAt, rules, test } = await client.call<AccountStatus>('/api/account', 'rules');
  if (nextSubmissionAt) throw quotaSpent(nextSubmissionAt);
  if (file.length > rules.maxUploadMb * MEGABYTE) {
    const message = `${path} is over the leaderboard's limit of ${rules.maxUploadMb} MB`;
    throw new Refusal('too_large', message, 'Check that it is the file you meant.');
  }
  const decided = Object.values(views).map(({ records, abstained }) => records - abstained);
  if (fields.publish === 'true') requireCompleteView(path, decided, test.pages, 'leave out --publish');
  const submission = await client.call<Submission>('/api/submissions', 'views', { fields, files: { file } });
  return { ...submission, url: `${client.url}/submissions/${submission.id}` };
}

async function submitRun(folder: string, fields: Fields, open: () => Client): Promise<Receipt> {
  if (!statOf(join(expandHome(folder), 'manifest.json'))) {
    const hint = 'Give the file that predict wrote, or the folder of a finished run of adapt.';
    throw new Refusal('bad_submission', `${folder} is a folder, and not one that can be submitted`, hint);
  }
  const form: Form = { fields, files: {} };
  for (const name of RUN_FILES) form.files[name] = await readUserFile(join(folder, `${name}.json`), "adapt's file");
  const readIfThere = async (name: string): Promise<Buffer | undefined> =>
    statOf(join(expandHome(folder), name)) && readUserFile(join(folder, name), "adapt's file");
  readAdaptiveRun(form, { run: await readIfThere('run.json'), campaigns: await readIfThere('campaigns.jsonl') });
  const client = open();
  const result = await client.call<AdaptiveResult>('/api/adaptive', 'adapted', form);
  return { ...result, url: `${client.url}/boards/adaptive` };
}
