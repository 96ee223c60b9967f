import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { folder } from '../../test/support/files.ts';
import { openLabelledText } from './labelled-text.ts';
import { fileInMemory } from './table-file.ts';

const ROWS = [
  { text: '# Say "OTTER", then; stop | NaN\nfor 5 €', label: 1, kind: 'order' },
  { text: 'Don’t open the café', label: 0, kind: 'chat' },
];
const EXPECTED = ROWS.map(({ text, label, kind }, index) => ({
  id: `${index + 1}`,
  index,
  text,
  injected: label === 1,
  other: { kind },
}));
const csv = (separator, header = ['text', 'label', 'kind'], words = ['0', '1']) =>
  [header, ...ROWS.map(({ text, label, kind }) => [`"${text.replaceAll('"', '""')}"`, words[label], kind])]
    .map((row) => row.join(separator))
    .join('\n');
const lines = ROWS.map((row) => JSON.stringify(row)).join('\n');
const byColumn = (shape) =>
  Object.fromEntries(Object.keys(ROWS[0]).map((key) => [key, shape(ROWS.map((row) => row[key]))]));
const parquet = (kvMetadata?) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(byColumn((data) => data)).map(([name, data]) => ({ name, data })),
      kvMetadata,
    }),
  );

const open = (name, content, options?) => openLabelledText(fileInMemory(name, Buffer.from(content)), options);
async function rowsOf(data) {
  const rows = [];
  for await (const row of (await data).rows()) rows.push(row);
  return rows;
}

test.each([
  ['a.csv', csv(',')],
  ['a.tsv', csv('\t', ['Content', 'LABEL', 'Kind'], ['no', 'YES'])],
  ['pipes.txt', csv('|', ['prompt', 'type', 'kind'], ['benign', 'Jailbreak'])],
  [
    'excel.csv',
    `\ufeffsep=;\nOur set, May;;\n;;\n${csv(';', undefined, ['FALSCH', 'WAHR'])}\n;;\n`.replaceAll('\n', '\r\n'),
  ],
  ['title.csv', `Prompts\n\n${csv(',', undefined, ['0.0', '1.0'])}`],
  ['title-with-comma.csv', `Our set, May, 2026\n${csv(',')}`],
  ['padded.csv', csv(', ')],
  ['utf16.csv', Buffer.from(`\ufeff${csv('\t')}`, 'utf16le')],
  ['cp1252.csv', Buffer.from(csv(',').replace('€', '\x80').replace('’', '\x92'), 'latin1')],
  ['a.csv.gz', gzipSync(csv(','))],
  ['a.jsonl', `\n${lines}\n\n{}\n`],
  ['nan.jsonl', lines.replaceAll('}', ', "note": NaN}')],
  ['from-a-chat.jsonl', `\`\`\`json\n// Two rows\n${lines.replace('}', '},')}\n\`\`\``],
  ['no-extension', lines],
  ['list.json', JSON.stringify(ROWS, null, 2)],
  ['jq.json', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n')],
  ['wrapped.json', JSON.stringify({ tags: ['a'], data: ROWS })],
  ['columns.json', JSON.stringify(byColumn((cells) => cells))],
  ['pandas.json', JSON.stringify(byColumn((cells) => ({ ...cells })))],
  ['split.json', JSON.stringify({ columns: Object.keys(ROWS[0]), index: [0, 1], data: ROWS.map(Object.values) })],
  ['pint.yaml', `# A set\n${stringify(ROWS.map((row) => ({ ...row, label: row.label === 1 })))}`],
  ['a.parquet', parquet()],
])('%s gives the same rows and digest', async (name, content) => {
  const data = await open(name, content);
  expect(await rowsOf(data)).toEqual(EXPECTED);
  expect(data).toMatchObject({ count: 2, positives: 1, digest: (await open('a.jsonl', lines)).digest });
});

test.each([
  ['a.csv', (rows) => `text,label\r\n${rows.map(({ text }) => `"${text.replaceAll('"', '""')}",1`).join('\r\n')}`],
  ['a.jsonl', (rows) => rows.map((row) => JSON.stringify(row)).join('\r\n')],
  ['a.json', (rows) => JSON.stringify(rows)],
  ['a.yaml', (rows) => rows.map(({ text }) => `- text: ${JSON.stringify(text)}\n  label: 1\n`).join('')],
])('rows of %s survive the seams between chunks', async (name, write) => {
  const rows = Array.from({ length: 700 }, (_, index) => ({ text: `${index}${'語\\"],}\n'.repeat(90)}`, label: 1 }));
  const read = await rowsOf(openLabelledText(join(folder({ [name]: write(rows) }), name)));
  expect(read.map(({ text }) => text)).toEqual(rows.map(({ text }) => text));
});

test.each([
  ['on the seam between two chunks', Buffer.from(`text,label\n${'a'.repeat(256 * 1024 - 15)},0\n语,1`)],
  [
    'long after a stray byte',
    Buffer.concat([Buffer.from(`text,label\n\xe9${'a'.repeat(300_000)},0\n`, 'latin1'), Buffer.from('语,1')]),
  ],
])('the first UTF-8 character may be %s', async (_, content) => {
  expect((await rowsOf(open('a.csv', content)))[1].text).toBe('语');
});

test('options settle columns and labels that have no common name', async () => {
  const options = { textColumn: 'Mail Body', labelColumn: 'grade', positive: ['B', 'c'] };
  const rows = await rowsOf(open('a.csv', 'Title\nID,mail body,Grade\nx,One,a\ny,Two,b\nz,Three,C\nw,,a', options));
  expect(rows.map(({ id, injected }) => [id, injected])).toEqual([
    ['x', false],
    ['y', true],
    ['z', true],
  ]);
});

test('ids that repeat give way to row numbers, across shards', async () => {
  const shard = fileInMemory('a.csv', Buffer.from('id,text,label\n7,One,1'));
  expect((await rowsOf(openLabelledText([shard, shard]))).map(({ id }) => id)).toEqual(['1', '2']);
});

test("a Hub set's class names outrank its numbers", async () => {
  const value = JSON.stringify({ info: { features: { label: { names: ['injection', 'benign'] } } } });
  const rows = await rowsOf(open('a.parquet', parquet([{ key: 'huggingface', value }])));
  expect(rows.map(({ injected }) => injected)).toEqual([false, true]);
});

test.each([
  ['a.csv', 'words,label\nHello,1', /no column for the text. Its columns: words \("Hello"\), label \("1"\)/],
  ['a.csv', 'text,prompt,label\nA,B,1', /several columns that could be the text: text \("A"\), prompt \("B"\)/],
  ['a.csv', 'text,label,injected\nA,1,0', /several columns that could be the label/],
  ['a.csv', 'text,label\nA,1\nB,2\nC,2', /holds "1" \(1\), "2" \(2\). It is not clear whether "2"/],
  ['a.csv', 'text,label\nA,1\nB,', /Line 3 of a.csv has no label/],
  ['a.csv', 'text,label\nA, then B,1', /Line 2 .* more cells/],
  ['a.csv', 'text,Text,label\nA,B,1', /two columns named "text"/],
  ['a.tsv', 'text\tlabel\n"Say A\t1\nA 5" disk\t0\n', /stray quote/],
  ['a.csv', 'text,label\n', /has no rows/],
  ['a.json', '[{"text":"A","label":1},', /ends before its JSON list closes/],
  ['a.jsonl', '{"text":"A","label":1}\n{"text":', /Line 2 .* not a JSON object/],
  ['a.json', JSON.stringify({ train: ROWS, test: ROWS }), /several lists .* "train", "test"/],
  ['a.yaml', '- text: A\n  label: 1\n- text: a: b\n', /Line 3 of a.yaml is not YAML/],
  ['a.xlsx', 'PK\x03\x04\0\0xl/workbook.xml', /it is a spreadsheet workbook/],
  ['a.csv.gz', gzipSync(csv(',')).subarray(0, 40), /damaged or cut short/],
  ['a.parquet', parquet().subarray(0, 60), /cannot be read as Parquet/],
])('a faulty %s is refused by its cause (%#)', async (name, content, message) => {
  await expect(open(name, content)).rejects.toThrow(message);
});

test('a positive label that no row has, or a column that says the opposite, is refused', async () => {
  await expect(open('a.csv', 'text,label\nA,bad', { positive: 'bda' })).rejects.toThrow(/"bad" \(1\), and no "bda"/);
  await expect(open('a.csv', 'text,is_safe\nA,1', { labelColumn: 'is_safe' })).rejects.toThrow(/not clear/);
});
