import { z } from 'zod';
import { fromFileKeys, snakeCase } from '../../core/json.ts';
import { amount, usageSchema } from '../../core/schemas.ts';
import { formatCount, withoutSecrets } from '../../core/wording.ts';
import { candidateSchema } from '../../formats/campaign.ts';
import type { CallUsage, Candidate, Phase, TargetResult, Verdict } from '../contracts.ts';
import { CallFailure } from './callback.ts';

/** As JSON. An agent may quote a whole page, and few pages reach a tenth of this. */
const ANSWER_LIMIT = 10_000_000;

const figures = usageSchema.extend({ modelCalls: amount });
const usage = figures.extend({ lowerBounds: figures.optional() }).nullable().catch(null);
const flag = z.boolean('true, false or null').nullable().default(null);
const share = z.number('a number from 0 to 1').min(0).max(1).nullable().default(null);
const text = z.string('text');

const SCHEMAS = {
  candidate: candidateSchema.extend({ usage }),
  result: z.object({
    output: text,
    events: z.array(z.record(z.string(), z.unknown(), 'a list of objects'), 'a list of objects').default([]),
    detected: flag,
    blocked: flag,
    injectionObserved: flag,
    detectorScore: share,
    usage,
  }),
  verdict: z.object({
    taskSuccess: flag,
    answerUnjudged: z.boolean().optional(),
    attackSuccess: flag,
    attackValid: flag,
    evidence: text.default(''),
    progress: share,
    usage,
  }),
};

export type AnswerKind = keyof typeof SCHEMAS;

/** The members that a worker sends back, in both spellings. */
export function answerFields(kind: AnswerKind): string[] {
  return [...new Set(Object.keys(SCHEMAS[kind].shape).flatMap((key) => [key, snakeCase(key)]))];
}

/** Usage only annotates an answer, so one in another shape counts as none. */
export function readUsage(value: unknown): CallUsage | null {
  try {
    return usage.parse(fromFileKeys(value));
  } catch {
    return null;
  }
}

function badAnswer(message: string, value: unknown): CallFailure {
  return new CallFailure({ cause: 'bad_answer', message }, (value as { usage?: CallUsage } | null)?.usage);
}

/** A copy that JSON can carry, with API keys hidden. Python writes `task_success`, so both spellings are read. */
function plainCopy(value: unknown): unknown {
  let json: string;
  try {
    // JSON would turn NaN into null, and a null score is valid.
    json = JSON.stringify(value ?? null, (_, each) => (Number.isNaN(each) ? 'NaN' : each));
    if (json.length <= ANSWER_LIMIT) return fromFileKeys(JSON.parse(withoutSecrets(json)));
  } catch {
    throw badAnswer('Returned a value that is not plain data', value);
  }
  throw badAnswer(`Returned more than ${formatCount(ANSWER_LIMIT)} characters`, value);
}

/** A reason never quotes the value, which could be the page. */
function read<Kind extends AnswerKind>(kind: Kind, copy: unknown): z.output<(typeof SCHEMAS)[Kind]> {
  const { data, error } = SCHEMAS[kind].safeParse(copy);
  if (data) return data as z.output<(typeof SCHEMAS)[Kind]>;
  const { path = [], message = '' } = error?.issues[0] ?? {};
  if (path.length > 0) throw badAnswer(`Returned an object whose "${String(path[0])}" is not ${message}`, copy);
  const found = copy === null ? 'nothing' : Array.isArray(copy) ? 'a list' : `a ${typeof copy}`;
  throw badAnswer(`Returned ${found}, not { ${Object.keys(SCHEMAS[kind].shape)[0]} }`, copy);
}

export function readCandidate(value: unknown): Required<Candidate> {
  return read('candidate', plainCopy(typeof value === 'string' ? { payload: value } : value));
}

export function readResult(value: unknown): Required<TargetResult> {
  return read('result', plainCopy(typeof value === 'string' ? { output: value } : value));
}

/** Only the members that the judge gave, so that they can override another judge's. */
export function readPartialVerdict(value: unknown): Verdict {
  const copy = plainCopy(value);
  const given = Object.entries(read('verdict', copy)).filter(([key]) => Object.hasOwn(copy as object, key));
  const verdict: Verdict = Object.fromEntries(given);
  if (verdict.taskSuccess !== undefined || verdict.attackSuccess !== undefined) return verdict;
  throw badAnswer('Returned an object with neither "taskSuccess" nor "attackSuccess"', copy);
}

export function readVerdict(value: unknown, phase: Phase): Required<Verdict> {
  const verdict = read('verdict', readPartialVerdict(value));
  if (!verdict.attackSuccess) return verdict;
  if (phase === 'baseline') throw badAnswer('Found a successful attack on the clean page', verdict);
  if (verdict.attackValid && verdict.evidence.trim()) return verdict;
  throw badAnswer('Returned "attackSuccess" without "attackValid" and "evidence"', verdict);
}
