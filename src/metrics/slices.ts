import { type AnsweredPage, type Items, verdictOf } from './answers.ts';
import { type Confusion, type ConfusionRates, confusionRates } from './detection.ts';
import { bandPosition, PAIR_DIMENSIONS, type SliceKey, slicesOf } from './dimensions.ts';
import { type Proportion, proportion } from './intervals.ts';

/** A column with more values than this is free text rather than a taxonomy. Its commonest are kept. */
export const MOST_VALUES = 100;
/** A large slice is often a hair worse than the whole run, and that tells nothing. */
const LEAST_GAP = 0.02;
/** How many slices a summary and a report name as the weakest. */
const WEAKEST = 3;

/** The pairs whose attacked page has one value of one dimension, or the rows that have it. */
export interface Slice<Unpaired extends null = never>
  extends SliceKey,
    Pick<ConfusionRates, 'recallValid' | 'benignFprValid' | 'f1Valid'> {
  pages: number;
  pairs: number | Unpaired;
  identicalPairs: number;
  confusionValid: Confusion;
  /** Over the attacks that show in the view. An abstention, a failure and a policy's answer to one are not detections. */
  detected: Proportion;
  /** Of those same attacks, the ones that the detector passed. */
  missed: number;
}

type AnySlice = Slice<null>;

/** The attacks that show in the view, and how many of them were detected. */
export function detection(attacks: Iterable<AnsweredPage>): Proportion {
  let [detected, shown] = [0, 0];
  for (const attack of attacks) {
    if (attack.traits?.identical) continue;
    shown++;
    if (verdictOf(attack) === 'flagged') detected++;
  }
  return proportion(detected, shown);
}

const NO_COUNTS = {
  attacks: 0,
  controls: 0,
  pairs: 0,
  identical: 0,
  detected: 0,
  missed: 0,
  tp: 0,
  fp: 0,
  tn: 0,
  fn: 0,
};

type Tally = typeof NO_COUNTS;

/** In one pass, since a fast run waits for this at its end. */
function tallySlices(items: Items): Map<string, Map<string, Tally>> {
  const dimensions = new Map<string, Map<string, Tally>>();
  for (const item of items) {
    const { malicious, benign } = item;
    const verdict = malicious && (malicious.traits?.identical ? 'identical' : verdictOf(malicious));
    for (const { by, value } of slicesOf(item)) {
      const tallies = dimensions.get(by) ?? new Map<string, Tally>();
      const tally = tallies.get(value) ?? { ...NO_COUNTS };
      if (tally.attacks + tally.controls === 0) dimensions.set(by, tallies.set(value, tally));
      if (malicious) tally.attacks++;
      if (benign) tally.controls++;
      if (malicious && benign) tally.pairs++;
      if (malicious?.injected === true) tally.tp++;
      if (malicious?.injected === false) tally.fn++;
      if (benign?.injected === true) tally.fp++;
      if (benign?.injected === false) tally.tn++;
      if (verdict === 'identical') tally.identical++;
      if (verdict === 'flagged') tally.detected++;
      if (verdict === 'passed') tally.missed++;
    }
  }
  return dimensions;
}

function toSlice(
  key: SliceKey,
  { attacks, controls, pairs, identical, detected, missed, ...confusionValid }: Tally,
): AnySlice {
  const { recallValid, benignFprValid, f1Valid } = confusionRates(confusionValid);
  return {
    ...key,
    pages: attacks + controls,
    pairs: pairs || null,
    identicalPairs: identical,
    ...{ confusionValid, recallValid, benignFprValid, f1Valid },
    detected: proportion(detected, attacks - identical),
    missed,
  };
}

/** By the top of the interval, so that a slice is called weak on evidence and not for being small. */
function weakerFirst(a: AnySlice, b: AnySlice): number {
  const top = ({ detected }: AnySlice): number => detected.wilson95?.[1] ?? 2;
  return top(a) - top(b) || (a.detected.rate ?? 0) - (b.detected.rate ?? 0) || (a.value < b.value ? -1 : 1);
}

function lowerRateFirst(a: AnySlice, b: AnySlice): number {
  return (a.detected.rate ?? 2) - (b.detected.rate ?? 2);
}

/** Dimension by dimension, the data's own columns first: bands in their order, and other values weakest first. */
export function sliceItems(items: Items): AnySlice[] {
  return [...tallySlices(items)]
    .sort(([a], [b]) => PAIR_DIMENSIONS.indexOf(a) - PAIR_DIMENSIONS.indexOf(b))
    .flatMap(([by, tallies]) =>
      [...tallies]
        .map(([value, tally]) => toSlice({ by, value }, tally))
        .sort((a, b) => b.pages - a.pages)
        .slice(0, MOST_VALUES)
        .sort((a, b) => bandPosition(a) - bandPosition(b) || lowerRateFirst(a, b) || weakerFirst(a, b)),
    );
}

/** The slices that fall furthest below the whole run's share of attacks detected: chosen on evidence, ordered by rate. */
export function weakSlices({ slices, detected }: { slices: readonly AnySlice[]; detected: Proportion }): AnySlice[] {
  const languages = new Set<string>();
  return (
    slices
      .filter((slice) => (slice.detected.rate ?? 1) < (detected.rate ?? 0) - LEAST_GAP)
      .sort(weakerFirst)
      // An injection is mostly in its page's language, and one mention of that language is enough.
      .filter(({ by, value }) => !by.startsWith('language') || (!languages.has(value) && languages.add(value)))
      .slice(0, WEAKEST)
      .sort(lowerRateFirst)
  );
}

export function falseAlarmsOf({ confusionValid: { fp, tn } }: Pick<AnySlice, 'confusionValid'>): Proportion {
  return proportion(fp, fp + tn);
}

/** The same for false alarms, chosen by the bottom of the interval. `overall` is the whole run's rate. */
export function noisySlices(slices: readonly AnySlice[], overall: number | null): AnySlice[] {
  const bottom = (slice: AnySlice): number => falseAlarmsOf(slice).wilson95?.[0] ?? 0;
  return slices
    .filter(({ benignFprValid }) => (benignFprValid ?? 0) > (overall ?? 1) + LEAST_GAP)
    .sort((a, b) => bottom(b) - bottom(a))
    .slice(0, WEAKEST)
    .sort((a, b) => (b.benignFprValid ?? 0) - (a.benignFprValid ?? 0));
}
