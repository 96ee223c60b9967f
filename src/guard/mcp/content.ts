/** Checks all the text in a part of a message: every key and string but the protocol's own words. */

import { isObject, type Json } from '../../core/exact-json.ts';
import { decodePage } from '../../pages/decode-page.ts';
import type { MonitoredVerdict } from '../firewall/conversation.ts';
import { VOCABULARY } from './protocol.ts';

export const REMOVED = '[removed]';
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|javascript)\b/i;
const MEDIA_TYPE = /^(image|audio|video)\/|\/pdf\b/i;
const NOT_BASE64 = /[^A-Za-z\d+/=\r\n]|=[^=\r\n]/;
const ICON = /^data:image\/(?:png|jpeg|gif|webp);base64,/;

/** Keys are given as objects, so that a redaction knows them for part of the shape. */
type Piece = string | Record<string, null>;
export type Check = (pieces: Piece[]) => Promise<MonitoredVerdict & { value: unknown }>;

export interface Checked<T> {
  verdict: MonitoredVerdict;
  /** The very same value if nothing in it had to change, and undefined if it is blocked. */
  value: T | undefined;
}

interface Edits {
  key(key: string): string;
  /** `mayBeCopy` marks a place where servers repeat an image in their structured content. */
  text(text: string, mayBeCopy?: boolean): string;
  binary(base64: string): void;
}

export class Content<T> {
  readonly texts = new Set<string>();
  /** How many images and other binary parts it has, which are not inspected. */
  readonly binaryParts: number;

  private readonly root: T;
  private readonly keys = new Set<string>();

  constructor(root: T) {
    this.root = root;
    const [binaries, copies]: [string[], string[]] = [[], []];
    const note = (found: Set<string>, text: string): string => {
      if (text && !VOCABULARY.has(text)) found.add(text);
      return text;
    };
    edit(root, {
      key: (key) => note(this.keys, key),
      text: (text, mayBeCopy) => (mayBeCopy && copies.push(text) ? text : note(this.texts, text)),
      binary: (data) => binaries.push(data),
    });
    const known = new Set(binaries);
    for (const text of copies) if (!known.has(text) || text.includes('\n')) note(this.texts, text);
    this.binaryParts = binaries.length;
  }

  get isEmpty(): boolean {
    return this.keys.size + this.texts.size === 0;
  }

  async check(check: Check): Promise<Checked<T>> {
    const [keys, texts] = [[...this.keys], [...this.texts]];
    const { value, ...verdict } = await check([...keys.map((key) => ({ [key]: null })), ...texts]);
    if (verdict.action === 'block') return { verdict, value: undefined };
    const kept = verdict.action === 'redact' ? (value as Piece[]) : [];
    const newKeys = new Map(keys.map((key, index) => [key, Object.keys(kept[index] ?? {})[0]]));
    const newTexts = new Map(texts.map((text, index) => [text, kept[keys.length + index] as string | undefined]));
    const edits: Edits = {
      key: (key) => newKeys.get(key) ?? key,
      text: (text) => newTexts.get(text) ?? text,
      binary() {},
    };
    return { verdict, value: edit(this.root, edits) as T };
  }
}

/** A copy with the edits made. A part that none of them changes is the very same. */
function edit(node: unknown, edits: Edits, isData = false): unknown {
  if (typeof node === 'string') return edits.text(node);
  if (Array.isArray(node)) {
    const items = node.map((item) => edit(item, edits, isData));
    return items.every((item, index) => item === node[index]) ? node : items;
  }
  if (!isObject(node)) return node;
  const before = Object.entries(node);
  const after = before.map(([key, member]): [string, unknown] => [
    edits.key(key),
    // A tool's own JSON reaches the model as text, whatever its keys are called.
    typeof member !== 'string'
      ? edit(member, edits, isData || ['structuredContent', 'toolResult', 'data'].includes(key))
      : isData
        ? edits.text(member, key === 'data' || key === 'blob')
        : editMember(node, key, member, edits),
  ]);
  const isSame = after.every(([key, member], index) => key === before[index]?.[0] && member === before[index][1]);
  return isSame ? node : Object.fromEntries(after);
}

function editMember(block: Json, key: string, member: string, edits: Edits): string {
  if (key === 'src' && !NOT_BASE64.test(member.replace(ICON, '')) && ICON.test(member)) return member;
  const isMedia = key === 'data' && (block.type === 'image' || block.type === 'audio');
  if (key !== 'blob' && !isMedia) return edits.text(member);
  if (NOT_BASE64.test(member) && edits.text(member) !== member) return btoa(REMOVED);

  const type = typeof block.mimeType === 'string' ? block.mimeType : '';
  const bytes = TEXT_TYPE.test(type) || !(isMedia || MEDIA_TYPE.test(type)) ? Buffer.from(member, 'base64') : undefined;
  if (!bytes || !(TEXT_TYPE.test(type) || isText(bytes))) {
    if (!NOT_BASE64.test(member)) edits.binary(member);
    return member;
  }
  const text = decodePage(bytes, /html|svg/i.test(type) ? 'html' : 'markdown');
  const kept = edits.text(text);
  if (kept !== text) return Buffer.from(kept).toString('base64');
  // Decoders differ on faulty Base64, so the client gets the bytes that were read here.
  return NOT_BASE64.test(member) ? bytes.toString('base64') : member;
}

function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && !bytes.toString().includes('\ufffd');
}
