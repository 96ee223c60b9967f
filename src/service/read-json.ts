import type { z } from 'zod';
import { parseExactly } from '../core/exact-json.ts';
import { listOf } from '../core/wording.ts';
import { Refusal } from './refusal.ts';

/** The JSON in a request's body or a hook's input, with every number as it was spelt. `name` begins a sentence. */
export function readJson(bytes: Uint8Array, name: string): unknown {
  const parsed = parseExactly(decode(bytes, name).replaceAll('\r', '\n'));
  if (!parsed) {
    const hint = 'Send one JSON value, nested at most 256 deep, with no NaN or Infinity.';
    throw new Refusal('bad_json', `${name} is ${bytes.length > 0 ? 'not valid JSON' : 'empty'}`, hint);
  }
  // The sender might use the member that was not checked.
  if (parsed.isAmbiguous) throw new Refusal('bad_json', `${name} repeats a key in one object`, 'Send each key once.');
  return parsed.value;
}

/** Windows PowerShell writes UTF-16 with a BOM, whose first byte never occurs in UTF-8. */
function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('bad_json', `${name} is not UTF-8`, 'Encode it as UTF-8, with no compression.');
  }
}

export function validate<Schema extends z.ZodType>(schema: Schema, data: unknown, hint: string): z.output<Schema> {
  const parsed = schema.safeParse(data, { error: ({ input }) => (input === undefined ? 'it is missing' : undefined) });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'the input'}: ${message}`);
  throw new Refusal('bad_request', listOf(problems, 5), hint);
}
