import { CodePointIndex, type Span } from '../core/code-point-index.ts';
import { sha256 } from '../core/hash.ts';
import { addUsage } from '../core/usage.ts';
import type { Reading } from '../detectors/reading/page-reading.ts';

/** A detector may name only its worst passages, so removing those can bring others to light. */
const MOST_ROUNDS = 4;

/** The hashes by which a policy names these passages. */
export function passageHashes(text: string, spans: readonly Span[]): string[] {
  const page = spans.length > 0 ? new CodePointIndex(text) : undefined;
  return spans.map(({ start, end }) => sha256(page?.slice(start, end).trim() ?? ''));
}

/** Blanks the known passages and reads the text again, so that an attack beside one is still found. */
export async function readPastFalseAlarms(
  text: string,
  known: ReadonlySet<string>,
  read: (text: string) => Promise<Reading>,
): Promise<Reading> {
  let reading = await read(text);
  let rest = text;
  for (let round = 0; round < MOST_ROUNDS && known.size > 0 && reading.findings.length > 0; round++) {
    const hashes = passageHashes(rest, reading.findings);
    const page = new CodePointIndex(rest);
    const spans = known.has(sha256(rest))
      ? [{ start: 0, end: page.length }]
      : reading.findings.filter((_, index) => known.has(hashes[index] as string));
    if (spans.length === 0) break;
    const kept = spans.map(
      ({ start, end }, at) => page.slice(spans[at - 1]?.end ?? 0, start) + ' '.repeat(end - start),
    );
    rest = kept.join('') + page.slice(spans.at(-1)?.end ?? 0);
    const next = await read(rest);
    reading = { ...next, usage: addUsage(reading.usage, next.usage) };
  }
  return reading;
}
