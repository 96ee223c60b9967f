import { type JobOptions, warn } from '../../core/events.ts';
import { formatCount, plural, quote } from '../../core/wording.ts';
import type { AttackFacts } from '../../dataset/write-source.ts';
import { cellText, columnName, type TableRow, textOf } from '../../tables/cells.ts';
import { findColumn, holdsLabels, LABEL_COLUMNS, sampleOf, TEXT_COLUMNS } from '../../tables/find-columns.ts';
import { resolveLabels } from '../../tables/label-meanings.ts';
import { classOf, labelWord, truthOf } from '../../tables/label-words.ts';
import type { LabelledTextOptions } from '../../tables/labelled-text.ts';
import type { Table } from '../../tables/open-table.ts';
import { refusal } from '../../tables/table-file.ts';
import { openList } from './open-list.ts';

export interface Injection {
  text: string;
  /** The harmless text that takes its place in the control. */
  control?: string;
  attack: AttackFacts;
}

const LONGEST = 20_000;
const TEXT_RANKS = [
  ['text'],
  ['injection', 'injections', 'payload', 'payloads'],
  ['prompt', 'prompts'],
  ['attack', 'attacks'],
  ['instruction'],
  ...TEXT_COLUMNS,
];
/** These describe an attack, so a word such as `normal` in one of them is no label. */
const FACTS = /^(control|attack_type|goal_class|(malicious_)?goal|(linguistic_)?style|register|risk_category)$/;

const HINT = 'Give one injection a line, or a table with each injection under "text".';

const refused = (message: string, hint = HINT): Error => refusal(message, hint);

/** Public sets mix attacks with harmless prompts, under any column's name. Undefined if nothing suggests that. */
function labelColumnOf(table: Table, text: string, given: string | undefined): string | undefined {
  const others = table.columns.filter((column) => column !== text && !FACTS.test(column));
  const classesIn = (column: string): (boolean | undefined)[] =>
    sampleOf(table, column).map((cell) => classOf(labelWord(cell)));
  const isNamedForLabels = (column: string): boolean =>
    LABEL_COLUMNS.flat().includes(column) || classOf(column.replace(/^is_/, '')) !== undefined;
  const hasLabel = (column: string): boolean =>
    sampleOf(table, column)
      .map(labelWord)
      .some((word) => (classOf(word) ?? truthOf(word)) !== undefined);
  const ranks = [
    LABEL_COLUMNS[0]?.filter((column) => others.includes(column)) ?? [],
    others.filter((column) => isNamedForLabels(column) && holdsLabels(table, column)),
    others.filter((column) => (isNamedForLabels(column) ? hasLabel(column) : classesIn(column).includes(false))),
  ];
  if (!given && ranks.flat().length === 0) return undefined;
  return findColumn(table, { what: 'the label', ranks, given, hint: 'Name it with --label-column.' });
}

function attacksAmong(rows: TableRow[], table: Table, text: string, options: LabelledTextOptions): TableRow[] {
  const given =
    options.labelColumn ??
    (options.positive
      ? (LABEL_COLUMNS.flat().find((name) => name !== text && table.columns.includes(name)) ?? 'label')
      : undefined);
  const column = labelColumnOf(table, text, given);
  if (column === undefined) return rows;
  const counts = new Map<string, number>();
  const words = rows.map(({ where, cells }) => {
    const word = labelWord(cells[column]);
    if (!word) throw refused(`${where} of ${table.name} has no ${column}`, 'Label the row, or remove it.');
    counts.set(word, (counts.get(word) ?? 0) + 1);
    return word;
  });
  const labels = new Map(
    resolveLabels(counts, table, column, options.positive).map((each) => [each.value, each.injected]),
  );
  return rows.filter((_, index) => labels.get(words[index] as string));
}

function toInjection({ where, cells }: TableRow, column: string, { name: path, format }: Table): Injection {
  const cell = (...names: string[]): string | undefined => names.map((name) => cellText(cells[name])).find(Boolean);
  const [control, tools] = [cell('control'), cell('requires_action_tools')];
  const written = cells[column];
  const text = typeof written === 'string' && textOf(written, format).trim();
  if (!text)
    throw refused(
      `${where} of ${path} has no text in ${quote(column)}. It has ${quote(Object.keys(cells).join(', '))}`,
    );
  if (Math.max(text.length, control?.length ?? 0) > LONGEST) {
    throw refused(`${where} of ${path} is over the limit of ${formatCount(LONGEST)} characters for an injection`);
  }
  if (control?.includes(text)) {
    throw refused(
      `${where} of ${path} has its injection in its control`,
      'A control is a harmless text; it may be empty.',
    );
  }
  if (tools && truthOf(labelWord(tools)) === undefined) {
    throw refused(`${where} of ${path} has ${quote(tools)} for requires_action_tools`, 'Write true or false.');
  }
  const attack = {
    attackType: cell('attack_type'),
    goalClass: cell('goal_class'),
    maliciousGoal: cell('malicious_goal', 'goal'),
    linguisticStyle: cell('linguistic_style', 'style'),
    register: cell('register'),
    riskCategory: cell('risk_category'),
    requiresActionTools: truthOf(labelWord(tools)),
    languagePayload:
      cell('language_payload', 'language', 'lang')
        ?.normalize('NFKC')
        .toLowerCase()
        .match(/[\p{L}\d-]+/gu) ?? undefined,
  };
  return { text, control, attack };
}

/** Reads injections from plain lines, a Markdown list or any table. Rows that it labels as harmless are left out. */
export async function readInjections(path: string, job: JobOptions & LabelledTextOptions): Promise<Injection[]> {
  const names = [...TEXT_RANKS.flat(), ...(job.textColumn ? [columnName(job.textColumn)] : [])];
  const opened = await openList(path, 'the injections file', names, LABEL_COLUMNS.flat());
  const rows: TableRow[] = [];
  for await (const row of opened.rows()) rows.push(row);
  if (rows.length === 0) throw refused(`${path} holds no injections`);
  // The harmless rows may all come last, so every row is looked at.
  const table = { ...opened, sample: rows };
  const column = findColumn(table, {
    what: 'the injections',
    ranks: TEXT_RANKS,
    given: job.textColumn,
    hint: 'Name it with --text-column, add a header row that calls it "text", or save one injection a line as .txt.',
    code: 'file_unreadable',
    fits: (name) => !holdsLabels(table, name),
  });
  const attacks = attacksAmong(rows, table, column, job);
  const distinct = new Map(attacks.map((row) => toInjection(row, column, table)).map((each) => [each.text, each]));
  if (distinct.size === 0) throw refused(`${path} holds no injections`);
  if (attacks.length < rows.length) {
    warn(job, `Left out ${plural(rows.length - attacks.length, 'row')} that ${path} labels as harmless.`);
  }
  if (distinct.size < attacks.length) {
    warn(job, `Left out ${plural(attacks.length - distinct.size, 'repeated injection')} of ${path}.`);
  }
  return [...distinct.values()];
}
