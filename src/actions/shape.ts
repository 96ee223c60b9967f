import type { z } from 'zod';
import { quote } from '../core/wording.ts';

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object',
  record: 'an object',
  string: 'text',
};

/** Checks a value that a user wrote. A problem has the path to the first fault, and words that follow its name. */
export function checkShape<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { data: z.output<Schema> } | { path: PropertyKey[]; problem: string } {
  const parsed = schema.safeParse(value, { error: describeIssue });
  if (parsed.success) return { data: parsed.data };
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  return { path, problem: message };
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'too_small') return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'is empty';
  if (issue.code === 'too_big') return `is over the limit of ${issue.maximum}`;
  if (issue.code === 'invalid_value') return `must be ${issue.values.join(' or ')}, not ${quote(issue.input)}`;
  if (issue.code !== 'invalid_type') return undefined;
  return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${quote(issue.input)}`;
}
