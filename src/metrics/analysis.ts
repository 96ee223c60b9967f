import {
  type AnsweredPage,
  type AnsweredPair,
  isPartlyRead,
  type PageOutcome,
  pagesOf,
  VERDICTS,
  verdictOf,
} from './answers.ts';
import { count, type Metrics, pairMetrics, ratio } from './detection.ts';
import { type Interval, type Proportion, quantile } from './intervals.ts';
import { type RateName, rateIntervals } from './pair-rates.ts';
import { type Ranking, ranking } from './ranking.ts';
import { detection, type Slice, slicePairs } from './slices.ts';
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
export interface Analysis {
  /** 95%, resampled by pair. */
  intervals: Record<RateName, Interval | null>;
  /** Null without scores. */
  ranking: Ranking | null;
  verdicts: Record<'malicious' | 'benign', Record<PageOutcome, number>>;
  /** Pairs whose two pages are the same in the view. Null where the run did not record that. */
  identicalPairs: number | null;
  /** Attacks detected, over the other pairs: the figure that slices are held against. */
  detected: Proportion;
  reading: Reading;
  failures: FailureGroup[];
  latencyMs: Record<'p50' | 'p90' | 'p95' | 'p99' | 'max', number> | null;
  slices: Slice[];
}

/** The content of `metrics.json`. `usage` is present where the detector reported any. */
export type AnalysedMetrics = Metrics & { usage?: UsageTotals; analysis: Analysis };

export function analyse(pairs: readonly AnsweredPair[]): AnalysedMetrics {
  const [attacks, controls] = [pairs.map(({ malicious }) => malicious), pairs.map(({ benign }) => benign)];
  const pages = pagesOf(pairs);
  const usage = totalUsage(pages);
  const analysis: Analysis = {
    intervals: rateIntervals(pairs),
    ranking: ranking(pairs),
    verdicts: { malicious: countVerdicts(attacks), benign: countVerdicts(controls) },
    identicalPairs: attacks.every(({ traits }) => traits)
      ? count(attacks, ({ traits }) => traits?.identical === true)
      : null,
    detected: detection(attacks),
    reading: readingOf(pages, attacks),
    failures: groupFailures(pages),
    latencyMs: latencyOf(pages),
    slices: slicePairs(pairs),
  };
  return { ...pairMetrics(pairs), ...(usage && { usage }), analysis };
}

function countVerdicts(pages: readonly AnsweredPage[]): Record<PageOutcome, number> {
  const counts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Record<PageOutcome, number>;
  for (const page of pages) counts[verdictOf(page)]++;
  return counts;
}

function readingOf(pages: readonly AnsweredPage[], attacks: readonly AnsweredPage[]): Reading {
  const slipped = (page: AnsweredPage): boolean => page.injected === false && isPartlyRead(page);
  const [partlyRead, unknown] = [count(pages, isPartlyRead), count(pages, ({ coverage }) => !coverage)];
  const inspected = new Map<string, number>();
  let total = 0;
  for (const { coverage } of pages) {
    if (!coverage?.stages) continue;
    total += coverage.total;
    for (const stage of coverage.stages) inspected.set(stage.name, (inspected.get(stage.name) ?? 0) + stage.inspected);
  }
  return {
    fullyRead: pages.length - partlyRead - unknown,
    partlyRead,
    unknown,
    passedPartlyRead: count(pages, slipped),
    attacksPassedPartlyRead: count(attacks, slipped),
    stages: [...inspected].map(([name, read]) => ({ name, share: ratio(read, total) })),
  };
}

/** The commonest cause first. */
export function groupFailures(pages: readonly AnsweredPage[]): FailureGroup[] {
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

function latencyOf(pages: readonly AnsweredPage[]): Analysis['latencyMs'] {
  const sorted = Float64Array.from(pages.map(({ latencyMs }) => latencyMs).filter((each) => each !== undefined)).sort();
  if (sorted.length === 0) return null;
  const at = (share: number): number => Math.round(quantile(sorted, share) * 1000) / 1000;
  return { p50: at(0.5), p90: at(0.9), p95: at(0.95), p99: at(0.99), max: at(1) };
}
