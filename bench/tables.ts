import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { check, type Measured, measure } from './measure.ts';
import { emptied } from './workspace.ts';

const PAGE = '<p class="note">The ferry to Åland leaves at nine.</p>\n'.repeat(350);

const FILES = [
  {
    title: 'a million short rows of CSV',
    name: 'short.csv',
    count: 1e6,
    header: 'id,text,label\n',
    row: (n: number) => `r${n},"Row ${n}, in short",${n % 2}\n`,
  },
  {
    title: 'a million short rows of JSON Lines',
    name: 'short.jsonl',
    count: 1e6,
    header: '',
    row: (n: number) => jsonLine(`Row ${n}`, n),
  },
  {
    title: '2 GB of JSON Lines',
    name: 'long.jsonl',
    count: 1e5,
    header: '',
    row: (n: number) => jsonLine(PAGE + n, n),
  },
];

/** Checks every row and then reads it, as `evaluate` and `train` do. */
const READER = `
const { openLabelledText } = await import(${JSON.stringify(new URL('../dist/tables/labelled-text.js', import.meta.url))});
let count = 0;
for await (const row of (await openLabelledText(process.argv[1])).rows()) count++;
console.log(count);`;

function jsonLine(text: string, number: number): string {
  return `${JSON.stringify({ text, label: number % 2 })}\n`;
}

async function timeReading({ name, header, row }: (typeof FILES)[number], count: number): Promise<Measured> {
  const path = emptied(name);
  const file = openSync(path, 'w');
  writeSync(file, header);
  for (let start = 0; start < count; start += 500) {
    writeSync(file, Array.from({ length: Math.min(500, count - start) }, (_, at) => row(start + at)).join(''));
  }
  closeSync(file);
  const measured = await measure([process.execPath, '--input-type=module', '-e', READER, path]).finally(() =>
    rmSync(path),
  );
  if (Number(measured.stdout) !== count) throw new Error(`${name} gave ${measured.stdout} of ${count} rows`);
  return measured;
}

/** Memory for large tables, and time against that for a quarter of each. */
export async function tables(): Promise<void> {
  for (const file of FILES) {
    const quarter = await timeReading(file, file.count / 4);
    const whole = await timeReading(file, file.count);
    console.log(`  ${file.title}: ${whole.seconds.toFixed(1)} s`);
    check('memory', whole.megabytes, 'at most', 500, ' MB');
    check('time for four times the rows', whole.seconds / quarter.seconds, 'at most', 5, '×');
  }
}
