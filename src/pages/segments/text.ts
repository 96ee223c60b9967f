import { type Channel, excerptOf, type SegmentVisitor } from './excerpt.ts';
import { readHtml } from './html.ts';

const JSON_START = /^\s*(?:\{\s*"|\[\s*[{"])/;
/** A blank line, or the line break before a list item, a heading or a table row. */
const BLOCK_END = /\n(?=[ \t\r>]{0,40}(?:\n|(?:[-*+|]|#{1,6}|\d{1,3}[.)]) ))/g;
/** Real elements only: `<system>` and `a <b` are text, and worth reading as such. */
const RAW_HTML = /<!--|<(?:a|b|div|em|font|i|img|input|meta|p|script|span|strong|td|u)(?:>|\s+[\w-]+[=>])/i;

/** Markdown, which includes plain text and whatever else a tool may return. */
export function readMarkdown(source: string, visit: SegmentVisitor): void {
  const channel = JSON_START.test(source) ? 'structured' : 'visible';
  let start = 0;
  function endBlock(end: number): void {
    const block = excerptOf(source, start, end);
    if (channel === 'visible' && RAW_HTML.test(block.text)) readHtml(block.text, visit, block);
    else if (end > start) visit(channel, block);
    start = end + 1;
  }
  for (const { index } of source.matchAll(BLOCK_END)) endBlock(index);
  endBlock(source.length);
}

/** The `- link` that opens a line of an ARIA snapshot. */
const ROLE = /^\s*- '?(\/?[a-z]{1,20})(?::|(?= ["[])|$)/;
const ROLE_CHANNELS = new Map<string | undefined, Channel>([
  ['/url', 'attribute'],
  ['/placeholder', 'attribute'],
  ['img', 'attribute'],
  ['textbox', 'form'],
]);
const NODE_END = /\n(?=[ \t]{0,400}- )|$/g;
/** The quotes that YAML or the snapshot puts round a whole name or text, and the states that follow a name. */
const QUOTED = /^( ["']).*(["'](?: \[[^\]]{1,40}\]){0,8}'?:?\r?)$/;

export function readAccessibilityTree(source: string, visit: SegmentVisitor): void {
  let start = 0;
  for (const { index: end } of source.matchAll(NODE_END)) {
    const node = source.slice(start, end);
    const [prefix = '', role] = ROLE.exec(node) ?? [];
    const [, opening = '', closing = ''] = QUOTED.exec(node.slice(prefix.length)) ?? [];
    const text = excerptOf(source, start + prefix.length + opening.length, end - closing.length);
    if (text.text) visit(ROLE_CHANNELS.get(role) ?? 'visible', text);
    start = end + 1;
  }
}
