import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { decodeTextFile } from '../core/text-file.ts';
import { markedEncoding } from '../core/unicode-bytes.ts';
import { oneLine } from '../core/wording.ts';
import type { Hints } from './document.ts';

const HAR_START = /^\s*\{\s*"log"\s*:\s*\{\s*"(version|creator|browser|pages|entries)"/;

const text = z.string().catch('');
const entrySchema = z.object({
  request: z.object({ url: text, method: text }),
  response: z.object({
    status: z.number().catch(0),
    content: z.object({ size: z.number().catch(-1), mimeType: text, text, encoding: text }).optional(),
  }),
  _webSocketMessages: z.array(z.unknown()).catch([]),
});
const harSchema = z.object({ log: z.object({ entries: z.array(entrySchema) }) });

type Entry = z.output<typeof entrySchema>;

export interface HarResponse {
  /** Its entry's place in the file, from 1. */
  entry: number;
  /** Without its query and password, which may hold keys. */
  url: string;
  hints: Hints;
  /** The body's bytes, or why they cannot be read. */
  body(): Buffer | string;
}

export function isHar(bytes: Buffer, name: string): boolean {
  if (/\.har$/i.test(name)) return true;
  const head = bytes.subarray(0, 512);
  const decode = markedEncoding(head) ? decodeTextFile : (raw: Buffer) => raw.toString('latin1');
  return HAR_START.test(decode(head)) && decode(bytes).includes('"response"');
}

function hasBody({ request, response: { status, content }, _webSocketMessages: messages }: Entry): boolean {
  if (content?.text || messages.length > 0) return true;
  const hasNone =
    request.method === 'HEAD' || status < 200 || status === 204 || (status > 300 && status < 400 && status !== 304);
  return !hasNone && content?.size !== 0;
}

function bodyOf({ response: { content }, _webSocketMessages: messages }: Entry): Buffer | string {
  if (!content?.text)
    return messages.length > 0 ? 'WebSocket messages are not read' : 'Its body was not saved in the HAR';
  if (/^(utf-?8)?$/i.test(content.encoding)) return Buffer.from(content.text);
  // Node's decoder would skip whatever is not Base64, and stop at the first padding.
  const isBase64 = /^base64$/i.test(content.encoding) && !/[^\w+/=\r\n-]|=[\r\n]*[^=\r\n]/.test(content.text);
  return isBase64 ? Buffer.from(content.text, 'base64') : `Its body cannot be decoded as ${oneLine(content.encoding)}`;
}

/** The responses that had a body, in a browser's record of its traffic. */
export function responsesOf(bytes: Buffer, name: string): HarResponse[] {
  const entries = harSchema.safeParse(tryParseJson(decodeTextFile(bytes))).data?.log.entries;
  const responses = entries?.flatMap((entry, index) => {
    if (!hasBody(entry)) return [];
    const url = oneLine(entry.request.url.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//'));
    const mediaType = entry.response.content?.mimeType ?? '';
    const hints = { name: url, mediaType, charset: /charset="?([\w.:-]+)/i.exec(mediaType)?.[1] };
    return { entry: index + 1, url, hints, body: () => bodyOf(entry) };
  });
  if (responses?.length) return responses;
  const problem = responses ? 'has no response with a body' : 'is not a valid HAR file, or is cut short';
  const hint = 'Export it again from the browser, with its content.';
  throw new BrowseSafeError('file_unreadable', `${name} ${problem}`, { hint });
}
