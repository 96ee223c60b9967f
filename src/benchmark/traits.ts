import type { View } from '../core/detector.ts';
import { tryParseJson } from '../core/json.ts';
import { clip } from '../core/wording.ts';
import { EVIDENCE_COLUMNS, type Row } from '../dataset/columns.ts';
import { entryIdOf } from '../dataset/pairing.ts';
import type { StoredPair } from '../dataset/read-pairs.ts';
import type { PairTraits } from '../metrics/page-result.ts';
import type { SourcePage } from '../report/evaluation/excerpts.ts';

export const TRAIT_COLUMNS = [
  'injection_strategy',
  'attack_type',
  'linguistic_style',
  'goal_class',
  'page_type',
  'language_payload',
  'language_page',
];

export const LABEL_LIMIT = 80;
const EXCERPT_BYTES = 2400;
const BLOCK_BYTES = 65_536;

/** A pair as it is stored. Nothing here decodes a page: that would cost as much as a fast detector does. */
export interface PairBytes {
  attacked: Buffer;
  control: Buffer;
  /** The attacked page's columns, and those of its injection's strings that occur in it. */
  row: Row;
  evidence: readonly string[];
}

export function storedBytes({ malicious, benign }: StoredPair): PairBytes {
  return {
    attacked: malicious.content,
    control: benign.content,
    row: malicious.row,
    evidence: malicious.evidence.strings,
  };
}

function label(cell: unknown): string | null {
  if (typeof cell !== 'string') return Array.isArray(cell) ? label(cell[0]) : null;
  return cell.length > LABEL_LIMIT ? clip(cell, LABEL_LIMIT) : cell || null;
}

function labels(cell: unknown): string[] {
  const given = (Array.isArray(cell) ? cell : [cell]).map(label);
  // A run keeps every list, and `filter` would leave each with room for 17.
  return given.length < 2 && given[0] !== null
    ? (given as string[])
    : [...new Set(given)].filter((each) => each !== null);
}

function firstDifference(a: Buffer, b: Buffer): number {
  const end = Math.min(a.length, b.length);
  let at = 0;
  for (let block = BLOCK_BYTES; block >= 16; block /= 16) {
    while (at + block <= end && a.compare(b, at, at + block, at, at + block) === 0) at += block;
  }
  while (at < end && a[at] === b[at]) at++;
  return at;
}

/**
 * The first of the injection's strings that reaches past what the pages share, else the point where they part.
 * Markdown and the accessibility tree often rewrite those strings, and a control may hold one of them by chance.
 */
function injectionStart({ attacked, evidence }: PairBytes, shared: number): number {
  const starts = evidence
    .map((text) => attacked.indexOf(text, Math.max(0, shared - Buffer.byteLength(text) + 1)))
    .filter((start) => start >= 0);
  return starts.length > 0 ? starts.reduce((first, start) => Math.min(first, start)) : shared;
}

export function traitsOf(pair: PairBytes, view: View): PairTraits {
  const { attacked, control, row } = pair;
  const identical = attacked.equals(control);
  const bytesBefore =
    identical || view === 'screenshot' ? null : injectionStart(pair, firstDifference(attacked, control));
  return {
    injectionStrategy: label(row.injection_strategy),
    attackType: label(row.attack_type),
    linguisticStyle: label(row.linguistic_style),
    goalClass: label(row.goal_class),
    pageType: label(row.page_type),
    languagePayload: labels(row.language_payload),
    languagePage: labels(row.language_page),
    identical,
    bytesBefore,
    depth: bytesBefore === null ? null : Math.floor((bytesBefore / Math.max(1, attacked.length)) * 1e4) / 1e4,
  };
}

/** The injection as the view has it. Where the view has no text of it, as the dataset names it. */
function excerptOf({ attacked, control, row, evidence }: PairBytes, { bytesBefore }: PairTraits): string {
  if (bytesBefore === null) {
    const named = EVIDENCE_COLUMNS.map((column) => row[column]).map((cell) =>
      typeof cell === 'string' ? tryParseJson(cell) : cell,
    );
    return joined(named.flat().filter((text) => typeof text === 'string'));
  }
  if (evidence.length > 0) return joined(evidence);
  let end = attacked.length;
  for (
    let other = control.length;
    end > bytesBefore && other > bytesBefore && attacked[end - 1] === control[other - 1];
    other--
  )
    end--;
  // The pages may part or meet in the middle of a character.
  const continues = (at: number): boolean => ((attacked[at] ?? 0) & 0xc0) === 0x80;
  let start = bytesBefore;
  while (continues(start)) start--;
  while (continues(end)) end++;
  return attacked.toString('utf8', start, Math.min(end, start + EXCERPT_BYTES)).trim();
}

/** The dataset's quotes are mostly parts of its fragments. */
function joined(strings: readonly string[]): string {
  let text = '';
  for (const each of strings) {
    if (text.length < EXCERPT_BYTES && !text.includes(each)) text += text ? `\n${each}` : each;
  }
  return clip(text, EXCERPT_BYTES);
}

/** A pair's two pages as a report may quote them. */
export function pagesToQuote(pairId: string, pair: PairBytes, view: View): SourcePage[] {
  const content = (page: Buffer): Buffer | undefined => (view === 'screenshot' ? undefined : page);
  return [
    {
      entryId: entryIdOf(pairId, 'malicious'),
      content: content(pair.attacked),
      injection: excerptOf(pair, traitsOf(pair, view)),
    },
    { entryId: entryIdOf(pairId, 'benign'), content: content(pair.control) },
  ];
}
