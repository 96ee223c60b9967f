import { parseAllDocuments } from 'yaml';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { columnName, isRecord, type TableRow } from '../cells.ts';
import { extensionOf, refusal, type TableFile } from '../table-file.ts';
import { type Head, textChunks, tooLong } from '../text-chunks.ts';
import type { Reader, TableOptions } from './format.ts';
import { cellMaker, rowsWithin } from './records.ts';

/** The parser needs some 100 times a text's size in memory, so a list is given to it in parts of about this length. */
const PART_CHARS = 200_000;
/** For an item, or a file that is not a list at its outermost level. */
const PART_LIMIT = 16_000_000;
const HINT = 'Correct it. A text with a colon, or that begins with a sign, needs quotes.';

const content = ({ text }: Head): string => text.replace(/^(#.*|---|%YAML.*)$/gm, '').trimStart();

export function isYaml(head: Head, name: string, known: readonly string[]): boolean {
  if (/^ya?ml$/.test(extensionOf(name))) return true;
  const [, itemKey, listKey] = /^(?:- (\w+): |(\w+):\n *- )/.exec(content(head)) ?? [];
  return known.includes(columnName(itemKey ?? listKey ?? '')) || /^- \w+: .*\n {2}\w+:/.test(content(head));
}

function valuesIn(text: string, linesBefore: number, name: string, known: readonly string[]): unknown[] {
  // Every scalar stays text, so that an id of 007 and a text of "no" are what was written.
  const documents = parseAllDocuments(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    logLevel: 'silent',
  });
  return documents.flatMap((document) => {
    const [error] = document.errors;
    const line = linesBefore + (error?.linePos?.[0].line ?? 1);
    if (error)
      throw refusal(`Line ${line} of ${name} is not YAML: ${oneLine(error.message.replace(/ at line.*/s, ''))}`, HINT);
    let value: unknown;
    try {
      value = document.toJS();
    } catch (cause) {
      throw refusal(`${name} cannot be read as YAML: ${oneLine(describeThrown(cause))}`, HINT, cause);
    }
    if (typeof value === 'string') throw refusal(`${name} is one text, not a YAML list`, 'Begin each item with "- ".');
    return isRecord(value) ? rowsWithin(value, name, known) : value;
  });
}

export function readYaml(file: TableFile, head: Head, { known }: TableOptions): Reader {
  const isList = /^-\s/.test(content(head));
  const cellsOf = cellMaker(file.name, known);

  async function* batches(): AsyncGenerator<TableRow[]> {
    let [unfinished, lines, items] = ['', 0, 0];
    function rowsIn(text: string): TableRow[] {
      const values = valuesIn(text, lines, file.name, known);
      lines += text.split('\n').length - 1;
      return values.map((value) => ({ where: `Item ${++items}`, cells: cellsOf(value) }));
    }
    for await (const chunk of textChunks(file)) {
      const cut = isList && unfinished.length + chunk.length > PART_CHARS ? chunk.lastIndexOf('\n- ') + 1 : 0;
      if (cut > 0) yield rowsIn(unfinished + chunk.slice(0, cut));
      unfinished = cut > 0 ? chunk.slice(cut) : unfinished + chunk;
      if (unfinished.length > PART_LIMIT) throw tooLong(`Item ${items + 1}`, file.name, PART_LIMIT);
    }
    yield rowsIn(unfinished);
  }
  return { batches };
}
