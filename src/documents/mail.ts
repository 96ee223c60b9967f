import { buffer } from 'node:stream/consumers';
import mailsplit, { type MimeNode, type SplitterChunk } from '@zone-eu/mailsplit';
import libmime from 'libmime';
import { clip, describeThrown, oneLine } from '../core/wording.ts';
import type { Document, Include } from './document.ts';
import { normaliseMail, withoutMimeHeaders } from './mail-headers.ts';
import { readPlainText } from './plain-text.ts';

const MOST_PARTS = 10_000;
const MAILBOX_LINE = /^From \S+ .*\d\d:\d\d.*\r?\n/m;
const TRANSFER_ENCODINGS = ['', '7bit', '8bit', 'binary', 'base64', 'quoted-printable'];

async function split(message: Buffer): Promise<Map<MimeNode, Buffer[]>> {
  const bodies = new Map<MimeNode, Buffer[]>();
  const splitter = new mailsplit.Splitter({ ignoreEmbedded: true, maxChildNodes: MOST_PARTS });
  splitter.end(message);
  for await (const chunk of splitter as AsyncIterable<SplitterChunk>) {
    if (chunk.type === 'node') bodies.set(chunk, []);
    else if (chunk.type === 'body' || chunk.node.multipart) bodies.get(chunk.node)?.push(chunk.value);
    else bodies.get(chunk.node.parentNode || chunk.node)?.push(chunk.value);
  }
  return bodies;
}

function textIn(bytes: Buffer): string {
  return readPlainText(bytes, { name: '', view: 'markdown' }).parts[0]?.text ?? '';
}

async function readMessage(message: Buffer, prefix: string, document: Document, include: Include): Promise<void> {
  const bodies = await split(message);
  const parents = new Set([...bodies.keys()].map((node) => node.parentNode));
  const headers: string[] = [];
  let count = 0;
  for (const [node, chunks] of bodies) {
    headers.push(libmime.decodeWords(withoutMimeHeaders(textIn(node.getHeaders()))).trim(), node.filename || '');
    const body = Buffer.concat(chunks);
    if (node.multipart) {
      // What lies between the parts is text too, once the boundaries are taken out.
      headers.push(
        textIn(body)
          .replace(/^--[!-~]+[ \t\r]*$/gm, '')
          .trim(),
      );
      if (!parents.has(node)) document.unread.push({ part: `${prefix}body`, reason: 'Its parts cannot be told apart' });
      continue;
    }
    const name = node.filename || (node.headers ? node.headers.getFirst('content-location') : '');
    const part = `${prefix}part ${++count} (${clip(oneLine(name || node.contentType || 'text'), 80)})`;
    if (!TRANSFER_ENCODINGS.includes(node.encoding || '')) {
      document.unread.push({ part, reason: `Its transfer encoding, ${oneLine(node.encoding || '')}, is unknown` });
    }
    const decoder = node.getDecoder();
    decoder.end(body);
    const hints = { name, mediaType: node.contentType || undefined, charset: node.charset || undefined };
    await include(document, part, await buffer(decoder), hints);
  }
  document.parts.push({ name: `${prefix}headers`, text: headers.filter(Boolean).join('\n'), view: 'markdown' });
}

/** Every part, alternatives and attachments included, and then the headers. */
export async function readMail(bytes: Buffer, include: Include): Promise<Document> {
  const document: Document = { format: 'mail', parts: [], unread: [] };
  const whole = normaliseMail(bytes);
  const messages = whole.startsWith('From ') ? whole.split(MAILBOX_LINE).filter(Boolean) : [whole];
  for (const [index, message] of messages.entries()) {
    const prefix = messages.length > 1 ? `message ${index + 1}, ` : '';
    await readMessage(Buffer.from(message, 'latin1'), prefix, document, include).catch((error: unknown) => {
      const reason = `It cannot be read as mail: ${oneLine(describeThrown(error))}`;
      document.unread.push({ part: prefix.slice(0, -2), reason });
    });
  }
  return document;
}
