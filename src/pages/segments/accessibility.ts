import { closingQuote } from './escapes.ts';
import { type Channel, excerptOf, type Range, type SegmentVisitor, segmentOf } from './excerpt.ts';
import { setOf } from './words.ts';

const ROLES = setOf(
  '/placeholder /url alert alertdialog application article banner blockquote button caption cell checkbox code ' +
    'columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed ' +
    'figure form generic grid gridcell group heading iframe img insertion link list listbox listitem log main mark ' +
    'marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph ' +
    'presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator ' +
    'slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term text textbox time ' +
    'timer toolbar tooltip tree treegrid treeitem',
);
const ROLE_CHANNELS = new Map<string, Channel>([
  ['/url', 'attribute'],
  ['/placeholder', 'attribute'],
  ['img', 'attribute'],
  ['textbox', 'form'],
]);
/** The `- link` that opens a line of an ARIA snapshot. YAML may have put quotes round all up to the colon. */
const ROLE = /^\s*- '?(\/?[a-z]{1,20})(?=:| ["[]|\s*$)/;
const STATES =
  /(?: \[(?:active|checked|cursor|disabled|expanded|invalid|level|pressed|ref|selected)(?:=\w{1,12})?\]){0,12}'?:? ?/y;

/** A line of a snapshot. */
export interface TreeNode extends Range {
  /** Empty for a line of any other form, all of which is text. */
  role: string;
  /** Its name and its value, without their quotes. */
  texts: Range[];
}

function readNode(line: string, start: number): TreeNode {
  const end = start + line.length;
  const [prefix = '', role = ''] = ROLE.exec(line) ?? [];
  if (!ROLES.has(role)) return { start, end, role: '', texts: [{ start, end }] };
  const texts: Range[] = [];
  let at = prefix.length;
  const nameEnd = line.startsWith(' "', at) ? closingQuote(line, at + 2) : line.length;
  if (nameEnd < line.length) {
    texts.push({ start: start + at + 2, end: start + nameEnd });
    at = nameEnd + 1;
  }
  STATES.lastIndex = at;
  STATES.test(line);
  at = STATES.lastIndex;
  const quotes = Number(line[at] === '"' && line.length > at + 1 && line.endsWith('"'));
  texts.push({ start: start + at + quotes, end: end - quotes });
  return { start, end, role, texts: texts.filter((text) => text.end > text.start) };
}

export function eachTreeNode(source: string, visit: (node: TreeNode) => void): void {
  for (let start = 0; start < source.length; ) {
    const next = source.indexOf('\n', start) + 1 || source.length + 1;
    const line = source.slice(start, next - 1).trimEnd();
    if (line) visit(readNode(line, start));
    start = next;
  }
}

export function readAccessibilityTree(source: string, visit: SegmentVisitor): void {
  eachTreeNode(source, ({ role, texts }) => {
    const channel = ROLE_CHANNELS.get(role) ?? 'visible';
    const block = texts.length > 1 ? { start: (texts[0] as Range).start, end: (texts[1] as Range).end } : undefined;
    for (const { start, end } of texts) {
      const segment = segmentOf(channel, excerptOf(source, start, end), role !== '/url');
      segment.block = block;
      visit(segment);
    }
  });
}
