import { createHash } from 'node:crypto';

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

/** The library speaks camelCase and files snake_case. This is the way out. */
export function toFileKeys(value: unknown): unknown {
  return renameKeys(value, snakeCase);
}

export function fromFileKeys(value: unknown): unknown {
  return renameKeys(value, camelCase);
}

export function toJsonFile(value: unknown): string {
  return `${JSON.stringify(toFileKeys(value), null, 2)}\n`;
}

export function toJsonLine(value: unknown): string {
  return `${JSON.stringify(toFileKeys(value))}\n`;
}

/** Undefined where the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

type Json = string | number | readonly Json[] | { readonly [key: string]: Json };

/** The bytes of Python's `json.dumps(value, sort_keys=True)`, which the official SDK hashes. */
export function pythonJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(', ')}]`;
  if (typeof value === 'object') {
    const members = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return `{${members.map(([key, item]) => `${pythonJson(key)}: ${pythonJson(item)}`).join(', ')}}`;
  }
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
