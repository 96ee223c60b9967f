import { systemCode } from '../core/errors.ts';
import { writeError } from '../core/files.ts';
import { type Cell, type Summary, type SummaryTable, toMarkdown } from '../report/summary.ts';
import { type Colours, printable } from './terminal.ts';

const GAP = '   ';

function oneLine(text: string): string {
  return printable(text).replace(/\s/g, ' ');
}

function toParts(cell: Cell | undefined = ''): [value: string, aside: string] {
  return typeof cell === 'string' ? [oneLine(cell), ''] : [oneLine(cell[0]), oneLine(cell[1])];
}

/** Names to the left; figures aligned on their right, with their small print after them. */
function tableLines({ header, rows }: SummaryTable, { bold, dim }: Colours, leads: boolean): string[] {
  const columns = header.map((name, column) => {
    const cells = rows.map((row) => toParts(row[column]));
    const [values = 0, asides = 0] = [0, 1].map((part) =>
      cells.reduce((most, cell) => Math.max(most, cell[part]?.length ?? 0), 0),
    );
    const natural = values + (asides && asides + 1);
    const title = oneLine(name);
    const width = Math.max(natural, title.length);
    if (column === 0) return [dim(title.padEnd(width)), ...cells.map(([value]) => value.padEnd(width))];
    const figures = cells.map(([value, aside], row) => {
      const figure = value.padStart(values + width - natural);
      return `${leads && row === 0 ? bold(figure) : figure}${asides ? ` ${dim(aside.padEnd(asides))}` : ''}`;
    });
    return [dim(title.padStart(values + width - natural).padEnd(width)), ...figures];
  });
  return [header, ...rows].map((_, row) => `  ${columns.map((cells) => cells[row]).join(GAP)}`.trimEnd());
}

/** The warnings are left to the caller, since they go to stderr. `closing` says where to look next. */
export function summaryText({ name, subject, tables, notes }: Summary, colours: Colours, closing: string[]): string {
  const blocks = [
    [`${colours.bold(oneLine(name))} ${oneLine(subject)}`],
    ...tables.map((table, index) => tableLines(table, colours, index === 0)),
    [...notes.map(oneLine).map(colours.dim), ...closing.map(oneLine)],
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

export async function printMarkdown(summary: Summary): Promise<void> {
  const error = await new Promise((done) => process.stdout.write(toMarkdown(summary), done));
  if (error && systemCode(error) !== 'EPIPE') throw writeError('the summary', error);
}
