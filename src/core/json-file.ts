/** Reads the text of a JSON file. Each `problem` continues a sentence that begins with the file's name. */
import type { z } from 'zod';
import { fromFileKeys, snakeCase } from './json.ts';
import { oneLine } from './wording.ts';

type Parsed<T> = { data: T } | { problem: string };

export function parseJsonFile(text: string): Parsed<unknown> {
  try {
    return { data: JSON.parse(text) };
  } catch (error) {
    if (!text.trim()) return { problem: 'is empty' };
    return {
      problem: `is not JSON${text.trimEnd().includes('\n') ? ` at line ${faultyLine(text, error as Error)}` : ''}`,
    };
  }
}

/** For the files that this package writes. The schema sees camelCase keys. */
export function parseStoredJson<T>(text: string, schema: z.ZodType<T>): Parsed<T> {
  const json = parseJsonFile(text);
  if ('problem' in json) return json;
  const parsed = schema.safeParse(fromFileKeys(json.data));
  if (parsed.success) return { data: parsed.data };
  const key = parsed.error.issues[0]?.path.map((part) => snakeCase(String(part))).join('.');
  return { problem: key ? `has a missing or wrong ${oneLine(key)}` : 'is damaged' };
}

/** The line of a text on which an offset falls, from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** V8 gives either the position of a fault, or the ten characters on each side of it. */
function faultyLine(text: string, { message }: Error): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return lineAt(text, Number(position));
  const [, cut, around] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
  if (around === undefined) return lineAt(text, text.trimEnd().length);
  return lineAt(text, cut ? text.indexOf(around) + 10 : text.search(/\S/));
}
