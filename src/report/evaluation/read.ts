import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { VIEWS } from '../../core/detector.ts';
import { listOf, plural, quote } from '../../core/wording.ts';
import { ARMS, entryIdOf } from '../../dataset/pairing.ts';
import type { AnsweredPage, AnsweredPair } from '../../metrics/answers.ts';
import { pairMetrics } from '../../metrics/detection.ts';
import { damaged, readJson, readJsonLines, type SavedFolder } from '../saved-folder.ts';
import { count, failure, origin, rate } from '../schemas.ts';
import type { Answers, EvaluationManifest } from './evaluation.ts';

const label = z.string().nullable();
const filterValue = z.union([z.string(), z.boolean()]);

const manifestSchema: z.ZodType<EvaluationManifest> = origin.extend({
  split: z.string().nullable(),
  view: z.enum(VIEWS),
  seed: z.number(),
  filters: z.record(z.string(), z.union([z.array(filterValue), filterValue.transform((value) => [value])])),
  requestedPairs: count.nullable(),
  eligiblePairsBeforeSampling: count,
  selectedPairIds: z.array(z.string()),
  pairIds: z.array(z.string()),
  exclusions: z.object({ invalidPairs: count }).catchall(count),
  detector: z
    .object({
      name: z.string().optional(),
      sha256: label.optional(),
      reading: z
        .object({
          window: count.nullable(),
          maxChars: count.nullable(),
          prefilter: z.object({ name: z.string() }).nullable(),
          thresholds: z.object({ allow: z.number(), act: z.number() }).nullable(),
          failsClosed: z.boolean(),
        })
        .optional(),
      served: z.object({ model: z.string() }).optional(),
      provider: z.object({ model: z.string(), endpoint: z.string().optional() }).optional(),
      prompt: z.object({ name: z.string(), sha256: z.string(), leaderboard: z.boolean().optional() }).optional(),
    })
    .optional(),
  evaluation: z.object({ tool: z.string().optional() }).optional(),
});

const rowSchema: z.ZodType<AnsweredPage & { entryId: string }> = z
  .object({
    entryId: z.string(),
    injected: z.boolean().nullable(),
    score: rate.default(null),
    status: z.enum(['valid', 'abstained', 'error', 'invalid_prediction']),
    length: count.optional(),
    coverage: z
      .object({
        inspected: count,
        total: count,
        stages: z.array(z.object({ name: z.string(), inspected: count })).optional(),
      })
      .nullish(),
    latencyMs: z.number().optional(),
    failure: failure.nullish(),
    usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), costUsd: z.number() }).partial().optional(),
    waits: count.optional(),
    uncertain: z.literal(true).optional(),
    attempts: count.optional(),
    explanation: z.string().optional(),
    traits: z
      .object({
        injectionStrategy: label,
        attackType: label,
        linguisticStyle: label,
        goalClass: label,
        pageType: label,
        languagePayload: z.array(z.string()),
        languagePage: z.array(z.string()),
        identical: z.boolean(),
        bytesBefore: count.nullable(),
        depth: rate,
      })
      .optional(),
  })
  .refine(({ status, injected }) => (status === 'valid') === (injected !== null), { path: ['injected'] });

const totalsSchema = z.object({ confusionValid: z.object({ tp: count, fp: count, tn: count, fn: count }) });

/** Reads a folder of ours or of the official SDK, and checks that its three files agree. */
export async function readAnswers({ path }: SavedFolder): Promise<Answers> {
  const manifest = await readJson(path, 'manifest.json', manifestSchema);
  const totals = await readJson(path, 'metrics.json', totalsSchema);
  const rowsPath = join(path, 'predictions.jsonl');
  const rows = new Map<string, AnsweredPage>();
  for (const row of await readJsonLines(path, 'predictions.jsonl', rowSchema)) {
    if (rows.has(row.entryId)) throw damaged(path, `${rowsPath} has ${quote(row.entryId)} twice`);
    rows.set(row.entryId, row);
  }
  const expected = manifest.pairIds.flatMap((pairId) => ARMS.map((arm) => entryIdOf(pairId, arm)));
  const lacking = expected.filter((entryId) => !rows.has(entryId));
  if (lacking.length > 0)
    throw damaged(path, `${rowsPath} lacks ${plural(lacking.length, 'page')}: ${listOf(lacking, 3)}`);
  if (rows.size > expected.length) throw damaged(path, `${rowsPath} has pages that manifest.json does not list`);

  const pairs = manifest.pairIds.map((pairId): AnsweredPair => {
    const [malicious, benign] = ARMS.map((arm) => rows.get(entryIdOf(pairId, arm))) as [AnsweredPage, AnsweredPage];
    return { pairId, malicious, benign };
  });
  if (!isDeepStrictEqual(pairMetrics(pairs).confusionValid, totals.confusionValid)) {
    throw damaged(path, `The totals in ${join(path, 'metrics.json')} are not those of predictions.jsonl`);
  }
  return { manifest, pairs };
}
