import { tryParseJson } from '../../core/json.ts';

/** A string, a number or a key, somewhere in a call's arguments or in a result. */
export interface Leaf {
  text: string;
  /** The keys that lead to it. Only a list at the very top adds its indexes. */
  path: readonly string[];
  isKey: boolean;
}

export interface WalkLimits {
  characters: number;
  values: number;
  depth: number;
}

export interface Walk {
  leaves: Leaf[];
  /** Why some of the value was left out. It completes "The arguments …". */
  problem?: string;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Reads each member once. With `openJson`, a string that holds JSON is read as the data that it spells. */
export function leavesOf(root: unknown, limits: WalkLimits, openJson = false): Walk {
  const walk: Walk = { leaves: [] };
  let [characters, values] = [0, 0];
  let stopped = false;

  function stop(problem: string): void {
    walk.problem = problem;
    stopped = true;
  }

  function visitText(text: string, path: string[], depth: number, isKey = false): void {
    const data =
      openJson && text.length <= limits.characters && /^\s*[[{"]/.test(text) ? tryParseJson(text) : undefined;
    if (data === undefined) {
      characters += text.length;
      if (characters > limits.characters) stop('are too large');
      else if (text.trim()) walk.leaves.push({ text, path, isKey });
      return;
    }
    const first = walk.leaves.length;
    visit(data, path, depth + 1);
    if (stopped) return;
    // Of two members with one key, `JSON.parse` keeps the last, and the tool's parser may keep the first.
    const seen = new Set(walk.leaves.slice(first).map((leaf) => leaf.text));
    for (const [literal] of text.matchAll(JSON_STRING)) {
      const member: string = JSON.parse(literal);
      if (member.trim() && !seen.has(member) && !/^\s*[[{"]/.test(member)) stop('repeat a key');
    }
  }

  function visit(value: unknown, path: string[], depth: number): void {
    if (++values > limits.values) stop('are too large');
    else if (depth > limits.depth) stop('are too deep, or refer to themselves');
    else if (typeof value === 'string') visitText(value, path, depth);
    else if (typeof value === 'number' || typeof value === 'bigint') visitText(String(value), path, depth);
    else if (typeof value === 'function') walk.problem = 'are not JSON data';
    else if (typeof value === 'object' && value !== null) visitObject(value, path, depth);
  }

  function visitObject(value: object, path: string[], depth: number): void {
    const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length && !stopped; at++) visit(value[at], depth ? path : [String(at)], depth + 1);
    } else if ('toJSON' in value && typeof value.toJSON === 'function' && kind !== 'Uint8Array') {
      visit(value.toJSON(), path, depth + 1);
    } else if (kind === 'Object') {
      for (const key in value) {
        if (stopped) return;
        visitText(key, path, depth, true);
        visit((value as Record<string, unknown>)[key], [...path, key], depth + 1);
      }
    } else if (kind !== 'AbortSignal') walk.problem = 'are not JSON data';
  }

  try {
    visit(root, [], 0);
  } catch {
    walk.problem = 'cannot be read';
  }
  return walk;
}
