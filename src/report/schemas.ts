import { z } from 'zod';

/** The parts that the files of every kind of run are made of. */
export const count = z.int().min(0);
export const rate = z.number().min(0).max(1).nullable();
export const interval = z.tuple([z.number(), z.number()]).nullable();
export const failure = z.object({ cause: z.string(), message: z.string() });

export const origin = z.object({
  sourceKind: z.enum(['local', 'sample', 'huggingface']),
  dataset: z.string().optional(),
  revision: z.string().nullable().default(null),
  fingerprint: z.string().optional(),
  shardCount: count.default(0),
});
