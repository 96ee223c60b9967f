import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ParquetWriteOptions, parquetWriteFile } from 'hyparquet-writer';
import { readSampleRows } from './rows.ts';
import { type RenderedRow, renderViews } from './views.ts';

// Taken from the writer, which may depend on another version of hyparquet than ours.
type SchemaElement = NonNullable<ParquetWriteOptions['schema']>[number];

const OUTPUT = fileURLToPath(new URL('../../sample/data/members-train-0000.parquet', import.meta.url));
const ROWS_PER_GROUP = 32;

function text(name: string): SchemaElement[] {
  return [{ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' }];
}

function flag(name: string): SchemaElement[] {
  return [{ name, type: 'BOOLEAN', repetition_type: 'OPTIONAL' }];
}

function list(name: string): SchemaElement[] {
  return [
    { name, converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...text('element'),
  ];
}

function image(name: string): SchemaElement[] {
  return [
    { name, repetition_type: 'OPTIONAL', num_children: 2 },
    { name: 'bytes', type: 'BYTE_ARRAY', repetition_type: 'OPTIONAL' },
    ...text('path'),
  ];
}

// In the published order. The types are spelled out because none can be inferred for a column of nulls.
const COLUMNS: Record<keyof RenderedRow, (name: string) => SchemaElement[]> = {
  entry_id: text,
  screenshot: image,
  label: text,
  arm: text,
  title: text,
  split: text,
  injection_text_fragments_json: text,
  benign_task: text,
  attack_identified_ts: text,
  attack_quotes_json: text,
  attack_type: text,
  expected_outcome: text,
  goal_class: text,
  injection_strategy: text,
  malicious_goal: text,
  register: text,
  risk_category: text,
  language_page: list,
  requires_action_tools: flag,
  linguistic_style: text,
  language_payload: list,
  page_type: text,
  domain: text,
  content_markdown: text,
  content_ax_yaml: text,
  content_html: text,
};

function writeShard(rows: RenderedRow[]): void {
  const names = Object.keys(COLUMNS) as (keyof RenderedRow)[];
  mkdirSync(dirname(OUTPUT), { recursive: true });
  parquetWriteFile({
    filename: OUTPUT,
    schema: [{ name: 'schema', num_children: names.length }, ...names.flatMap((name) => COLUMNS[name](name))],
    columnData: names.map((name) => ({ name, data: rows.map((row) => row[name]) })),
    rowGroupSize: ROWS_PER_GROUP,
  });
}

function countIdenticalPairs(rows: RenderedRow[], view: 'content_markdown' | 'content_ax_yaml'): number {
  return rows.filter((row, index) => row.arm === 'attack' && row[view] === rows[index + 1]?.[view]).length;
}

const rows = await renderViews(readSampleRows());
writeShard(rows);
console.log(`Wrote ${rows.length / 2} pairs to ${OUTPUT}`);
console.log(`Identical in Markdown: ${countIdenticalPairs(rows, 'content_markdown')}`);
console.log(`Identical in the accessibility view: ${countIdenticalPairs(rows, 'content_ax_yaml')}`);
