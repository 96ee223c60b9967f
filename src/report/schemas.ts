import { z } from 'zod';
import { rateSchema } from '../core/schemas.ts';

export { countSchema as count, failureSchema as failure } from '../core/schemas.ts';
export { originSchema as origin } from '../dataset/origin.ts';

export const rate = rateSchema.nullable();
export const interval = z.tuple([z.number(), z.number()]).nullable();
