import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import { writeError } from '../../core/files.ts';
import { formatCount, withoutControls } from '../../core/wording.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

const CLEAR_LINE = '\r\x1b[K';

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}

export function coloursFor(stream: NodeJS.WriteStream): Colours {
  return picocolors.createColors(isInteractive(stream) && !process.env.NO_COLOR);
}

/** Text from pages, files and detectors may hold escape sequences or direction marks. It must stay text. */
export function printable(text: string): string {
  return withoutControls(stripVTControlCharacters(text));
}

export function printableLine(text: string): string {
  return printable(text).replace(/\s/g, ' ');
}

/** Whether the status line is on the screen, and whether other text has left a line unfinished. */
let statusShown = false;
let midLine = false;

/** Replaces the line at the foot of stderr. An empty text removes it. */
export function showStatus(text: string): void {
  if (text || statusShown) process.stderr.write(`${midLine ? '\n' : ''}${CLEAR_LINE}${text}`);
  if (text) midLine = false;
  statusShown = text !== '';
}

function writeAboveStatus(text: string): void {
  if (!text) return;
  showStatus('');
  process.stderr.write(text);
  midLine = !text.endsWith('\n');
}

export function printNote(text: string): void {
  writeAboveStatus(printable(text));
}

/** A message on stderr. A `hint` is never wrapped, since it may be a command to copy. */
export function note(label: 'error' | 'warning' | 'stopped', message: string, hint?: string): void {
  const { bold, red, yellow } = coloursFor(process.stderr);
  const text = `${label}: ${printable(message)}`
    .split('\n')
    .map(wrap)
    .join('\n')
    .slice(label.length + 1);
  const heading = bold((label === 'error' ? red : yellow)(`${label}:`));
  writeAboveStatus(`${midLine ? '\n' : ''}${heading}${text}\n${hint ? `  ${printable(hint)}\n` : ''}`);
}

function wrap(text: string): string {
  const width = isInteractive(process.stderr) ? process.stderr.columns : 0;
  if (!width) return text;
  const [start = '', ...words] = text.split(/(?<=\S) /);
  const lines = [start];
  for (const word of words) {
    const line = lines.pop() as string;
    lines.push(...(line.length + word.length >= width ? [line, `  ${word}`] : [`${line} ${word}`]));
  }
  return lines.join('\n');
}

/** The result, on stdout: a table for a person, JSON for a program. */
export async function printResult(
  json: unknown,
  table: (colours: Colours) => string,
  forceJson?: boolean,
): Promise<void> {
  await printLine(
    forceJson || !process.stdout.isTTY ? JSON.stringify(json, null, 2) : table(coloursFor(process.stdout)),
  );
}

export async function printLine(text: string): Promise<void> {
  showStatus('');
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
    process.stdout.write(`${text}\n`, done),
  );
  if (error && error.code !== 'EPIPE') throw writeError('the result', error);
}

/** Indents, and aligns the first column to the left and the rest to the right. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printableLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return cells.map((row) => `  ${row.map(pad).join('   ')}`.trimEnd());
}

/** A blank line, a title, and a count for each name. */
export function countLines(title: string, counts: Record<string, number>, { dim }: Colours): string[] {
  const rows = Object.entries(counts).map(([name, count]) => [name.padEnd(24), formatCount(count).padStart(7)]);
  return ['', dim(title), ...alignColumns(rows)];
}
