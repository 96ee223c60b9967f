/** The parts that stored formats are made of. */
import { z } from 'zod';
import { oneLine } from './wording.ts';

export const countSchema = z.int().min(0);
export const rateSchema = z.number().min(0).max(1);

/** A count or a cost from outside. One that makes no sense is unknown, and spoils nothing else. */
export const amount = z.number().min(0).optional().catch(undefined);
const line = z.string().transform(oneLine);

export const coverageSchema = z
  .object({
    inspected: countSchema,
    total: z.int(),
    stages: z.array(z.object({ name: line, inspected: countSchema })).optional(),
  })
  .refine(({ inspected, total }) => inspected <= total);
export const usageSchema = z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount });
export const failureSchema = z.object({ cause: line, message: line });
