import { z } from 'zod';
import type { Detector } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { snakeCase } from '../core/json.ts';
import { RUN_LIMITS } from '../core/limits.ts';
import { listOf, quote } from '../core/wording.ts';
import type { ModelOptions } from './kinds/chat.ts';
import { type Action, DEFAULT_THRESHOLDS, type Thresholds } from './reading/bands.ts';
import { SMALLEST_WINDOW } from './reading/cut.ts';

/** A detector, how it reads a page, and what to do with its answer. `evaluate` scores what a guard deploys. */
export interface DetectorSetup {
  /**
   * A function; `builtin` (the default), `builtin-fast`, `builtin:FILE`, `hf:MODEL`, `jev`, `clm`, `laya`, `laya-served` or `s1a`;
   * `'MODULE:FUNCTION'` in JavaScript or Python; or a chat model, as `{ model: NAME }`.
   */
  detector?: Detector | string | ModelOptions;
  /** The built-in model's weights, as bytes or a path. Default: the shipped file, `browsesafe-ts/weights`. */
  weights?: Uint8Array | ArrayBuffer | string;
  /** Read the page in overlapping windows of at most this many code points. Default: what suits the detector. */
  window?: number;
  /** Read only this many code points, and say so. */
  maxChars?: number;
  /** `builtin`, `builtin-fast` or `builtin:FILE`: it reads the whole page, and the detector only the most suspicious parts. */
  prefilter?: string;
  /** A score at or below this passes. Default: 0.3. Setting either threshold overrules a function's own decision. */
  allow?: number;
  /** A score at or above this is a detection. Default: 0.7. */
  act?: number;
  /** One cut-off in place of `allow` and `act`: a score at or above it is a detection, and any other passes. */
  threshold?: number;
  /** `redact` removes the findings and checks the rest again; if that does not pass, all is blocked. Default: `block`. */
  onDetect?: 'block' | 'redact';
  /** Default: `allow` in a guard. In a benchmark, an uncertain page is an abstention unless this is set. */
  onUncertain?: Action;
  /** Block the page, pass it, or throw. Default: `closed` in a guard, and `error` in a benchmark. */
  onFailure?: 'closed' | 'open' | 'error';
  /** Timeout per call, in seconds. Default: what suits the detector. */
  timeout?: number;
  /** Timeout per page, in seconds. Default: a call's timeout for each window that is waiting, and once more. */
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
const PREFILTERS = 'builtin, builtin-fast or builtin:FILE';
const probability = within(0, 1, 'a number from 0 to 1');
const seconds = within(Number.MIN_VALUE, RUN_LIMITS.timeout, `seconds, above 0 and at most ${RUN_LIMITS.timeout}`);

/** Each message finishes the sentence "It takes …". A benchmark ignores a guard's `audit`. */
const RULES: Record<string, z.ZodType> = {
  detector: z.unknown(),
  weights: z.union([z.string().min(1), z.instanceof(Uint8Array), z.instanceof(ArrayBuffer)], 'bytes or a path'),
  window: whole(SMALLEST_WINDOW),
  maxChars: whole(1),
  prefilter: z.string(PREFILTERS).regex(/^builtin(-fast)?(:.+)?$/, PREFILTERS),
  allow: probability,
  act: probability,
  threshold: probability,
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
  if (checked.threshold !== undefined && (checked.allow ?? checked.act) !== undefined) {
    problems.push('threshold takes the place of allow and act, so give it alone');
  } else if (allow >= act) {
    problems.push(`allow is ${allow} and act is ${act}, but allow must be the lower. For one cut-off, use threshold`);
  }
  return checked;
}

/** Undefined leaves the decision to a detector that makes its own. */
export function thresholdsOf({ threshold, ...setup }: DetectorSetup, scoresOnly = false): Thresholds | undefined {
  const { allow = threshold, act = threshold } = setup;
  if (!scoresOnly && (allow ?? act) === undefined) return undefined;
  return { allow: allow ?? DEFAULT_THRESHOLDS.allow, act: act ?? DEFAULT_THRESHOLDS.act };
}

/** Notes a refusal among the other problems, rather than letting it hide them. */
export function noting<T>(problems: string[], open: () => T): T | undefined {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof BrowseSafeError)) throw error;
    problems.push(`${error.message}. ${error.hint}`);
    return undefined;
  }
}

export function refuseIfAny(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const listed = problems.map((problem) => `\n  - ${problem}`).join('');
  const message = problems.length > 1 ? `${problems.length} settings are wrong:${listed}` : (problems[0] as string);
  throw new BrowseSafeError('bad_option', message, { hint: 'Correct that and try again. No call was made.' });
}
