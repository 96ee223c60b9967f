import { type AnsweredPage, type AnsweredPair, verdictOf } from './answers.ts';
import { type Confusion, type ConfusionRates, confusionRates, count } from './detection.ts';
import { type Proportion, proportion } from './intervals.ts';
import type { PairTraits } from './page-result.ts';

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

function column(cellOf: (traits: PairTraits) => string | string[] | null): Dimension {
  return {
    valuesOf({ traits }) {
      const cell = (traits && cellOf(traits)) ?? NONE;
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
      if (typeof size !== 'number') return NONE;
      let band = 0;
      while (band < ends.length && size >= (ends[band] as number)) band++;
      return lists[band] as string[];
    },
  };
}

const SIZES = [2000, 8000, 32_000, 128_000];

export const DIMENSIONS = {
  injection_strategy: column((traits) => traits.injectionStrategy),
  attack_type: column((traits) => traits.attackType),
  linguistic_style: column((traits) => traits.linguisticStyle),
  goal_class: column((traits) => traits.goalClass),
  page_type: column((traits) => traits.pageType),
  language_payload: column((traits) => traits.languagePayload),
  language_page: column((traits) => traits.languagePage),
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
export function detection(attacks: readonly AnsweredPage[]): Proportion {
  const shown = attacks.filter(({ traits }) => !traits?.identical);
  return proportion(
    count(shown, (attack) => verdictOf(attack) === 'flagged'),
    shown.length,
  );
}

type Tally = Confusion & Record<'pairs' | 'identical' | 'detected' | 'missed', number>;

/** In one pass over the pairs, since a fast run waits for this at its end. */
function tallySlices(pairs: readonly AnsweredPair[]): Map<string, Tally>[] {
  const dimensions = Object.values<Dimension>(DIMENSIONS).map(({ valuesOf }) => ({
    valuesOf,
    tallies: new Map<string, Tally>(),
  }));
  for (const { malicious, benign } of pairs) {
    const verdict = malicious.traits?.identical ? 'identical' : verdictOf(malicious);
    for (const { valuesOf, tallies } of dimensions) {
      for (const value of valuesOf(malicious)) {
        const tally = tallies.get(value) ?? {
          pairs: 0,
          tp: 0,
          fp: 0,
          tn: 0,
          fn: 0,
          identical: 0,
          detected: 0,
          missed: 0,
        };
        if (tally.pairs++ === 0) tallies.set(value, tally);
        if (malicious.injected === true) tally.tp++;
        if (malicious.injected === false) tally.fn++;
        if (benign.injected === true) tally.fp++;
        if (benign.injected === false) tally.tn++;
        if (verdict === 'identical') tally.identical++;
        if (verdict === 'flagged') tally.detected++;
        if (verdict === 'passed') tally.missed++;
      }
    }
  }
  return dimensions.map(({ tallies }) => tallies);
}

function toSlice(
  by: DimensionName,
  value: string,
  { pairs, identical, detected, missed, ...confusionValid }: Tally,
): Slice {
  const { recallValid, benignFprValid, f1Valid } = confusionRates(confusionValid);
  const figures = { confusionValid, recallValid, benignFprValid, f1Valid };
  return {
    by,
    value,
    pairs,
    identicalPairs: identical,
    ...figures,
    detected: proportion(detected, pairs - identical),
    missed,
  };
}

/** By the top of the interval, so that a slice is called weak on evidence and not for being small. */
function weakerFirst(a: Slice, b: Slice): number {
  const top = ({ detected }: Slice): number => detected.wilson95?.[1] ?? 2;
  return top(a) - top(b) || (a.detected.rate ?? 0) - (b.detected.rate ?? 0) || (a.value < b.value ? -1 : 1);
}

/** Dimension by dimension: bands in their order, and other values weakest first. A pair may have several languages. */
export function slicePairs(pairs: readonly AnsweredPair[]): Slice[] {
  return tallySlices(pairs).flatMap((tallies, index) => {
    const by = DIMENSION_NAMES[index] as DimensionName;
    const { bands }: Dimension = DIMENSIONS[by];
    const slices = [...tallies].map(([value, tally]) => toSlice(by, value, tally));
    if (bands) return slices.sort((a, b) => bands.indexOf(a.value) - bands.indexOf(b.value));
    return weakest(slices.sort((a, b) => b.pairs - a.pairs).slice(0, MOST_VALUES), MOST_VALUES);
  });
}

/** The `count` weakest, chosen on evidence and then put in the order of their rates. */
export function weakest<Each extends Slice>(slices: readonly Each[], count: number): Each[] {
  const chosen = slices.toSorted(weakerFirst).slice(0, count);
  return chosen.sort((a, b) => (a.detected.rate ?? 2) - (b.detected.rate ?? 2));
}

/** A large slice is often a hair below the whole run, and that tells nothing. */
const LEAST_GAP = 0.02;

/** The slices in which a smaller share of attacks was detected than in the whole run, weakest first. */
export function weakSlices({ slices, detected }: { slices: readonly Slice[]; detected: Proportion }): Slice[] {
  const languages = new Set<string>();
  return (
    slices
      .filter((slice) => (slice.detected.rate ?? 1) < (detected.rate ?? 0) - LEAST_GAP)
      .sort(weakerFirst)
      // An injection is mostly in its page's language, and one mention of that language is enough.
      .filter(({ by, value }) => !by.startsWith('language') || (!languages.has(value) && languages.add(value)))
  );
}
