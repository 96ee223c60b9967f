import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { isMostlyUtf8 } from './unicode-bytes.ts';

export interface Guess {
  encoding: string;
  /** Set when the guess may be wrong. It continues a sentence that begins with the file's name. */
  doubt?: string;
}

const USUAL = 'windows-1252';
const LATIN = /^(windows-125[0247]|iso-8859-2)$/;
const MULTIBYTE = /^(shift_jis|euc-jp|euc-kr|gb18030|big5)$/;
const SAMPLE_BYTES = 16_384;
/** Latin text has its accents in ones and twos, so a run of these is a word in another script. */
const OTHER_SCRIPT = /(?!(.)\1\1)[\x80-\xff]{4,}/g;
/** chardet's confidence is from 0 to 100. A sentence in the right encoding gets 45 or more, and in a wrong one about 10. */
const SURE = 30;
const CLEAR_LEAD = 1.4;

/** The stretches of text that are not ASCII, so that markup and English do not drown them. */
function sampleOf(bytes: Buffer): string {
  let sample = '';
  for (const [stretch] of bytes.toString('latin1').matchAll(/[^<>\n]{1,2000}/g)) {
    if (/[\x80-\xff]/.test(stretch)) sample += `${stretch} `;
    if (sample.length > 64 * SAMPLE_BYTES) break;
  }
  return sample;
}

function candidates(sample: string): { encoding: string; confidence: number }[] {
  // Loaded here, since nearly every file is UTF-8.
  const { analyse }: typeof import('chardet') = createRequire(import.meta.url)('chardet');
  return analyse(Buffer.from(sample.slice(0, SAMPLE_BYTES), 'latin1')).flatMap(({ name, confidence }) => {
    const encoding = normalizeEncoding(name);
    return encoding && !encoding.startsWith('utf') ? [{ encoding, confidence }] : [];
  });
}

/** The encoding of bytes that declare none. */
export function guessEncoding(bytes: Buffer): Guess {
  if (isAscii(bytes) || isMostlyUtf8(bytes)) return { encoding: 'utf-8' };
  const sample = sampleOf(bytes);
  const all = candidates(sample);
  if (all[0] && MULTIBYTE.test(all[0].encoding) && all[0].confidence > 2 * SURE) return all[0];
  const words = sample.match(OTHER_SCRIPT) ?? [];
  if (words.join('').length < 8) {
    const latin = all.filter(({ encoding }) => LATIN.test(encoding));
    const usual = latin.find(({ encoding }) => encoding === USUAL)?.confidence ?? 0;
    return latin.find(({ confidence }) => confidence >= Math.max(SURE, CLEAR_LEAD * usual)) ?? { encoding: USUAL };
  }
  const foreign = sample.split(/\s+/).filter((word) => /[\x80-\xff]{2}/.test(word));
  const [best, next] = candidates(foreign.join(' ')).filter(({ encoding }) => !LATIN.test(encoding));
  if (best && best.confidence >= Math.max(SURE, CLEAR_LEAD * (next?.confidence ?? 0))) return best;
  const encoding = best?.encoding ?? USUAL;
  return { encoding, doubt: `is not UTF-8, and its encoding cannot be determined (the best guess is ${encoding})` };
}
