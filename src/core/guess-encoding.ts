import { isMostlyUtf8 } from './unicode-bytes.ts';

export interface Guess {
  encoding: string;
  /** Set when the guess may be wrong. It continues a sentence that begins with the file's name. */
  doubt?: string;
}

export function guessEncoding(bytes: Uint8Array): Guess {
  return { encoding: isMostlyUtf8(bytes) ? 'utf-8' : 'windows-1252' };
}
