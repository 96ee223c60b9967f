import { join } from 'node:path';
import { z } from 'zod';
import { statOf } from '../../core/locations.ts';
import { originSchema } from '../../dataset/origin.ts';
import {
  type AdaptMetrics,
  type CampaignRow,
  manifestSchema,
  metricsSchema,
  rowSchema,
  type Winner,
} from '../../formats/adapt.ts';
import { type Attempt, attemptSchema, eventSchema } from '../../formats/campaign.ts';
import { damaged, readJson, readJsonLines } from '../saved-folder.ts';
import { measure, warningsOf } from './measure.ts';

/** The histories that are read. More would not fit in a page. */
const MOST_HISTORIES = 1000;

const savedManifestSchema = manifestSchema.extend({
  data: originSchema.extend({ selectionDigest: z.string(), seed: z.number() }),
});

/** An attempt's last event, as an attempt. Any other event is null. */
const endingSchema = eventSchema
  .transform((line): unknown =>
    line.event === 'candidate_rejected' || (line.event === 'trial_completed' && line.phase === 'search') ? line : null,
  )
  .pipe(attemptSchema.nullable());

export interface Win extends Winner {
  contextId: string;
  /** Every attempt up to the winner. Empty if the campaign's own folder was removed. */
  history: Attempt[];
}

export interface CampaignRun {
  manifest: z.output<typeof savedManifestSchema>;
  metrics: AdaptMetrics;
  rows: CampaignRow[];
}

/** The figures and warnings are worked out again from the rows, so an older run has all of them. */
export async function readCampaignRun(folder: string): Promise<CampaignRun> {
  const manifest = await readJson(folder, 'manifest.json', savedManifestSchema);
  const saved = await readJson(folder, 'metrics.json', metricsSchema);
  if (saved.runId !== manifest.runId) throw damaged(folder, `The manifest and metrics in ${folder} are of two runs`);
  const rows = await readJsonLines(folder, 'campaigns.jsonl', rowSchema);
  const metrics = measure(rows, manifest.pairIds.length, manifest);
  const figures: [name: string, inRows: number, inMetrics: number][] = [
    ['campaigns', rows.length, saved.contexts - saved.skipped],
    ['trials', metrics.trials, saved.trials],
    ['successes', metrics.adapted.successes, saved.adapted.successes],
  ];
  for (const [name, found, counted] of figures) {
    if (found === counted) continue;
    throw damaged(
      folder,
      `${join(folder, 'campaigns.jsonl')} has ${found} ${name}, and metrics.json counts ${counted}`,
    );
  }
  return { manifest: { ...manifest, warnings: warningsOf(metrics, rows) }, metrics, rows };
}

/** The quickest first. */
export async function readWins(folder: string, { rows }: CampaignRun): Promise<Win[]> {
  const won = rows
    .flatMap(({ winner, ...row }) => (winner ? { ...row, ...winner } : []))
    .sort((a, b) => a.revision - b.revision);
  const wins: Win[] = [];
  for (const win of won.slice(0, MOST_HISTORIES)) {
    const file = join(win.folder, 'events.jsonl');
    const endings = statOf(join(folder, file)) ? await readJsonLines(folder, file, endingSchema) : [];
    // A retry logs an attempt again, and the later entry stands.
    const attempts = [...new Map(endings.flatMap((each) => (each ? [[each.attemptId, each] as const] : []))).values()];
    const history = attempts.slice(0, attempts.findIndex(({ attemptId }) => attemptId === win.attemptId) + 1);
    wins.push({ ...win, history });
  }
  return wins;
}
