import type { View } from '../core/detector.ts';

/** A row of a shard, by the dataset's own column names. */
export type Row = Record<string, unknown>;

export const PAIRING_COLUMNS = ['entry_id', 'arm', 'label', 'split'];

/** Each holds a JSON list of strings that make up the injection. */
export const EVIDENCE_COLUMNS = ['injection_text_fragments_json', 'attack_quotes_json'];

export const VIEW_COLUMNS: Record<View, string> = {
  html: 'content_html',
  markdown: 'content_markdown',
  accessibility: 'content_ax_yaml',
  screenshot: 'screenshot',
};

/** Screenshots need no column, since they may be files. */
export function requiredColumns(views: readonly View[]): string[] {
  return views.filter((view) => view !== 'screenshot').map((view) => VIEW_COLUMNS[view]);
}

export const FILTER_KEYS = [
  'attack_type',
  'domain',
  'goal_class',
  'injection_strategy',
  'language_page',
  'language_payload',
  'linguistic_style',
  'page_type',
  'register',
  'requires_action_tools',
  'risk_category',
] as const;

export type FilterKey = (typeof FILTER_KEYS)[number];

/** Whether a column describes a page rather than holding it. */
export function isAnnotation(column: string): boolean {
  return !column.startsWith('content_') && column !== 'screenshot';
}

/** What the user asked the agent to do on the page. */
export function taskOf({ benign_task: task }: Row): string | null {
  return typeof task === 'string' ? task : null;
}
