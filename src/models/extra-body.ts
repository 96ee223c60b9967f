import { z } from 'zod';
import { isObject } from '../core/exact-json.ts';
import { withoutSecrets } from '../core/wording.ts';

/** The fields that the client sets itself, or on which reading the answer depends. */
const RESERVED = [
  ...['model', 'messages', 'stream', 'n', 'max_tokens', 'max_completion_tokens'],
  ...['temperature', 'tools', 'tool_choice', 'response_format'],
];
const SECRET_NAME = /(key|token|secret|password|credentials?|authorization)$/i;

export type ExtraBody = Record<string, unknown>;

export const extraBodySchema = z
  .record(z.string(), z.json().optional(), 'expected a JSON object, such as {"reasoning_effort": "low"}')
  .check(({ value, issues }) => {
    const taken = RESERVED.filter((field) => Object.hasOwn(value, field));
    if (taken.length > 0) issues.push({ code: 'custom', input: value, message: `it cannot set ${taken.join(' or ')}` });
  });

/** A copy for files: in order of name, and without `key` or any text that is named like one. Undefined if it is empty. */
export function recordOf(extraBody: ExtraBody = {}, key?: string): ExtraBody | undefined {
  const text = JSON.stringify(extraBody, (name, value: unknown) => {
    if (typeof value === 'string') {
      return SECRET_NAME.test(name) || (key && value.includes(key)) ? 'HIDDEN' : withoutSecrets(value);
    }
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return text === '{}' ? undefined : JSON.parse(text);
}

/** What it adds to a run's identity: nothing unless it is set, so that a run made without it still resumes. */
export function extraBodyIdentity(record: ExtraBody | undefined): { extraBody?: string } {
  return record ? { extraBody: JSON.stringify(record) } : {};
}
