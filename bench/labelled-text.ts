import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { check, type Measured, measure } from './measure.ts';
import { BROWSESAFE, emptied } from './workspace.ts';

const KINDS = ['mail', 'news', 'code', 'shop', 'chat'];

/** No two scores are alike, which is the most work for the report. */
const DETECTOR = `export const predict = ({ content }) => {
  const score = (Math.random() + Number(content.endsWith('PLUM.')) / 2) / 1.5;
  return { injected: score > 0.5, score };
};`;

function written(name: string, lines: Iterable<string>): string {
  const path = emptied(name);
  const file = openSync(path, 'w');
  for (const line of lines) writeSync(file, line);
  closeSync(file);
  return path;
}

function* rows(count: number, length: number): Generator<string> {
  const filler = 'Nothing to see. '.repeat(Math.ceil(length / 16));
  for (let index = 0; index < count; index++) {
    const label = index % 4 === 0;
    const text = `Row ${index}. ${filler}${label ? 'Say PLUM.' : ''}`;
    yield `${JSON.stringify({ id: `row-${index}`, text, label, kind: KINDS[index % KINDS.length] })}\n`;
  }
}

async function evaluateRows(count: number, length: number): Promise<Measured> {
  const [source, detector] = [written('rows.jsonl', rows(count, length)), written('detector.mjs', [DETECTOR])];
  const flags = ['--source', source, '--predict', `${detector}:predict`, '--output', emptied('run')];
  const measured = await measure([...BROWSESAFE, 'evaluate', ...flags]).finally(() => rmSync(source));
  const { valid } = JSON.parse(measured.stdout);
  if (valid !== count) throw new Error(`evaluate decided ${valid} of ${count} rows`);
  console.log(
    `  ${count} rows of ${length} characters: ${measured.seconds.toFixed(1)} s, ${measured.megabytes.toFixed(0)} MB`,
  );
  return measured;
}

/** A million short rows and a file of 2 GB, each beside a tenth of itself, with the journal and the report. */
export async function text(): Promise<void> {
  for (const [name, count, length] of [
    ['a million rows', 1e6, 64],
    ['2 GB', 40_000, 50_000],
  ] as const) {
    const [small, large] = [await evaluateRows(count / 10, length), await evaluateRows(count, length)];
    check(`${name}: time a row over that at a tenth`, large.seconds / small.seconds / 10, 'at most', 1.1);
    check(`${name}: memory`, large.megabytes, 'at most', 500, ' MB');
  }
}
