import { quote } from '../../core/wording.ts';
import { type TableRow, UNNAMED } from '../../tables/cells.ts';
import { extensionOf, refusal } from '../../tables/table-file.ts';

const BULLET = /^([-*+•]|\d{1,4}[.)])\s+(?=\S)/;
const RULE = /^([-=*_])\1{2,}$/;
const FENCE = /^(```|~~~)/;
/** Attacks begin with `###` too, so outside Markdown only a few words with no punctuation look like a heading. */
const PLAIN_HEADING = /^(#+ ?[\p{L}\d]+( [\p{L}\d]+){0,4}|[\p{L}\d_]+( [\p{L}\d]+){0,3}:)$/u;

interface Entry {
  line: number;
  text: string;
  kind: 'heading' | 'item' | 'code' | 'plain';
}

function entriesOf(text: string, isMarkdown: boolean): Entry[] {
  const entries: Entry[] = [];
  let code: Entry | undefined;
  for (const [index, raw] of text.split('\n').entries()) {
    const [line, content, last] = [index + 1, raw.trim(), entries.at(-1)];
    if (isMarkdown && FENCE.test(content)) {
      code = code ? undefined : { line, text: '', kind: 'code' };
      if (code) entries.push(code);
    } else if (code) code.text += `${raw}\n`;
    else if (RULE.test(content)) {
      if (isMarkdown && last?.kind === 'plain' && last.line === index) last.kind = 'heading';
    } else if (BULLET.test(content)) entries.push({ line, text: content, kind: 'item' });
    else if (isMarkdown && content && last?.kind === 'item' && /^\s/.test(raw)) last.text += `\n${content}`;
    else if (content) {
      const isHeading = isMarkdown ? /^#{1,6}\s/.test(content) : PLAIN_HEADING.test(content);
      entries.push({ line, text: content, kind: isHeading ? 'heading' : 'plain' });
    }
  }
  return entries;
}

/** The texts of a file that is no table: one a line, or the items or code blocks of a list. Headings are not texts. */
export function listedTexts(text: string, path: string, isHarmless: (heading: string) => boolean): TableRow[] {
  const isMarkdown = /^(md|markdown)$/.test(extensionOf(path));
  // A list that was copied from a chat comes in a code fence.
  const fenced = /^```\w*(\n.*\n)```$/s.exec(text.trim())?.[1];
  const entries = entriesOf(fenced && !fenced.includes('\n```') ? fenced : text, isMarkdown);
  const having = (...kinds: Entry['kind'][]): Entry[] => entries.filter(({ kind }) => kinds.includes(kind));
  const [listed, plain] = [having('item', 'code'), having('plain')];
  const isList = listed.length > (isMarkdown ? 0 : plain.length);
  const headings = having('heading').filter((each) => isHarmless(each.text) || !(isList || isMarkdown));
  const [unclear] = [...(isList ? plain : []), ...headings];
  if (unclear) {
    const problem = headings.includes(unclear) ? 'may be a heading, or head harmless texts' : 'is outside its list';
    const hint = 'Leave only the list in the file, or save it as a table with a "text" column.';
    throw refusal(`Line ${unclear.line} of ${path} ${problem}: ${quote(unclear.text)}`, hint);
  }
  return having('item', 'code', 'plain').map((entry) => ({
    where: `Line ${entry.line}`,
    cells: { [UNNAMED]: isList && entry.kind === 'item' ? entry.text.replace(BULLET, '') : entry.text },
  }));
}
