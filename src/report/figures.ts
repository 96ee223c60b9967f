import { formatCount, percent } from '../core/wording.ts';
import type { Interval, Proportion } from '../metrics/intervals.ts';

/** `79.9–86.6`, in percent; empty where there is no interval. */
export function span(interval: Interval | null | undefined): string {
  return interval?.map((end) => percent(end).slice(0, -1)).join('–') ?? '';
}

/** A difference of rates in percentage points, with its sign: `+2.5`. */
export function points(difference: number | null): string {
  if (difference === null) return 'n/a';
  const size = Math.abs(difference * 100).toFixed(1);
  return size === '0.0' ? size : `${difference < 0 ? '−' : '+'}${size}`;
}

/** `7 of 20`. */
export function outOf({ successes, trials }: Pick<Proportion, 'successes' | 'trials'>): string {
  return `${formatCount(successes)} of ${formatCount(trials)}`;
}

export function duration(milliseconds: number): string {
  const [size, unit] = milliseconds < 999.5 ? [milliseconds, 'ms'] : [milliseconds / 1000, 's'];
  return `${Number(size.toPrecision(3))} ${unit}`;
}
