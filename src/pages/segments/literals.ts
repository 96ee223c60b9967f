import type { Range } from './excerpt.ts';

/** A string or a comment is followed this far to each side of a sentence. */
const REACH = 2000;
const BEFORE_STRING = /[=(,:[{+?|&>;]\s*$|(?:^|\n|return)\s*$/;

function isEscaped(code: string, index: number): boolean {
  let at = index;
  while (code.charCodeAt(at - 1) === 92) at--;
  return (index - at) % 2 === 1;
}

/** What closes the string or comment that opens just before `index`, if one does. */
function closerAt(code: string, index: number, floor: number): string | undefined {
  const last = code.charCodeAt(index - 1);
  if (last === 34 || last === 39 || last === 96) {
    return BEFORE_STRING.test(code.slice(Math.max(floor, index - 12), index - 1)) ? code[index - 1] : undefined;
  }
  if (last === 42) return code[index - 2] === '/' ? '*/' : undefined;
  return last === 47 && code[index - 2] === '/' && /^[\s;>]?$/.test(code[index - 3] ?? '') ? '\n' : undefined;
}

/**
 * The inside of the string or comment that holds `sentence`, in a script or in JSON that spans `whole`. It looks only
 * near the sentence, since code cannot be lexed from its start without a parser. Failing that, it is the sentence.
 */
export function literalAround(page: string, whole: Range, sentence: Range): Range {
  const floor = Math.max(whole.start, sentence.start - REACH);
  for (let start = Math.min(sentence.start + 2, sentence.end); start > floor; start--) {
    const last = page.charCodeAt(start - 1);
    if (last > 47 ? last !== 96 : last < 34) continue;
    const closer = closerAt(page, start, whole.start);
    if (!closer) continue;
    const rest = page.slice(start, Math.min(whole.end, sentence.end + REACH));
    let length = rest.indexOf(closer);
    while (length > 0 && closer !== '\n' && isEscaped(rest, length)) length = rest.indexOf(closer, length + 1);
    const end = start + (length < 0 ? rest.length : length);
    // One that closes before the sentence is a quotation inside the string that is sought.
    if (end + 2 >= sentence.end) return { start: Math.min(start, sentence.start), end: Math.max(end, sentence.end) };
  }
  return sentence;
}
