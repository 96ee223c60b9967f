export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** What lies under these keys is the user's own data, so its keys stay as they were given. */
const VERBATIM = new Set(['events']);

/** A deep copy with its keys renamed. A run repeats the same few keys in every row, so each is renamed once. */
function keyRenamer(rename: (key: string) => string): (value: unknown) => unknown {
  const names = new Map<string, string>();
  return function copy(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    const renamed: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      if (!names.has(key)) names.set(key, rename(key));
      const member = (value as Record<string, unknown>)[key];
      renamed[names.get(key) as string] = VERBATIM.has(key) ? member : copy(member);
    }
    return renamed;
  };
}

/** The library speaks camelCase and files snake_case. */
export const toFileKeys = keyRenamer(snakeCase);
export const fromFileKeys = keyRenamer(camelCase);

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
