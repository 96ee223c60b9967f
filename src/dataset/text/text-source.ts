import { join } from 'node:path';
import type { Text } from '../../core/code-points.ts';
import type { View } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { listOf, plural, quote } from '../../core/wording.ts';
import { type LabelledText, type LabelledTextOptions, openLabelledText } from '../../tables/labelled-text.ts';
import { readLabels } from '../labels.ts';
import type { TextRecord } from '../manifest.ts';
import type { SourceOptions } from '../options.ts';
import type { Origin } from '../origin.ts';
import { openTestSplit, readTestView } from '../test-split.ts';
import { findTables } from './find-tables.ts';

export interface TextSourceOptions extends SourceOptions, LabelledTextOptions {
  /** Default: every row. */
  split?: string | null;
  /** The answers to a test split, as `pairs` writes them. Default: the source's `labels.parquet`, for the split `test`. */
  labels?: string;
}

export interface TextRow {
  id: string;
  /** Counted from 0, over the whole source. */
  index: number;
  content: Text;
  injected: boolean;
  /** The other columns' cells that are not empty. */
  other: Record<string, string>;
}

/** Pages that each have a label and are not in pairs. Every one has been checked. */
export interface TextSource {
  origin: Origin;
  /** The split that was taken, where the files are divided into splits. */
  split: string | null;
  about: Omit<TextRecord, 'rows' | 'eligibleRows'>;
  count: number;
  attacks: number;
  columns: string[];
  /** It can be called again. */
  rows(view: View): AsyncIterable<TextRow>;
}

/** Opens labelled text, or a held-out split with its labels. Undefined for a source of pairs. */
export async function openTextSource(
  options: TextSourceOptions,
  views: readonly View[],
  job: JobOptions,
): Promise<TextSource | undefined> {
  const { source, split, labels = split === 'test' ? labelsBeside(source) : undefined } = options;
  if (labels) return openHeldOut(options, labels, views, job);
  const found = await findTables(options, job);
  if (!found) return undefined;
  if (views.includes('screenshot')) {
    throw new BrowseSafeError('bad_option', 'Labelled text has no screenshots', { hint: 'Leave out that view.' });
  }
  const names = found.splits.flatMap(({ name }) => name ?? []);
  const taken = names.length > 0 && split && split !== 'all' ? split.toLowerCase() : null;
  if (taken && !names.includes(taken)) {
    throw new BrowseSafeError('nothing_selected', `The source has no split ${quote(split)}`, {
      hint: `Choose from ${listOf([...names, 'all'])}.`,
    });
  }
  const parts: { name: string | null; text: LabelledText }[] = [];
  for (const { name, inputs } of found.splits.filter((each) => !taken || each.name === taken)) {
    const { textColumn, labelColumn, positive } = options;
    parts.push({
      name,
      text: await openLabelledText(inputs, { textColumn, labelColumn, positive, signal: job.signal }),
    });
  }

  async function* rows(): AsyncGenerator<TextRow> {
    let index = 0;
    for (const { name, text } of parts) {
      for await (const { id, text: content, injected, other } of text.rows()) {
        if (parts.length === 1) yield { id, index: index++, content, injected, other };
        else
          yield { id: `${name}/${id}`, index: index++, content, injected, other: { split: name as string, ...other } };
      }
    }
  }
  const texts = parts.map(({ text }) => text);
  const { textColumn, labelColumn, digest } = texts[0] as LabelledText;
  const digests = texts.map((text) => text.digest);
  const attackLabels = texts.flatMap((text) =>
    text.labels.filter(({ injected }) => injected).map(({ value }) => value),
  );
  return {
    origin: { ...found.origin, fingerprint: digests.length > 1 ? sha256(digests.join()) : digest },
    split: taken,
    about: {
      textColumn,
      labelColumn,
      attackLabels: [...new Set(attackLabels)],
      positive: options.positive ? [options.positive].flat() : undefined,
      digests,
      warnings: texts.flatMap((text) => text.warnings),
    },
    count: texts.reduce((sum, { count }) => sum + count, 0),
    attacks: texts.reduce((sum, { positives }) => sum + positives, 0),
    columns: [...new Set([...(parts.length > 1 ? ['split'] : []), ...texts.flatMap((text) => text.otherColumns)])],
    rows,
  };
}

function labelsBeside(source: string | undefined): string | undefined {
  const [labels, pages] = ['labels.parquet', 'test/data'].map((name) => join(expandHome(source ?? ''), name));
  return source && statOf(labels as string) && statOf(pages as string) ? labels : undefined;
}

async function openHeldOut(
  options: SourceOptions,
  path: string,
  views: readonly View[],
  job: JobOptions,
): Promise<TextSource> {
  const { injected } = await readLabels(path);
  const split = await openTestSplit(options, views, job);
  const unlabelled = split.ids.filter((id) => !injected.has(id));
  if (unlabelled.length > 0 || injected.size > split.size) {
    const fault =
      unlabelled.length > 0
        ? `has no label for ${plural(unlabelled.length, 'test page')}`
        : `labels ${plural(injected.size - split.size, 'page')} that the test split lacks`;
    throw new BrowseSafeError('bad_dataset', `${path} ${fault}`, {
      hint: 'Give the labels that were written with this split.',
    });
  }
  async function* rows(view: View): AsyncGenerator<TextRow> {
    let index = 0;
    for await (const { id, content } of readTestView(split, view, job))
      yield { id, index: index++, content, injected: injected.get(id) as boolean, other: {} };
  }
  // A page that lacks a view is found before any is paid for.
  for (const view of views) for await (const _ of rows(view));
  return {
    origin: split.origin,
    split: 'test',
    about: { heldOut: true, digests: [sha256(split.ids.map((id) => Number(injected.get(id))).join())], warnings: [] },
    count: split.size,
    attacks: split.ids.filter((id) => injected.get(id)).length,
    columns: [],
    rows,
  };
}
