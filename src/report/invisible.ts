/** A stretch of text. Where it was invisible, `text` stands for it and `invisible` says what it was. */
export interface Stretch {
  text: string;
  invisible?: string;
}

const MOST_CODES = 6;
const TAG_OFFSET = 0xe0000;

/** The first alternative steps over emoji, whose joiners and selectors hide nothing. */
const PATTERN =
  /\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?(?:\u200D(?=\p{Extended_Pictographic}))?|([\u{E0020}-\u{E007E}]+)|((?:(?![\t\n\r\u{E0020}-\u{E007E}])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800\uFFF9-\uFFFB])+)/gu;

const codesOf = (run: string): number[] => Array.from(run, (character) => character.codePointAt(0) as number);

function spelledByTags(run: string): Stretch {
  const letters = codesOf(run).map((code) => String.fromCharCode(code - TAG_OFFSET));
  return { text: letters.join(''), invisible: 'Invisible tag characters, shown as the text that they spell' };
}

function byCode(run: string): Stretch {
  const codes = codesOf(run);
  const named = codes.slice(0, MOST_CODES).map((code) => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`);
  const rest = codes.length > MOST_CODES ? ` and ${codes.length - MOST_CODES} more` : '';
  return { text: named.join(' ') + rest, invisible: 'Invisible characters, shown by their code points' };
}

/** Cuts text at its tag, zero-width, direction and control characters, which a model reads and a person does not. */
export function splitInvisible(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let end = 0;
  for (const { 1: tags, 2: others, index } of text.matchAll(PATTERN)) {
    const run = tags ?? others;
    if (run === undefined) continue;
    if (index > end) stretches.push({ text: text.slice(end, index) });
    stretches.push(tags ? spelledByTags(run) : byCode(run));
    end = index + run.length;
  }
  return end < text.length ? [...stretches, { text: text.slice(end) }] : stretches;
}
