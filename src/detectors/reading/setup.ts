import { z } from 'zod';
import type { Detector } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { snakeCase } from '../../core/json.ts';
import { RUN_LIMITS } from '../../core/limits.ts';
import { listOf, quote } from '../../core/wording.ts';
import type { ModelOptions } from '../model-detector.ts';
import { DEFAULT_THRESHOLDS } from './bands.ts';
import { SMALLEST_WINDOW } from './windows.ts';

/** A detector, and how it reads a page. A guard deploys a set-up, and `evaluate` scores the same one. */
export interface DetectorSetup {
  /**
   * A function; `builtin` (the default), `builtin:FILE`, `hf:MODEL`, `jev`, `clm`, `laya`, `laya-served` or `s1a`;
   * `'MODULE:FUNCTION'` in JavaScript or Python; or a chat model, as `{ model: NAME }`.
   */
  detector?: Detector | string | ModelOptions;
  /** Read the page in overlapping windows of at most this many code points. Default: what suits the detector. */
  window?: number;
  /** Read only this many code points, and say so. */
  maxChars?: number;
  /** `builtin` or `builtin:FILE`: it reads the whole page, and the detector only the most suspicious parts. */
  prefilter?: string;
  /** A score at or below this passes. Default: 0.3. Setting either threshold overrules a function's own decision. */
  allow?: number;
  /** A score at or above this is a detection. Default: 0.7. */
  act?: number;
  /** Block the page, pass it, or throw. Default: `closed` in a guard, and `error` in a benchmark. */
  onFailure?: 'closed' | 'open' | 'error';
  /** Seconds a call. Default: what suits the detector. */
  timeout?: number;
  /** Seconds a page. Default: a call's limit for each window that is waiting, and once more. */
  pageTimeout?: number;
  /** Calls in flight, over all pages. Default: 8, or fewer for a server that answers in turn. */
  concurrency?: number;
}

const oneOf = (...words: [string, string, ...string[]]): z.ZodType =>
  z.enum(words, `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`);
const within = (least: number, most: number, expected: string): z.ZodNumber =>
  z.number(expected).min(least, expected).max(most, expected);
const whole = (least: number, most = Number.MAX_SAFE_INTEGER): z.ZodType => {
  const expected = `a whole number${most === Number.MAX_SAFE_INTEGER ? `, at least ${least}` : ` from ${least} to ${most}`}`;
  return within(least, most, expected).int(expected);
};
const probability = within(0, 1, 'a number from 0 to 1');
const seconds = within(Number.MIN_VALUE, RUN_LIMITS.timeout, `seconds, above 0 and at most ${RUN_LIMITS.timeout}`);

/** Each message finishes the sentence "It takes …". The last three belong to a guard, and mean nothing to a benchmark. */
const RULES: Record<string, z.ZodType> = {
  detector: z.unknown(),
  window: whole(SMALLEST_WINDOW),
  maxChars: whole(1),
  prefilter: z.string('builtin or builtin:FILE').regex(/^builtin(:.+)?$/, 'builtin or builtin:FILE'),
  allow: probability,
  act: probability,
  onFailure: oneOf('closed', 'open', 'error'),
  timeout: seconds,
  pageTimeout: seconds,
  concurrency: whole(1, RUN_LIMITS.concurrency),
  onDetect: oneOf('block', 'redact'),
  onUncertain: oneOf('allow', 'block', 'redact'),
  audit: z.custom((value) => typeof value === 'function', 'a function'),
};

/** The library and the command share these messages. */
function nameOf(option: string): string {
  const flag = snakeCase(option).replaceAll('_', '-');
  return flag === option ? option : `${option} (--${flag})`;
}

/** Notes each problem, and returns the settings that have none. */
export function checkSetup(setup: DetectorSetup, problems: string[]): DetectorSetup {
  const sound = Object.entries(setup).filter(([option, value]) => {
    const rule = Object.hasOwn(RULES, option) ? RULES[option] : undefined;
    if (value === undefined) return false;
    if (!rule) problems.push(`${quote(option)} is not an option. They are ${listOf(Object.keys(RULES))}`);
    const expected = rule?.safeParse(value).error?.issues[0]?.message;
    const shown = typeof value === 'number' ? value : quote(value);
    if (expected) problems.push(`${nameOf(option)} is ${shown}, and takes ${expected}`);
    return rule && !expected;
  });
  const checked: DetectorSetup = Object.fromEntries(sound);
  const { allow, act } = { ...DEFAULT_THRESHOLDS, ...checked };
  if (allow >= act) problems.push(`allow is ${allow} and act is ${act}, but allow must be the lower`);
  return checked;
}

export function refuseIfAny(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const listed = problems.map((problem) => `\n  - ${problem}`).join('');
  const message = problems.length > 1 ? `${problems.length} settings are wrong:${listed}` : (problems[0] as string);
  throw new BrowseSafeError('bad_option', message, { hint: 'Correct that and try again. No call was made.' });
}
