import type { z } from 'zod';
import { BrowseSafeError } from './errors.ts';
import { listOf } from './wording.ts';

/** Checks options that came from untyped code, and reports every problem at once. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path.slice(0, 1), message].join(': '));
  throw new BrowseSafeError('bad_option', `Bad options. ${problems.join('; ')}`, {
    hint: `The options are ${listOf(Object.keys(schema.shape))}.`,
  });
}
