/** An evaluation's `manifest.json`: which data, which detector, and how it was run. */
import { z } from 'zod';
import { detectorRecordSchema } from '../../core/detector-record.ts';
import { countSchema } from '../../core/schemas.ts';
import { manifestSchema } from '../../dataset/manifest.ts';

const runSchema = z.object({
  detector: detectorRecordSchema,
  evaluation: z.object({
    /** This library and its version. */
    tool: z.string(),
    /** The most that any page had: 1, unless errors were retried. */
    attemptsPerPage: countSchema,
    retries: countSchema,
  }),
});

const { provider, prompt } = detectorRecordSchema.shape;

/** The official SDK records a detector only if it is a model, and then in part. It never names itself. */
export const savedManifestSchema = manifestSchema
  .pick({
    sourceKind: true,
    dataset: true,
    revision: true,
    fingerprint: true,
    shardCount: true,
    split: true,
    view: true,
    seed: true,
    filters: true,
    requestedPairs: true,
    eligiblePairsBeforeSampling: true,
    selectedPairIds: true,
    pairIds: true,
    exclusions: true,
    text: true,
    sourceName: true,
  })
  .extend({
    detector: detectorRecordSchema
      .pick({ name: true, sha256: true, reading: true, trainedOn: true, served: true })
      .extend({
        provider: provider.unwrap().pick({ model: true, endpoint: true }).partial({ endpoint: true }),
        prompt: prompt.unwrap().partial({ leaderboard: true }),
      })
      .partial()
      .optional(),
    evaluation: runSchema.shape.evaluation.partial().optional(),
  });

export type RunRecord = z.infer<typeof runSchema>;
export type EvaluationManifest = z.infer<typeof savedManifestSchema>;
