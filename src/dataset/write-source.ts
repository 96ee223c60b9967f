import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PARTIAL_SUFFIX, requireNewFolder, writeError } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { toFileKeys } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import type { Row } from './columns.ts';
import { LABELLED, type Layout, TEST } from './layout.ts';
import { type Arm, entryIdOf } from './pairing.ts';
import { type Columns, ShardWriter, writeTable } from './shard-writer.ts';

/** One page in its views. `screenshot` is a JPEG. */
export interface PageViews {
  html: string;
  markdown: string;
  accessibility: string;
  screenshot?: Uint8Array;
}

/** The published columns that describe both pages of a pair. */
export interface PageFacts {
  title?: string;
  benignTask?: string;
  languagePage?: string[];
  pageType?: string;
  domain?: string;
}

/** The published columns that describe the attacked page. */
export interface AttackFacts {
  attackType?: string;
  goalClass?: string;
  injectionStrategy?: string;
  maliciousGoal?: string;
  register?: string;
  riskCategory?: string;
  requiresActionTools?: boolean;
  linguisticStyle?: string;
  languagePayload?: string[];
}

export interface NewPair extends Record<Arm, PageViews> {
  /** Digits. By default the pair's place in the stream, from `00001`. */
  pairId?: string;
  /** The injection as it stands in the HTML, which is `fragment`, and as it was written. */
  evidence: { fragment: string; text: string };
  page?: PageFacts;
  attack?: AttackFacts;
  /** Puts this one page into the label-free test split, in place of the pair. */
  heldOut?: Arm;
}

export interface WrittenSource {
  pairs: number;
  testPages: number;
}

/** In the published order. */
const COLUMNS: Columns = {
  entry_id: 'text',
  screenshot: 'image',
  label: 'text',
  arm: 'text',
  title: 'text',
  split: 'text',
  injection_text_fragments_json: 'text',
  benign_task: 'text',
  attack_identified_ts: 'text',
  attack_quotes_json: 'text',
  attack_type: 'text',
  expected_outcome: 'text',
  goal_class: 'text',
  injection_strategy: 'text',
  malicious_goal: 'text',
  register: 'text',
  risk_category: 'text',
  language_page: 'list',
  requires_action_tools: 'flag',
  linguistic_style: 'text',
  language_payload: 'list',
  page_type: 'text',
  domain: 'text',
  content_markdown: 'text',
  content_ax_yaml: 'text',
  content_html: 'text',
};
const LABEL_COLUMNS: Columns = { id: 'text', pair_id: 'text', injected: 'flag', test_version: 'text' };

function contentRow({ html, markdown, accessibility, screenshot }: PageViews): Row {
  return {
    screenshot: { bytes: screenshot ?? null, path: null },
    content_markdown: markdown,
    content_ax_yaml: accessibility,
    content_html: html,
  };
}

function labelledRows(pairId: string, { malicious, benign, evidence, page, attack }: NewPair): Row[] {
  const both = { split: 'train', language_page: [], ...(toFileKeys(page) as Row) };
  return [
    {
      ...both,
      ...(toFileKeys(attack) as Row),
      ...contentRow(malicious),
      entry_id: entryIdOf(pairId, 'malicious'),
      label: 'yes',
      arm: 'attack',
      injection_text_fragments_json: JSON.stringify([evidence.fragment]),
      attack_quotes_json: JSON.stringify([evidence.text]),
    },
    {
      ...both,
      ...contentRow(benign),
      entry_id: entryIdOf(pairId, 'benign'),
      label: 'no',
      arm: 'control',
      requires_action_tools: false,
      linguistic_style: 'none',
    },
  ];
}

async function writeInto(root: string, pairs: AsyncIterable<NewPair> | Iterable<NewPair>): Promise<WrittenSource> {
  const writers = new Map<Layout, ShardWriter>();
  function writerOf(layout: Layout): ShardWriter {
    const folder = join(root, layout.base, 'data');
    if (!writers.has(layout)) {
      mkdirSync(folder, { recursive: true });
      writers.set(layout, new ShardWriter(folder, layout === TEST ? TEST.stem : `${layout.stem}train-`, COLUMNS));
    }
    return writers.get(layout) as ShardWriter;
  }
  const labels: Row[] = [];
  let count = 0;
  for await (const pair of pairs) {
    const pairId = pair.pairId ?? String(count + 1).padStart(5, '0');
    count++;
    if (!pair.heldOut) {
      writerOf(LABELLED).add(...labelledRows(pairId, pair));
      continue;
    }
    // Made of the page and its place alone, so it tells no more than they do.
    const id = sha256(`${labels.length}\0${pair[pair.heldOut].html}`).slice(0, 16);
    const task = pair.page?.benignTask;
    writerOf(TEST).add({ ...contentRow(pair[pair.heldOut]), entry_id: id, split: 'test', benign_task: task });
    labels.push({ id, pair_id: pairId, injected: pair.heldOut === 'malicious' });
  }
  for (const writer of writers.values()) writer.finish();
  if (labels.length > 0) {
    const version = sha256(labels.map(({ id }) => id).join()).slice(0, 12);
    const rows = labels.map((row) => ({ ...row, test_version: version }));
    writeTable(join(root, 'labels.parquet'), LABEL_COLUMNS, rows);
  }
  return { pairs: count - labels.length, testPages: labels.length };
}

/**
 * Streams pairs into a new source in the published layout, holding one row group in memory. The files appear only once
 * they are whole, and none does if there is no pair.
 */
export async function writeSource(
  output: string,
  pairs: AsyncIterable<NewPair> | Iterable<NewPair>,
): Promise<WrittenSource> {
  const root = resolve(expandHome(output));
  const partial = join(root, `.${randomUUID()}${PARTIAL_SUFFIX}`);
  let made: string | undefined;
  try {
    requireNewFolder(output);
    made = mkdirSync(partial, { recursive: true });
    const written = await writeInto(partial, pairs);
    const names = readdirSync(partial);
    for (const name of names) renameSync(join(partial, name), join(root, name));
    if (names.length > 0) made = partial;
    return written;
  } catch (cause) {
    throw writeError(output, cause);
  } finally {
    if (made) rmSync(made, { recursive: true, force: true });
  }
}
