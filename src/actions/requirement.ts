import { isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { z } from 'zod';
import { quote } from '../core/wording.ts';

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

/** `1.000`, or the second half of `[1,000]`. */
const GROUPED_DIGITS = /^-?(0\d|[1-9]\d{0,2}\.\d\d0$)/;
const OUTER_QUOTE = /^[\p{Quotation_Mark}`´′″]|[\p{Quotation_Mark}`´′″]$/u;
/** Joiners are part of Persian and Indic spelling and of emoji, so they count only beside a Latin letter or a digit. */
const INVISIBLE = /[\p{Cc}\u00ad\u200b\u2060\ufeff\ufffd]|\w\p{DI}|\p{DI}\w/u;
const MIXED_SCRIPTS = /[a-z]\p{sc=Cyrillic}|\p{sc=Cyrillic}[a-z]/iu;
/** A separator, an operator, a bracket or a wildcard; punctuation at the end; or codes joined as in `US/FR`. */
const NOT_ONE_WORD = /[\s,;，；、،=<>&|*"“”\p{Ps}\p{Pe}]|[.:!?。]$|^[A-Z]{2,3}([./+][A-Z]{2,3})+$/u;

export const factSchema = z.union([z.string(), z.number(), z.boolean()], 'must be a string, a number, true or false');
const listSchema = z.union([z.array(z.string()).min(1), z.array(z.number()).min(1)]);

/** Reads text such as `age >= 18` or `country in [CA, US]`. A string is the reason why it cannot be read. */
export function parseRequirement(text: string): Requirement | string {
  const [, info, sign, word, written = ''] = FORM.exec(text) ?? [];
  const operator = (sign ?? word) as Requirement['operator'];
  if (!info) return `must be like "age >= 18", with one of ${Object.keys(OPERATORS).join(', ')}`;
  const { read, scalars } = tryParseYaml(written);
  const { data: value } = (word ? listSchema : factSchema).safeParse(read);
  if (/[<>]/.test(operator) && typeof value !== 'number') return `must have one number after ${operator}`;
  if (value === undefined) {
    return word
      ? `must have a list of strings or of numbers after ${word}, like [CA, US]`
      : `must have one value after ${operator}`;
  }
  for (const scalar of scalars) {
    const typo = typoIn(scalar, operator);
    if (typo) return `must not have ${quote(scalar.source)} as a value: ${typo}`;
  }
  return { info, operator, value };
}

/** A mistyped value equals no user's fact, so that `!=` and `not in` would grant what they were meant to forbid. */
function typoIn({ value, source = '', type, tag, anchor }: Scalar, operator: string): string | undefined {
  if (tag || anchor) return 'remove the ! or & before it';
  if (typeof value === 'number') {
    return GROUPED_DIGITS.test(source) ? 'write a number with no thousands separator or leading zero' : undefined;
  }
  if (OUTER_QUOTE.test(source)) return 'put straight quotes on both sides of a text, or none';
  if (source !== source.trim() || INVISIBLE.test(source)) return 'remove the invisible character or the outer space';
  if (MIXED_SCRIPTS.test(source)) return 'it mixes Latin and Cyrillic letters';
  // In a list after `in`, a missing comma can only deny, and names such as New York are common.
  const bare = operator === 'in' ? source.replaceAll(' ', '') : source;
  if (type !== 'PLAIN' || !NOT_ONE_WORD.test(bare)) return undefined;
  return 'separate values with commas in a list, quote one that has spaces or punctuation, and give each requirement its own rule';
}

function tryParseYaml(text: string): { read?: unknown; scalars: Scalar[] } {
  const document = parseDocument(text, { logLevel: 'silent' });
  const { contents, errors } = document;
  const nodes = isSeq(contents) ? contents.items : [contents];
  const scalars = nodes.filter((node) => isScalar(node));
  return errors.length > 0 || scalars.length < nodes.length ? { scalars } : { read: document.toJS(), scalars };
}

/** What `typeof` must give for the user's fact. */
export function typeOf({ value }: Requirement): string {
  return typeof (Array.isArray(value) ? value[0] : value);
}

/** A fact that is missing meets no requirement. */
export function isMet({ info, operator, value }: Requirement, profile: Profile): boolean {
  return Object.hasOwn(profile, info) && OPERATORS[operator](profile[info] as Fact, value);
}
