import { textWriter } from '../../core/webassembly.ts';
import { type Lexer, plainLexer, type Tag } from './html-lexer.ts';
import { NOTABLE_ATTRIBUTES, nameAt } from './html-names.ts';
import { startSignKernels } from './scan-signs.ts';
import { SIGN, SIGNS_OF_PROSE } from './signs.ts';

/** A value with none of these neither says anything nor hides its element. */
const NOTABLE_SIGNS = SIGNS_OF_PROSE | SIGN.tag | SIGN.hiding | SIGN.wide;

/** Where scripts/kernels/segments.as keeps each part. It reads 32 bytes past the page. */
const AT = { names: 0x12000, found: 0x12400, page: 0x13000 };
/** A longer page gets a memory of its own, so that it is freed. */
const LONGEST_SHARED = 2 ** 20;

/** The place of an attribute's name in the kernel's table. A false match costs only time. */
const slotOf = (name: string): number =>
  ((name.charCodeAt(0) | 32) * 97 + (name.charCodeAt(name.length - 1) | 32) * 13 + name.length) & 1023;

/** What `readTag` gives in place of a count. */
const NO_TAG = -1;
const TOO_MANY_ATTRIBUTES = -2;

/** The lexers that this makes share one memory, so each lasts until the next is made. */
function lexerFactory(capacity: number): ((page: string) => Lexer) | undefined {
  const started = startSignKernels(AT.page + 2 * capacity + 32);
  if (!started) return undefined;
  const { buffer, kernels } = started;
  const names = new Uint8Array(buffer, AT.names);
  for (const name of NOTABLE_ATTRIBUTES) names[slotOf(name)] = 1;
  const write = textWriter(buffer, AT.page, capacity);
  const found = new Int32Array(buffer, AT.found, (AT.page - AT.found) / 4);

  function foundTag(page: string, start: number, count: number): Tag {
    const nameStart = found[0] as number;
    const traits = nameAt(page, nameStart, found[1] as number);
    const attributes: number[] = [];
    const signs: (number | undefined)[] = [];
    for (let at = 4; at < 4 + 5 * count; at += 5) {
      attributes.push(found[at] as number, found[at + 1] as number, found[at + 2] as number, found[at + 3] as number);
      signs.push((found[at + 4] as number) & SIGN.wide ? undefined : found[at + 4]);
    }
    const closes = nameStart - start === 2;
    return {
      name: traits.text,
      traits,
      start,
      end: found[2] as number,
      closes,
      isEmpty: found[3] === 1,
      attributes,
      signs,
    };
  }

  return (page) => {
    kernels.startPage(write(page), NOTABLE_SIGNS);
    return {
      findMarkup: kernels.findMarkup,
      tagAt(start) {
        const count = kernels.readTag(start);
        if (count === TOO_MANY_ATTRIBUTES) return plainLexer(page).tagAt(start);
        return count === NO_TAG ? undefined : foundTag(page, start, count);
      },
    };
  };
}

let shared: { lexerOf: ReturnType<typeof lexerFactory> } | undefined;
let isBusy = false;

/**
 * Calls `use` with a lexer that may leave out attributes which say nothing and hide nothing, as two in three do.
 * A document inside another, or a runtime without WebAssembly, gets the plain lexer.
 */
export function withFastestLexer(page: string, use: (lexer: Lexer) => void): void {
  if (isBusy) {
    use(plainLexer(page));
    return;
  }
  shared ??= { lexerOf: lexerFactory(LONGEST_SHARED) };
  const lexerOf = page.length > LONGEST_SHARED ? lexerFactory(page.length) : shared.lexerOf;
  isBusy = true;
  try {
    use((lexerOf ?? plainLexer)(page));
  } finally {
    isBusy = false;
  }
}
