import type { Cell, Summary, SummaryTable } from '../../report/summary.ts';
import { type Colours, printableLine } from './terminal.ts';

const GAP = '   ';

function toParts(cell: Cell | undefined = ''): [value: string, aside: string] {
  return typeof cell === 'string' ? [printableLine(cell), ''] : [printableLine(cell[0]), printableLine(cell[1])];
}

/** Names to the left; figures aligned on their right, with their small print after them. */
function tableLines({ header, rows }: SummaryTable, { bold, dim }: Colours, leads: boolean): string[] {
  const faint = (text: string, width: number): string =>
    (text.trim() ? dim(text) : text) + ' '.repeat(width - text.length);
  const columns = header.map((name, column) => {
    const cells = rows.map((row) => toParts(row[column]));
    const [values = 0, asides = 0] = [0, 1].map((part) =>
      cells.reduce((most, cell) => Math.max(most, cell[part]?.length ?? 0), 0),
    );
    const natural = values + (asides && asides + 1);
    const title = printableLine(name);
    const width = Math.max(natural, title.length);
    if (column === 0) return [faint(title, width), ...cells.map(([value]) => value.padEnd(width))];
    const figures = cells.map(([value, aside], row) => {
      const figure = value.padStart(values + width - natural);
      return `${leads && row === 0 ? bold(figure) : figure}${asides ? ` ${faint(aside, asides)}` : ''}`;
    });
    return [faint(title.padStart(values + width - natural), width), ...figures];
  });
  return [header, ...rows].map((_, row) => `  ${columns.map((cells) => cells[row]).join(GAP)}`.trimEnd());
}

/** The warnings are left to the caller, since they go to stderr. `closing` says where to look next. */
export function summaryText({ name, subject, tables, notes }: Summary, colours: Colours, closing: string[]): string {
  const blocks = [
    [`${colours.bold(printableLine(name))} ${printableLine(subject)}`],
    ...tables.map((table, index) => tableLines(table, colours, index === 0)),
    [...notes.map(printableLine).map(colours.dim), ...closing.map(printableLine)],
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}
