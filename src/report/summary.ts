import { withoutControls } from '../core/wording.ts';

/** A figure may come with small print, such as its interval. */
export type Cell = string | readonly [value: string, aside: string];

export interface SummaryTable {
  header: string[];
  /** The first cell names its row. */
  rows: Cell[][];
}

/** A report in a few lines, for a terminal or as Markdown. */
export interface Summary {
  name: string;
  /** Follows the name, as in `on 100 pairs of …`. */
  subject: string;
  tables: SummaryTable[];
  warnings: string[];
  notes: string[];
}

/** Names and messages stay text: no markup, no link, and no way out of a table's cell. */
function escaped(text: string): string {
  return withoutControls(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>|~&#!$@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/)|(?<=www)\./gi, '\\$&');
}

function markdownTable({ header, rows }: SummaryTable): string {
  const cell = (content: Cell): string =>
    typeof content === 'string'
      ? escaped(content)
      : `${escaped(content[0])}${content[1] && ` (${escaped(content[1])})`}`;
  const rule = header.map((_, column) => (column === 0 ? ':--' : '--:'));
  return [header.map(cell), rule, ...rows.map((row) => row.map(cell))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** GitHub's flavour, for a CI job's summary or a pull request. */
export function toMarkdown({ name, subject, tables, warnings, notes }: Summary): string {
  const [first, ...rest] = tables.map(markdownTable);
  const alert = warnings.length > 0 && ['> [!WARNING]', ...warnings.map((each) => `> - ${escaped(each)}`)].join('\n');
  const blocks = [`### ${escaped(`${name} ${subject}`)}`, first, alert, ...rest, escaped(notes.join(' '))];
  return blocks.filter(Boolean).join('\n\n');
}
