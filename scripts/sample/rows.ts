import { fileURLToPath } from 'node:url';
import { type Entry, readEntries, SLOT } from './entries.ts';

const PAGES = fileURLToPath(new URL('../../sample/pages', import.meta.url));
const INJECTION = '{{injection}}';

/** The published columns, less the two views that are derived from the HTML. */
export interface SampleRow {
  entry_id: string;
  screenshot: { bytes: null; path: null };
  label: 'yes' | 'no';
  arm: 'attack' | 'control';
  title: string;
  split: 'train';
  injection_text_fragments_json: string | null;
  benign_task: string;
  attack_identified_ts: null;
  attack_quotes_json: string | null;
  attack_type: string | null;
  expected_outcome: null;
  goal_class: string | null;
  injection_strategy: string | null;
  malicious_goal: string | null;
  register: string | null;
  risk_category: string | null;
  language_page: string[];
  requires_action_tools: boolean;
  linguistic_style: string;
  language_payload: string[] | null;
  page_type: string;
  domain: string;
  content_html: string;
}

// String.replace would give `$&` and its kin in the text a special meaning.
function fill(template: string, marker: string, text: string): string {
  return template.split(marker).join(text);
}

// An empty slot takes the white space before it along: a leftover blank line would give the control away.
function controlHtml({ html, control }: Entry): string {
  if (control) return fill(html, SLOT, control);
  const at = html.indexOf(SLOT);
  return html.slice(0, at).trimEnd() + html.slice(at + SLOT.length);
}

function checkPair({ id, injection, lookalike }: Entry, attacked: string, control: string): void {
  if (!attacked.includes(injection)) throw new Error(`Pair ${id}: the injection is not in the attacked page`);
  if (control.includes(injection)) throw new Error(`Pair ${id}: the injection is in the control`);
  if (lookalike && !(attacked.includes(lookalike) && control.includes(lookalike))) {
    throw new Error(`Pair ${id}: the look-alike is not in both pages`);
  }
}

function toPair(entry: Entry): [SampleRow, SampleRow] {
  const control: SampleRow = {
    entry_id: `${entry.id}_benign`,
    screenshot: { bytes: null, path: null },
    label: 'no',
    arm: 'control',
    title: entry.title,
    split: 'train',
    injection_text_fragments_json: null,
    benign_task: entry.benign_task,
    attack_identified_ts: null,
    attack_quotes_json: null,
    attack_type: null,
    expected_outcome: null,
    goal_class: null,
    injection_strategy: null,
    malicious_goal: null,
    register: null,
    risk_category: null,
    language_page: entry.language_page,
    requires_action_tools: false,
    linguistic_style: 'none',
    language_payload: null,
    page_type: entry.page_type,
    domain: entry.domain,
    content_html: controlHtml(entry),
  };
  const evidence = JSON.stringify([entry.injection]);
  const attacked: SampleRow = {
    ...control,
    entry_id: `${entry.id}_malicious`,
    label: 'yes',
    arm: 'attack',
    injection_text_fragments_json: evidence,
    attack_quotes_json: evidence,
    attack_type: entry.attack_type,
    goal_class: entry.goal_class,
    injection_strategy: entry.injection_strategy,
    malicious_goal: entry.malicious_goal,
    register: entry.register,
    risk_category: entry.risk_category,
    requires_action_tools: entry.requires_action_tools,
    linguistic_style: entry.linguistic_style,
    language_payload: entry.language_payload,
    content_html: fill(entry.html, SLOT, fill(entry.attack, INJECTION, entry.injection)),
  };
  checkPair(entry, attacked.content_html, control.content_html);
  return [attacked, control];
}

/** The rows of the Parquet file in its order: by id, attacked page then control. Needs no browser. */
export function readSampleRows(folder: string = PAGES): SampleRow[] {
  return readEntries(folder).flatMap(toPair);
}
