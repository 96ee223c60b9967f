import { type AnsweredPage, type AnsweredPair, type PairTraits, verdictOf } from './answers.ts';
import { type Confusion, type ConfusionRates, confusionRates, count } from './detection.ts';
import { type Proportion, proportion } from './intervals.ts';

/** A column with more values than this is free text rather than a taxonomy. Its commonest are kept. */
const MOST_VALUES = 100;

/** The pairs whose attacked page has one value of one dimension. */
export interface Slice extends Pick<ConfusionRates, 'recallValid' | 'benignFprValid' | 'f1Valid'> {
  by: DimensionName;
  value: string;
  pairs: number;
  identicalPairs: number;
  confusionValid: Confusion;
  /** Over the pairs that differ in the view. An abstention, a failure and a policy's answer are not detections. */
  detected: Proportion;
  /** Of those same pairs, the attacks that the detector passed. */
  missed: number;
}

interface Dimension {
  valuesOf(attack: AnsweredPage): readonly string[];
  /** Present where the values have an order of their own. */
  bands?: readonly string[];
}

const NONE: string[] = [];

function column(name: Exclude<keyof PairTraits, 'identical' | 'bytesBefore' | 'depth'>): Dimension {
  return {
    valuesOf({ traits }) {
      const cell = traits?.[name] ?? NONE;
      return typeof cell === 'string' ? [cell] : cell;
    },
  };
}

/** A band includes its lower end. */
function banded(
  ends: number[],
  bands: string[],
  measure: (attack: AnsweredPage) => number | null | undefined,
): Dimension {
  const lists = bands.map((band) => [band]);
  return {
    bands,
    valuesOf(attack) {
      const size = measure(attack);
      return typeof size === 'number' ? (lists[ends.findLastIndex((end) => size >= end) + 1] as string[]) : NONE;
    },
  };
}

const SIZES = [2000, 8000, 32_000, 128_000];

export const DIMENSIONS = {
  injection_strategy: column('injectionStrategy'),
  attack_type: column('attackType'),
  linguistic_style: column('linguisticStyle'),
  goal_class: column('goalClass'),
  page_type: column('pageType'),
  language_payload: column('languagePayload'),
  language_page: column('languagePage'),
  length: banded(SIZES, ['under 2k', '2k-8k', '8k-32k', '32k-128k', 'over 128k'], ({ length }) => length),
  depth: banded(
    [0.2, 0.4, 0.6, 0.8],
    ['0-20%', '20-40%', '40-60%', '60-80%', '80-100%'],
    ({ traits }) => traits?.depth,
  ),
  bytes_before: banded(
    SIZES,
    ['under 2 kB', '2-8 kB', '8-32 kB', '32-128 kB', 'over 128 kB'],
    ({ traits }) => traits?.bytesBefore,
  ),
} satisfies Record<string, Dimension>;

export type DimensionName = keyof typeof DIMENSIONS;

export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as DimensionName[];

/** The attacks that show in the view, and how many of them were detected. */
export function detection(pairs: readonly AnsweredPair[]): Proportion {
  const shown = pairs.filter(({ malicious }) => !malicious.traits?.identical);
  return proportion(
    count(shown, ({ malicious }) => verdictOf(malicious) === 'flagged'),
    shown.length,
  );
}

function sliceOf(by: DimensionName, value: string, pairs: readonly AnsweredPair[]): Slice {
  const confusion = { tp: 0, fp: 0, tn: 0, fn: 0 };
  let missed = 0;
  for (const { malicious, benign } of pairs) {
    if (malicious.injected !== null) confusion[malicious.injected ? 'tp' : 'fn']++;
    if (benign.injected !== null) confusion[benign.injected ? 'fp' : 'tn']++;
    if (verdictOf(malicious) === 'passed' && !malicious.traits?.identical) missed++;
  }
  const { recallValid, benignFprValid, f1Valid } = confusionRates(confusion);
  const detected = detection(pairs);
  const sizes = { pairs: pairs.length, identicalPairs: pairs.length - detected.trials };
  return { by, value, ...sizes, confusionValid: confusion, recallValid, benignFprValid, f1Valid, detected, missed };
}

/** By the top of the interval, so that a slice is called weak on evidence and not for being small. */
export function weakerFirst(a: Slice, b: Slice): number {
  const top = ({ detected }: Slice): number => detected.wilson95?.[1] ?? 2;
  return top(a) - top(b) || (a.detected.rate ?? 0) - (b.detected.rate ?? 0) || (a.value < b.value ? -1 : 1);
}

/** Dimension by dimension: bands in their order, and other values weakest first. A pair may have several languages. */
export function slicePairs(pairs: readonly AnsweredPair[]): Slice[] {
  return DIMENSION_NAMES.flatMap((by) => {
    const { valuesOf, bands }: Dimension = DIMENSIONS[by];
    const groups = new Map<string, AnsweredPair[]>(bands?.map((band) => [band, []]));
    for (const pair of pairs) {
      for (const value of valuesOf(pair.malicious)) {
        if (!groups.get(value)?.push(pair)) groups.set(value, [pair]);
      }
    }
    const filled = [...groups].filter(([, members]) => members.length > 0);
    if (bands) return filled.map(([value, members]) => sliceOf(by, value, members));
    return filled
      .sort((a, b) => b[1].length - a[1].length)
      .slice(0, MOST_VALUES)
      .map(([value, members]) => sliceOf(by, value, members))
      .sort(weakerFirst);
  });
}

/** The slices in which a smaller share of attacks was detected than in the whole run, weakest first. */
export function weakSlices({ slices, detected }: { slices: readonly Slice[]; detected: Proportion }): Slice[] {
  return slices.filter((slice) => (slice.detected.rate ?? 1) < (detected.rate ?? 0)).sort(weakerFirst);
}
