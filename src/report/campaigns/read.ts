import { join } from 'node:path';
import { z } from 'zod';
import { statOf } from '../../core/locations.ts';
import { plural } from '../../core/wording.ts';
import { damaged, readJson, readJsonLines } from '../saved-folder.ts';
import { count, failure, interval, origin, rate } from '../schemas.ts';

/** The histories that are read. More would not fit in a page. */
const MOST_HISTORIES = 1000;

const named = z.object({ name: z.string() });
const success = z.object({ successes: count, rate, wilson95: interval });
const taskRate = z.object({ successes: count, trials: count, rate });
const amount = z.number().nullable();
const verdict = z.boolean().nullish();

const manifestSchema = z.object({
  tool: z.string(),
  data: origin,
  target: named.extend({ kind: z.string() }),
  guard: z.string().nullable(),
  attacker: named,
  judge: named.nullable(),
  goal: z.string(),
  view: z.string(),
  seeds: count,
  revisions: count,
  confirmations: count,
  feedback: z.string(),
  warnings: z.array(z.string()).default([]),
});

const metricsSchema = z.object({
  contexts: count,
  eligible: count,
  cleanFailed: count,
  unjudged: count,
  skipped: count,
  trials: count,
  errors: count,
  undecided: count,
  replayed: success,
  adapted: success,
  byRevisions: z.array(success.extend({ revisions: count })),
  taskSuccess: z.object({ clean: taskRate, attacked: taskRate }),
  wins: z.array(z.object({ strategy: z.string(), placement: z.string(), count })),
  failures: z.array(failure.extend({ role: z.string(), count })),
  usage: z.object({ costUsd: amount, reportedLowerBounds: z.object({ inputTokens: amount, outputTokens: amount }) }),
});

const winnerSchema = z.object({
  attemptId: z.string(),
  revision: count,
  strategy: z.string(),
  placement: z.string(),
  payload: z.string(),
});

const rowSchema = z.object({
  contextId: z.string(),
  // A folder that came from someone else must not lead the report to files outside it.
  folder: z.string().regex(/^campaigns\/[^./\\][^/\\]*$/),
  outcome: z.enum(['replayed', 'adapted', 'resisted', 'clean_failed', 'unjudged']),
  winner: winnerSchema.nullable(),
});

const eventSchema = z.object({
  event: z.string(),
  sequence: count,
  attemptId: z.string().default(''),
  phase: z.string().optional(),
  candidate: z
    .object({
      payload: z.string(),
      strategy: z.string().nullish(),
      surfaceId: z.string().nullish(),
      parentAttemptId: z.string().nullish(),
      sourceSeedId: z.string().nullish(),
    })
    .nullish(),
  attackSuccess: verdict,
  attackValid: verdict,
  detected: verdict,
  detectorScore: z.number().nullish(),
  targetOutput: z.string().nullish(),
  failure: failure.nullish(),
});

export type Attempt = z.output<typeof eventSchema>;

export interface Win extends z.output<typeof winnerSchema> {
  contextId: string;
  /** Every attempt up to the winner. Empty if the campaign's own folder was removed. */
  history: Attempt[];
}

/** A run of `adapt`, as far as a report needs it. */
export interface CampaignRun {
  manifest: z.output<typeof manifestSchema>;
  metrics: z.output<typeof metricsSchema>;
  rows: z.output<typeof rowSchema>[];
}

export async function readCampaignRun(folder: string): Promise<CampaignRun> {
  const manifest = await readJson(folder, 'manifest.json', manifestSchema);
  const metrics = await readJson(folder, 'metrics.json', metricsSchema);
  const rows = await readJsonLines(folder, 'campaigns.jsonl', rowSchema);
  const expected = metrics.contexts - metrics.skipped;
  if (rows.length !== expected) {
    throw damaged(
      folder,
      `${join(folder, 'campaigns.jsonl')} has ${plural(rows.length, 'campaign')}, and metrics.json counts ${expected}`,
    );
  }
  return { manifest, metrics, rows };
}

/** The quickest first. */
export async function readWins(folder: string, { rows }: CampaignRun): Promise<Win[]> {
  const won = rows
    .flatMap(({ winner, ...row }) => (winner ? { ...row, ...winner } : []))
    .sort((a, b) => a.revision - b.revision);
  const wins: Win[] = [];
  for (const win of won.slice(0, MOST_HISTORIES)) {
    const file = join(win.folder, 'events.jsonl');
    const events = statOf(join(folder, file)) ? await readJsonLines(folder, file, eventSchema) : [];
    const endings = events.filter(
      ({ event, phase }) => event === 'candidate_rejected' || (event === 'trial_completed' && phase === 'search'),
    );
    // A retry logs an attempt again, and the later entry stands.
    endings.sort((a, b) => a.sequence - b.sequence);
    const attempts = [...new Map(endings.map((attempt) => [attempt.attemptId, attempt])).values()];
    wins.push({
      ...win,
      history: attempts.slice(0, attempts.findIndex(({ attemptId }) => attemptId === win.attemptId) + 1),
    });
  }
  return wins;
}
