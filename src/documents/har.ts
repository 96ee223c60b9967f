import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { decodeTextFile } from '../core/text-file.ts';
import { markedEncoding } from '../core/unicode-bytes.ts';
import { oneLine } from '../core/wording.ts';
import type { Document } from './document.ts';
import { asUnread, readDocument } from './read-document.ts';

const text = z.string().catch('');
const entrySchema = z.object({
  request: z.object({ url: text, method: text }),
  response: z.object({
    status: z.number().catch(0),
    content: z.object({ size: z.number().catch(-1), mimeType: text, text, encoding: text }).optional(),
  }),
});
const harSchema = z.object({ log: z.object({ entries: z.array(entrySchema) }) });

export interface HarResponse {
  /** Its entry's place in the file, from 1. */
  entry: number;
  /** Without its query and password, which may hold keys. */
  url: string;
  read(): Promise<Document>;
}

export function isHar(bytes: Buffer, name: string): boolean {
  if (/\.har$/i.test(name)) return true;
  const head = bytes.subarray(0, 512);
  const start = markedEncoding(head) ? decodeTextFile(head) : head.toString('latin1');
  return /^\s*\{\s*"log"\s*:\s*\{\s*"(version|creator|pages|entries)"/.test(start) && bytes.includes('"response"');
}

function hasBody({ request, response: { status, content } }: z.output<typeof entrySchema>): boolean {
  if (content?.text) return true;
  const hasNone =
    request.method === 'HEAD' || status < 200 || status === 204 || (status > 300 && status < 400 && status !== 304);
  return !hasNone && content?.size !== 0;
}

/** The responses that had a body, in a browser's record of its traffic. */
export function responsesOf(bytes: Buffer, name: string): HarResponse[] {
  const entries = harSchema.safeParse(tryParseJson(decodeTextFile(bytes))).data?.log.entries;
  if (!entries) {
    const hint = 'Export it again from the browser, with its content.';
    throw new BrowseSafeError('file_unreadable', `${name} is not a whole HAR file`, { hint });
  }
  return entries.flatMap((entry, index) => {
    if (!hasBody(entry)) return [];
    const url = oneLine(entry.request.url.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//'));
    const { text: body = '', mimeType = '', encoding } = entry.response.content ?? {};
    async function read(): Promise<Document> {
      if (!body)
        return { format: 'text', parts: [], unread: [{ part: '', reason: 'Its body was not saved in the HAR' }] };
      const hints = { name: url, mediaType: mimeType, charset: /charset="?([\w.:-]+)/i.exec(mimeType)?.[1] };
      return readDocument(Buffer.from(body, encoding === 'base64' ? 'base64' : 'utf8'), hints, 'It').catch(asUnread);
    }
    return { entry: index + 1, url, read };
  });
}
