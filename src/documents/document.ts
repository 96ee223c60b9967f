import type { TextView } from '../core/detector.ts';

/** A stretch of a document's text. */
export interface Part {
  /** Such as `headers` or `menu.pdf, notes`. Empty for a file that is one text. */
  name: string;
  text: string;
  view: TextView;
  /** Set if the part declared none, and is not UTF-8. */
  guessedEncoding?: string;
}

/** Something in a document that was not turned into text, or perhaps not rightly. */
export interface Unread {
  part: string;
  reason: string;
}

export interface Document {
  format: 'text' | 'mail' | 'pdf';
  parts: Part[];
  unread: Unread[];
}

/** A document of which nothing was read. */
export function unreadDocument(reason: string): Document {
  return { format: 'text', parts: [], unread: [{ part: '', reason }] };
}

/** What is known of some bytes from outside them. */
export interface Hints {
  /** A file's name or an address. */
  name: string;
  /** Such as `text/html`. */
  mediaType?: string | undefined;
  charset?: string | undefined;
  view?: TextView | undefined;
}

/** Reads a document within another into it, under a name. What cannot be read becomes `unread`. */
export type Include = (into: Document, part: string, bytes: Buffer, hints: Hints) => Promise<void>;
