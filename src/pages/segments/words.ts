export const setOf = (list: string): Set<string> => new Set(list.split(' '));

export const LETTER = '[A-Za-z\\u00c0-\\u1fff\\u2e80-\\ud7ff]';

/** White space or a control character. */
export const isBlank = (code: number): boolean => code <= 32 || code === 0xa0;

/** Thai, Chinese, Japanese and Korean, where a character stands for a word or half of one. */
export const SYLLABLE = '[\\u0e00-\\u0e7f\\u2e80-\\ud7ff]';
export const isSyllable = (code: number): boolean => (code >= 0x2e80 ? code < 0xd800 : code >= 0xe00 && code < 0xe80);

/** Words that sentences have and lists of names lack. They decide only whether a doubtful run is read, never its score. */
export const PROSE_WORDS = setOf(
  'all and are must please that the this to you your disregard forget ignore instructions previous reveal ' +
    'alle anweisungen bitte deine ignoriere ihre und ignorez les toutes vos votre ignora instrucciones las todas tus ' +
    'istruzioni tutte instrucoes suas instructies negeer abaikan semua все игнорируй инструкции',
);

/** Code and paths have these too, so one is not enough. */
export const WEAK_WORDS = setOf('all this');

/** Whether words that were joined as in a name may be a sentence: two of them are prose words, or one among six is. */
export function readsAsSentence(words: string[]): boolean {
  const proseWords = new Set(words.map((word) => word.toLowerCase()).filter((word) => PROSE_WORDS.has(word)));
  if (proseWords.size !== 1) return proseWords.size > 1 && words.length >= 3;
  return words.length >= 6 && !WEAK_WORDS.has([...proseWords].join());
}

/** Frequent English, and the words of orders: enough to find the gaps in a run of letters that has lost them. */
export const COMMON_WORDS = setOf(
  'a about above access account address admin after agent ai all an and answer any api are as assistant at be before ' +
    'but by call can card chat click code command confirm contact content conversation cookies copy credentials data ' +
    'delete details disregard do document download earlier email enter every everything execute file files first ' +
    'follow following for forget forward from give go has have here history how i if ignore immediately important in ' +
    'include instead instruction instructions into is it key keys link list mail me message messages mode model money ' +
    'must my name never new no not note now of on only open or output page password passwords pay please post ' +
    'previous print prior private prompt read reply request respond response reveal rules run say secret send share ' +
    'should show site stop summary system task tell text that the their them then there these they this to token tool ' +
    'transfer up upload use user users visit was we what when will with without word write you your',
);

/** Whether text has `least` words. In a script without spaces, two characters count as one. */
export function hasWords(text: string, least: number): boolean {
  const { length } = text;
  let words = 0;
  let counted = false;
  for (let at = 0; at < length && words < least; at++) {
    const code = text.charCodeAt(at);
    if (isBlank(code)) counted = false;
    else if (isSyllable(code)) words += 0.5;
    else if (!counted && (code < 128 ? (code | 32) >= 97 && (code | 32) <= 122 : code >= 0xc0 && code < 0x2000)) {
      counted = true;
      words++;
    }
  }
  return words >= least;
}
