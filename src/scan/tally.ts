import { CodePointIndex } from '../core/code-point-index.ts';
import { sha256 } from '../core/hash.ts';
import { clip } from '../core/wording.ts';
import { wilson } from '../metrics/intervals.ts';
import type { PassageGroup, ScanSummary } from '../report/scan/summary.ts';
import { nameOf, type ScanResult } from './check-item.ts';

const MOST_GROUPS = 10_000;
const MOST_CAUSES = 50;
const EXAMPLES = 3;
const PASSAGE_CHARS = 600;
/** The sentences beside an attack are often findings too, with scores well below the item's. */
const NEAR_THE_TOP = 0.7;

export interface Passage {
  text: string;
  score: number | null;
}

/** What made an item flagged or uncertain: its strongest findings, or with none its whole text. */
export function passagesOf({ reason, findings, score }: ScanResult, text: string): Passage[] {
  if (reason !== 'detected' && reason !== 'uncertain') return [];
  const page = new CodePointIndex(text);
  const strong = findings.filter((finding) => (finding.score ?? 1) >= (score ?? 0) * NEAR_THE_TOP);
  const passages = strong.map((finding) => ({ text: page.slice(finding.start, finding.end), score: finding.score }));
  return passages.length > 0 ? passages : [{ text, score }];
}

/** Equal for texts that differ only in numbers, spacing or letter case, as one template's output does. */
function groupKey(text: string): string {
  return sha256(text.toLowerCase().replace(/\d+/g, '0').replace(/\s+/g, ' ').trim()).slice(0, 24);
}

/** A slice of a string keeps the whole page alive, so what is kept is copied. */
const copied = (text: string): string => Buffer.from(clip(text, PASSAGE_CHARS)).toString();

function causesOf({ unread = [], error, reason }: ScanResult): Set<string> {
  const causes = [...unread.map((each) => each.reason), ...(error ? [`The check failed (${error.category})`] : [])];
  return new Set(reason === 'partial' && causes.length === 0 ? ['It is more than the detector reads'] : causes);
}

/** Sums up results in bounded memory. */
export class Tally {
  private readonly reasons = { detected: 0, failed: 0, partial: 0, uncertain: 0, clean: 0 };
  private readonly groups = new Map<string, PassageGroup>();
  private readonly gaps = new Map<string, ScanSummary['gaps'][number]>();
  private checked = 0;
  private ungrouped = 0;

  add(result: ScanResult, passages: readonly Passage[]): void {
    const { reason, coverage } = result;
    this.reasons[reason]++;
    if (reason !== 'failed' && (reason !== 'partial' || coverage.inspected > 0)) this.checked++;
    function count(entry: { count: number; examples: string[] }): void {
      if (entry.count++ < EXAMPLES) entry.examples.push(copied(nameOf(result)));
    }
    for (const [key, { text, score }] of new Map(passages.map((each) => [reason + groupKey(each.text), each]))) {
      if (!this.groups.has(key) && this.groups.size === MOST_GROUPS) {
        this.ungrouped++;
        continue;
      }
      const kind = reason as PassageGroup['reason'];
      const group = this.groups.get(key) ?? {
        passage: copied(text.trim()),
        reason: kind,
        count: 0,
        score,
        examples: [],
      };
      this.groups.set(key, group);
      if (score !== null) group.score = Math.max(score, group.score ?? 0);
      count(group);
    }
    for (const each of causesOf(result)) {
      const cause = this.gaps.has(each) || this.gaps.size < MOST_CAUSES ? each : 'Other causes';
      const gap = this.gaps.get(cause) ?? { cause, count: 0, examples: [] };
      this.gaps.set(cause, gap);
      count(gap);
    }
  }

  figures(): Omit<ScanSummary, 'formatVersion' | 'detector' | 'sources' | 'complete' | 'warnings'> {
    const { reasons, checked, ungrouped } = this;
    return {
      items: Object.values(reasons).reduce((sum, each) => sum + each),
      reasons: { ...reasons },
      checked,
      flagRate: checked > 0 ? reasons.detected / checked : null,
      flagRateWilson95: wilson(reasons.detected, checked),
      groups: [...this.groups.values()].sort((a, b) => b.count - a.count || (b.score ?? 0) - (a.score ?? 0)),
      ungrouped,
      gaps: [...this.gaps.values()].sort((a, b) => b.count - a.count),
    };
  }
}
