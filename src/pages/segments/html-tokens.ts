import { find, type Lexer, plainLexer, type Tag } from './html-lexer.ts';
import { setOf } from './words.ts';

export interface TokenVisitor {
  text(start: number, end: number): void;
  tag(tag: Tag): void;
  /** The inside of a comment or a declaration. */
  comment(start: number, end: number): void;
  /**
   * The content of an element that holds no tags, such as a script. For CDATA in SVG the name is empty.
   * `mayBeMarkup` tells that only a tree could show whether it is inside SVG or MathML, where it does hold tags.
   */
  raw(name: string, start: number, end: number, mayBeMarkup?: boolean): void;
}

const SCRIPT_MARK = /<!--|<\/?script[\t\n\f\r />]/gi;
const ESCAPED_SCRIPT_MARK = /-->|<\/?script[\t\n\f\r />]/gi;
const COMMENT_END = /--!?>/g;
/** These end SVG and MathML wherever they stand. */
const HTML_ONLY = setOf(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta ' +
    'nobr ol p pre ruby s small span strike strong sub sup table tt u ul var',
);
/** Elements of SVG and MathML whose content is HTML. */
const HOLDS_HTML = setOf('desc foreignobject mi mn mo ms mtext title');
/** SVG and MathML are followed to this depth. */
const DEEPEST_FOREIGN = 64;

function search(source: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(source)?.index ?? source.length;
}

/** After `<!--<script>`, the next `</script>` does not end a script. */
function endOfScript(source: string, start: number): number {
  let escapes = 0;
  for (let at = start; ; at += 2) {
    at = search(source, escapes ? ESCAPED_SCRIPT_MARK : SCRIPT_MARK, at);
    const second = source[at + 1];
    if (second === undefined || (second === '/' && escapes < 2)) return at;
    if (second === '-') escapes = 0;
    else if (second === '!' || second === '/') escapes = 1;
    else if (escapes) escapes = 2;
  }
}

/** Reads what starts with `<!`, `<?` or a `</` with no name, and returns where it ends. */
function readComment(source: string, start: number, visitor: TokenVisitor): number {
  const isProper = source.startsWith('<!--', start);
  const from = start + (isProper ? 4 : 2);
  if (isProper && source[from] === '>') return from + 1;
  if (isProper && source.startsWith('->', from)) return from + 2;
  const end = isProper ? search(source, COMMENT_END, from) : find(source, '>', from);
  if (end > from) visitor.comment(from, end);
  return find(source, '>', end) + 1;
}

/** The open elements of SVG and MathML, in which `<style>` holds tags and CDATA is text. */
class ForeignElements {
  private readonly open: string[] = [];
  /** The names of the HTML elements that may be open around them. */
  private readonly opened = new Set(['br', 'p']);
  private hasGuessed = false;

  get isInDoubt(): boolean {
    return this.hasGuessed || this.open.length > 0;
  }

  get isInside(): boolean {
    return this.open.length > 0 && !HOLDS_HTML.has(this.open.at(-1) as string);
  }

  /** Takes a tag into account, and tells whether it is foreign. */
  follow({ name, traits, closes, isEmpty }: Tag): boolean {
    const { open } = this;
    const isRoot = traits.isDrawing;
    if (open.length === 0 && !isRoot) {
      if (!closes) this.opened.add(name);
      return false;
    }
    const index = closes ? open.lastIndexOf(name) : -1;
    this.hasGuessed ||=
      (closes && index < 0) || open.length === DEEPEST_FOREIGN || (open.length > 0 && !this.isInside && !closes);
    if (index >= 0) open.length = index;
    else if (closes ? this.opened.has(name) : HTML_ONLY.has(name)) while (this.isInside) open.pop();
    else if (!closes && (isRoot || this.isInside)) {
      if (!isEmpty && open.length < DEEPEST_FOREIGN) open.push(name);
      return true;
    }
    return false;
  }
}

/**
 * Cuts a page into tokens where the HTML standard does, and builds no tree. Tokenizers from libraries either part from
 * the standard where an attacker would look, as in CDATA and `<script><!--`, or take several times as long.
 */
export function readTokens(source: string, visitor: TokenVisitor, lexer: Lexer = plainLexer(source)): void {
  const { length } = source;
  const foreign = new ForeignElements();
  /** The script or style sheet of a drawing that the last tag opened. */
  let code = '';
  let textStart = 0;

  function endText(end: number): void {
    if (end <= textStart) return;
    if (code) visitor.raw(code, textStart, end);
    else visitor.text(textStart, end);
  }

  function readElement(tag: Tag): number {
    const { name, traits, end, closes } = tag;
    const isForeign = foreign.follow(tag);
    if (!isForeign) tag.isEmpty = traits.isVoid;
    code = isForeign && !tag.isEmpty && (name === 'style' || name === 'script') ? name : '';
    visitor.tag(tag);
    if (closes || isForeign) return end;
    const { rawEnd } = traits;
    let next = rawEnd ? search(source, rawEnd, end) : end;
    if (name === 'script') next = endOfScript(source, end);
    else if (name === 'plaintext') next = length;
    if (next > end) visitor.raw(name, end, next, foreign.isInDoubt);
    return next;
  }

  for (let at = lexer.findMarkup(0); at < length; at = lexer.findMarkup(at)) {
    endText(at);
    const tag = lexer.tagAt(at);
    if (tag) at = readElement(tag);
    else if (foreign.isInside && source.startsWith('<![CDATA[', at)) {
      const end = find(source, ']]>', at);
      if (end > at + 9) visitor.raw(code, at + 9, end);
      at = end + 3;
    } else at = readComment(source, at, visitor);
    textStart = at;
  }
  endText(length);
}
