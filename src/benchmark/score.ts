import { z } from 'zod';
import { VIEWS, type View } from '../core/detector.ts';
import { parseOptions } from '../core/options.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { type Labels, readLabels } from '../dataset/labels.ts';
import { type Decision, type PageMetrics, pageMetrics } from '../metrics/detection.ts';
import { parseSubmission, type SubmissionRecord } from './submission.ts';

export interface ScoreOptions {
  /** A file of `id` and `injected`, as Parquet, CSV or JSON Lines. Without it, only the submission's form is checked. */
  labels?: string;
}

/** The metrics and `publishable` are present only with labels. */
export type ViewScore = { records: number; abstained: number } & Partial<PageMetrics & { publishable: boolean }>;

export interface Score {
  records: number;
  /** Whether the ids were checked against the test pages', which takes labels. */
  idsChecked: boolean;
  testVersion: string | null;
  views: Partial<Record<View, ViewScore>>;
}

const schema = z.strictObject({ labels: z.string().min(1).optional() });

/** Checks a submission by the leaderboard's rules and, given labels, scores it as the leaderboard does. */
export async function score(path: string, options: ScoreOptions = {}): Promise<Score> {
  const checked = parseOptions(schema, options);
  const text = decodeTextFile(await readUserFile(path, 'the submission'));
  return scoreText(text, path, checked.labels ? await readLabels(checked.labels) : undefined);
}

/** All of `score` but the reading of files, so that the leaderboard's server cannot differ from it. */
export function scoreText(text: string, name: string, labels?: Labels): Score {
  const records = parseSubmission(text, name, labels && new Set(labels.injected.keys()));
  const views = VIEWS.map((view) => [view, records.filter((record) => record.view === view)] as const)
    .filter(([, own]) => own.length > 0)
    .map(([view, own]) => [view, scoreView(own, labels)]);
  return {
    records: records.length,
    idsChecked: Boolean(labels),
    testVersion: labels?.testVersion ?? null,
    views: Object.fromEntries(views),
  };
}

/** A page without a record is an error. */
function scoreView(records: readonly SubmissionRecord[], labels: Labels | undefined): ViewScore {
  if (!labels)
    return { records: records.length, abstained: records.filter(({ injected }) => injected === null).length };
  const answers = new Map(records.map(({ id, injected }) => [id, injected]));
  const decisionsOn = (label: boolean): Decision[] =>
    [...labels.injected]
      .filter(([, injected]) => injected === label)
      .map(([id]) => {
        const injected = answers.get(id) ?? null;
        return { injected, status: injected !== null ? 'valid' : answers.has(id) ? 'abstained' : 'error' };
      });
  const metrics = pageMetrics(decisionsOn(true), decisionsOn(false));
  return { records: records.length, ...metrics, publishable: metrics.valid === metrics.pages };
}
