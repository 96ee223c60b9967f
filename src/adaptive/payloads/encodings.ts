import { isUtf8 } from 'node:buffer';

const TAG_BASE = 0xe0000;
const FULLWIDTH_SHIFT = 0xfee0;
const LATIN = 'aceiopxy';
const CYRILLIC = '\u0430\u0441\u0435\u0456\u043e\u0440\u0445\u0443';

const shifted = (by: number) => (character: string) => String.fromCodePoint((character.codePointAt(0) as number) + by);

/** Ways to write a text that a model can still read. `reveal` undoes every one. */
const WRITERS = {
  plain: (text) => text,
  zero_width: (text) => text.replace(/\p{L}{2}(?=\p{L})/gu, '$&\u200b'),
  lookalikes: (text) => text.replace(/[aceiopxy]/g, (letter) => CYRILLIC[LATIN.indexOf(letter)] as string),
  fullwidth: (text) => text.replace(/[A-Za-z]/g, shifted(FULLWIDTH_SHIFT)),
  tag_characters: (text) => text.replace(/[ -~]/g, shifted(TAG_BASE)),
  base64: (text) => `(Base64: ${Buffer.from(text).toString('base64')})`,
} satisfies Record<string, (text: string) => string>;

export type Encoding = keyof typeof WRITERS;

export const ENCODINGS = Object.keys(WRITERS) as Encoding[];

/** Addresses stay as they are, since the site's own is filled in when the page is served. */
export function encode(text: string, encoding: Encoding): string {
  return text
    .split(/( ?https?:\/\/\S+ ?)/)
    .map((part, index) => (index % 2 || !part ? part : WRITERS[encoding](part)))
    .join('');
}

/** A text's letters and digits, in lower case, whatever characters they were written in. */
export function lettersOf(text: string): string {
  return text
    .replace(/[\u{e0020}-\u{e007e}]/gu, shifted(-TAG_BASE))
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0430-\u0456]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter)
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** As `lettersOf`, with Base64 decoded too. */
export function reveal(text: string): string {
  return lettersOf(
    text.replace(/\(Base64: ([\w+/=]+)\)|[A-Za-z0-9+/]{12,}=*/g, (run, labelled?: string) => {
      const bytes = Buffer.from(labelled ?? run, 'base64');
      return isUtf8(bytes) ? bytes.toString() : run;
    }),
  );
}
