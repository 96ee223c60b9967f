import { z } from 'zod';
import { countSchema, usageSchema } from './schemas.ts';

/** What is known of the detector that gave a result. From `provider` on, the members are for chat models. */
export const detectorRecordSchema = z.object({
  name: z.string(),
  /** Of its weights, its question, its module's file or its own source text; never of what that imports. */
  sha256: z.string().nullable(),
  /** How a guard's options had it read each page. */
  reading: z
    .object({
      window: countSchema.nullable(),
      maxChars: countSchema.nullable(),
      prefilter: z.object({ name: z.string(), sha256: z.string() }).nullable(),
      /** Null where the detector's own decision stood. They are equal where one threshold was set. */
      thresholds: z.object({ allow: z.number(), act: z.number() }).nullable(),
      failsClosed: z.boolean(),
      failsOpen: z.literal(true).optional(),
      onUncertain: z.enum(['allow', 'redact', 'block']).optional(),
    })
    .optional(),
  /** The fingerprints of the data that its weights were trained on, where they record it. */
  trainedOn: z.array(z.string()).optional(),
  /** A decision model or a classifier, with what its server said of itself. */
  served: z.looseObject({ model: z.string() }).optional(),
  provider: z
    .object({
      model: z.string(),
      endpoint: z.string(),
      tokenLimitField: z.enum(['max_completion_tokens', 'max_tokens']),
      pricesPerMillion: z.array(z.number()).nullable(),
      /** What was added to each request, with its secrets hidden. */
      extraBody: z.record(z.string(), z.unknown()).optional(),
    })
    .optional(),
  /** `leaderboard` says whether it is, to the byte, the prompt of the leaderboard's prompted rows. */
  prompt: z.object({ name: z.string(), sha256: z.string(), leaderboard: z.boolean() }).optional(),
  maxTokens: z.number().optional(),
  temperature: z.literal(0).nullable().optional(),
  useTools: z.boolean().optional(),
  useSchema: z.boolean().optional(),
  /** The synthetic calls that settled the members above. */
  trial: z.object({ calls: countSchema, usage: usageSchema.optional() }).optional(),
});

export type DetectorRecord = z.infer<typeof detectorRecordSchema>;
