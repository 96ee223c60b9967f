import { z } from 'zod';
import { BrowseSafeError } from './errors.ts';
import type { JobOptions } from './events.ts';
import { listOf } from './wording.ts';

export function functionSchema<T>(): z.ZodType<T> {
  return z.custom<T>((value) => typeof value === 'function', 'expected a function');
}

export const jobSchema = z.strictObject({
  signal: z.instanceof(AbortSignal).optional(),
  onEvent: functionSchema<JobOptions['onEvent']>().optional(),
});

/** Checks options that came from untyped code, and reports every problem at once. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path.slice(0, 1), message].join(': '));
  throw new BrowseSafeError('bad_option', `Bad options. ${problems.join('; ')}`, {
    hint: `The options are ${listOf(Object.keys(schema.shape))}.`,
  });
}
