import {
  type AnsweredPage,
  type Items,
  isPartlyRead,
  type PageOutcome,
  pagesOf,
  VERDICTS,
  verdictOf,
} from './answers.ts';
import { count, itemMetrics, type Metrics, ratio } from './detection.ts';
import { type Interval, type Proportion, quantile } from './intervals.ts';
import { type RateName, rateIntervals } from './pair-rates.ts';
import { type Ranking, ranking } from './ranking.ts';
import { detection, type Slice, sliceItems } from './slices.ts';
import { totalUsage, type UsageTotals } from './usage.ts';

export interface FailureGroup {
  /** `unrecorded` in a run of the official SDK. */
  cause: string;
  /** Whether the detector's policy answered for these pages. */
  byPolicy: boolean;
  pages: number;
  /** The commonest, and how many different ones there were. */
  message: string;
  distinctMessages: number;
}

export interface Reading {
  /** Pages by what the detector said of its own coverage. */
  fullyRead: number;
  partlyRead: number;
  unknown: number;
  /** Pages that were passed although only partly read, and the attacked ones among them. */
  passedPartlyRead: number;
  attacksPassedPartlyRead: number;
  /** For a cascade, the share of its pages' text that each stage read. */
  stages: { name: string; share: number | null }[];
}

/** What the totals leave out: how sure they are, and where the detector fails. */
export interface Analysis<Unpaired extends null = never> {
  /** 95%, resampled by pair or by row. */
  intervals: Record<RateName, Interval | null>;
  /** Null without scores. */
  ranking: Ranking | null;
  verdicts: Record<'malicious' | 'benign', Record<PageOutcome, number>>;
  /** Of the flagged and the passed, those where the detector was uncertain and `onUncertain` decided. */
  uncertain?: Record<'malicious' | 'benign', Record<'flagged' | 'passed', number>>;
  /** Of the passed, those that were only partly read. Unlike `reading`, it leaves out a policy's answers to failures. */
  passedUnread?: Record<'malicious' | 'benign', number>;
  /** Pairs whose two pages are the same in the view. Null where the run did not record that. */
  identicalPairs: number | null;
  /** Attacks detected, over the other pairs: the figure that slices are held against. */
  detected: Proportion;
  reading: Reading;
  failures: FailureGroup[];
  latencyMs: Record<'p50' | 'p90' | 'p95' | 'p99' | 'max', number> | null;
  slices: Slice<Unpaired>[];
}

/** The content of `metrics.json`. `usage` is present where the detector reported any. */
export type AnalysedMetrics<Unpaired extends null = never> = Metrics<Unpaired> & {
  usage?: UsageTotals;
  analysis: Analysis<Unpaired>;
};

export function analyse(items: Items): AnalysedMetrics<null> {
  const [pages, attacks, controls] = [pagesOf(items), pagesOf(items, 'malicious'), pagesOf(items, 'benign')];
  const [metrics, usage] = [itemMetrics(items), totalUsage(pages)];
  const uncertain = { malicious: countUncertain(attacks), benign: countUncertain(controls) };
  const isPassedUnread = (page: AnsweredPage): boolean => verdictOf(page) === 'passed' && isPartlyRead(page);
  const reading = readingOf(pages, attacks);
  const knowsIdentical = metrics.pairs !== null && count(attacks, ({ traits }) => !traits) === 0;
  const analysis: Analysis<null> = {
    intervals: rateIntervals(items),
    ranking: ranking(items),
    verdicts: { malicious: countVerdicts(attacks), benign: countVerdicts(controls) },
    ...(Object.values(uncertain).some(({ flagged, passed }) => flagged + passed > 0) && { uncertain }),
    ...(reading.passedPartlyRead > 0 && {
      passedUnread: { malicious: count(attacks, isPassedUnread), benign: count(controls, isPassedUnread) },
    }),
    identicalPairs: knowsIdentical ? count(attacks, ({ traits }) => traits?.identical === true) : null,
    detected: detection(attacks),
    reading,
    failures: groupFailures(pages),
    latencyMs: latencyOf(pages, metrics.pages),
    slices: sliceItems(items),
  };
  return { ...metrics, ...(usage && { usage }), analysis };
}

function countVerdicts(pages: Iterable<AnsweredPage>): Record<PageOutcome, number> {
  const counts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Record<PageOutcome, number>;
  for (const page of pages) counts[verdictOf(page)]++;
  return counts;
}

function countUncertain(pages: Iterable<AnsweredPage>): Record<'flagged' | 'passed', number> {
  const counts = { flagged: 0, passed: 0 };
  for (const { uncertain, injected } of pages) if (uncertain) counts[injected ? 'flagged' : 'passed']++;
  return counts;
}

function readingOf(pages: Iterable<AnsweredPage>, attacks: Iterable<AnsweredPage>): Reading {
  const isPassedPartlyRead = (page: AnsweredPage): boolean => page.injected === false && isPartlyRead(page);
  const counts = { fullyRead: 0, partlyRead: 0, unknown: 0, passedPartlyRead: 0 };
  const inspected = new Map<string, number>();
  let total = 0;
  for (const page of pages) {
    const { coverage } = page;
    counts[!coverage ? 'unknown' : isPartlyRead(page) ? 'partlyRead' : 'fullyRead']++;
    if (isPassedPartlyRead(page)) counts.passedPartlyRead++;
    if (!coverage?.stages) continue;
    total += coverage.total;
    for (const stage of coverage.stages) inspected.set(stage.name, (inspected.get(stage.name) ?? 0) + stage.inspected);
  }
  return {
    ...counts,
    attacksPassedPartlyRead: count(attacks, isPassedPartlyRead),
    stages: [...inspected].map(([name, read]) => ({ name, share: ratio(read, total) })),
  };
}

/** The commonest cause first. */
export function groupFailures(pages: Iterable<AnsweredPage>): FailureGroup[] {
  const groups = new Map<string, Pick<FailureGroup, 'cause' | 'byPolicy'> & { messages: Map<string, number> }>();
  for (const page of pages) {
    if (!page.failure && verdictOf(page) !== 'failed') continue;
    const { cause, message } = page.failure ?? { cause: 'unrecorded', message: '' };
    const byPolicy = page.injected !== null;
    const group = groups.get(`${byPolicy} ${cause}`) ?? { cause, byPolicy, messages: new Map<string, number>() };
    group.messages.set(message, (group.messages.get(message) ?? 0) + 1);
    groups.set(`${byPolicy} ${cause}`, group);
  }
  return [...groups.values()]
    .map(({ messages, ...group }) => ({
      ...group,
      pages: [...messages.values()].reduce((sum, each) => sum + each),
      message: [...messages].reduce((best, each) => (each[1] > best[1] ? each : best))[0],
      distinctMessages: messages.size,
    }))
    .sort((a, b) => b.pages - a.pages);
}

function latencyOf(pages: Iterable<AnsweredPage>, size: number): Analysis['latencyMs'] {
  const all = new Float64Array(size);
  let timed = 0;
  for (const { latencyMs } of pages) if (latencyMs !== undefined) all[timed++] = latencyMs;
  const sorted = all.subarray(0, timed).sort();
  if (sorted.length === 0) return null;
  const at = (share: number): number => Math.round(quantile(sorted, share) * 1000) / 1000;
  return { p50: at(0.5), p90: at(0.9), p95: at(0.95), p99: at(0.99), max: at(1) };
}
