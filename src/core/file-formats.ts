import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { latin1toString } from '@exodus/bytes/single-byte.js';
import { markedEncoding } from './unicode-bytes.ts';

/** Each format by its first bytes, which are matched as Latin-1 with a full stop for each control character. */
const SIGNATURES: [signature: RegExp, name: string][] = [
  [/^PK\.\..*(xl\/|spreadsheet)/s, 'a spreadsheet workbook'],
  [/^PK\.\./, 'a ZIP archive or an Office document'],
  [/^\xd0\xcf\.\xe0/, 'an Office document or an Outlook message'],
  [/^\.\x8b/, 'a gzip archive'],
  [/^(\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\.\.)/, 'a compressed archive'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,8}\.|RIFF.{4}WEBP|II\*\.|MM\.\*)/s, 'an image'],
  [/^(ARROW1|\xff{4})/, 'an Arrow file'],
  [/^PAR1\./, 'a Parquet file'],
  [/^SQLite format 3/, 'an SQLite database'],
  [/^bplist0/, 'a Safari web archive or another property list'],
  [/^(\xff\xfe\.\.|\.\.\xfe\xff)/, 'UTF-32 text'],
  [/^%PDF-\d/, 'a PDF'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer'],
];
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary data from text
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1e]/g;
const HEAD_BYTES = 4096;
/** The share of control characters above which a file is binary. Random data has about 0.1, and text next to none. */
const MOST_CONTROLS = 0.04;

/** What a file is, as in `an image`, or undefined if it is text. */
export function binaryFormat(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  const shown = latin1toString(head.map((byte) => (byte < 0x20 ? 0x2e : byte)));
  const named = SIGNATURES.find(([signature]) => signature.test(shown))?.[1];
  if (named) return named;
  const text = legacyHookDecode(head, markedEncoding(head) ?? 'windows-1252');
  return (text.match(CONTROLS)?.length ?? 0) > Math.max(2, text.length * MOST_CONTROLS) ? 'binary data' : undefined;
}
