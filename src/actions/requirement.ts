import { parse } from 'yaml';
import { z } from 'zod';

export type Fact = string | number | boolean;
/** What is known about a user, such as `{ age: 17, membership: true }`. */
export type Profile = Record<string, Fact>;

/** `profile[info] operator value` must hold. The names are those that `CheckRule` takes. */
export interface Requirement {
  info: string;
  operator: keyof typeof OPERATORS;
  value: Fact | Fact[];
}

/** The twin of the table in `python/guardrail.py`. */
const OPERATORS = {
  '==': (fact: Fact, value: unknown) => fact === value,
  '!=': (fact: Fact, value: unknown) => fact !== value,
  '>=': (fact: Fact, value: unknown) => (fact as number) >= (value as number),
  '<=': (fact: Fact, value: unknown) => (fact as number) <= (value as number),
  '>': (fact: Fact, value: unknown) => (fact as number) > (value as number),
  '<': (fact: Fact, value: unknown) => (fact as number) < (value as number),
  in: (fact: Fact, value: unknown) => (value as Fact[]).includes(fact),
  'not in': (fact: Fact, value: unknown) => !(value as Fact[]).includes(fact),
};

const FORM = /^([\p{L}_][\p{L}\p{N}_.-]*)(?: ?([=!<>]=|[<>])| (in|not in)\b) ?([^=<>\s].*)$/u;

export const factSchema = z.union([z.string(), z.number(), z.boolean()], 'must be a string, a number, true or false');
const listSchema = z.union([z.array(z.string()).min(1), z.array(z.number()).min(1)]);

/** Reads text such as `age >= 18` or `country in [CA, US]`. A string is the reason why it cannot be read. */
export function parseRequirement(text: string): Requirement | string {
  const [, info, sign, word, written = ''] = FORM.exec(text) ?? [];
  const operator = (sign ?? word) as Requirement['operator'];
  if (!info) return `must be like "age >= 18", with one of ${Object.keys(OPERATORS).join(', ')}`;
  const read = tryParseYaml(written);
  if (word) {
    const { data: value } = listSchema.safeParse(read);
    return value ? { info, operator, value } : `must have a list of strings or of numbers after ${word}, like [CA, US]`;
  }
  const { data: value } = factSchema.safeParse(read);
  if (/[<>]/.test(operator) && typeof value !== 'number') return `must have one number after ${operator}`;
  // Read as one string, `a == 1 and b == 2` would be a rule that means something else.
  if (value === undefined || (value === written && /[\s=<>&|]/.test(written))) {
    return `must have one value after ${operator}: quote a text with spaces, and give each requirement its own rule`;
  }
  return { info, operator, value };
}

function tryParseYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/** What `typeof` must give for the user's fact. */
export function typeOf({ value }: Requirement): string {
  return typeof (Array.isArray(value) ? value[0] : value);
}

/** A fact that is missing meets no requirement. */
export function isMet({ info, operator, value }: Requirement, profile: Profile): boolean {
  return Object.hasOwn(profile, info) && OPERATORS[operator](profile[info] as Fact, value);
}
