/** Takes images and files out of a result while its text is checked, since no detector can read their Base64. */

const PART_TYPE = /^(input_)?(image|file|media|audio|video)([-_](data|url))?$/;
const PAYLOAD_KEY = /^(data|base64|image|file|blob|url|image_?url|file_?data)$/i;
const DATA_URL = /^data:[\w.+/-]{1,100};base64,/;
/** How PNG, JPEG, GIF, WebP or WAV, and PDF files begin in Base64. */
const SIGNATURE = /^(iVBORw0KGg|\/9j\/|R0lGOD|UklGR|JVBERi0)/;
const MOST_DEPTH = 32;

type Swap = (value: unknown, isPayload: boolean) => unknown;

export interface WithoutMedia {
  /** The result with an empty object for each image or file. It is the result itself if there is none. */
  rest: unknown;
  count: number;
  putBack(checked: unknown): unknown;
}

export function withoutMedia(result: unknown): WithoutMedia {
  const taken = new Map<unknown, unknown>();
  const rest = swapped(result, (value, isPayload) => {
    if (!isMedia(value, isPayload)) return value;
    const placeholder = {};
    taken.set(placeholder, value);
    return placeholder;
  });
  const putBack = (checked: unknown): unknown =>
    checked === rest ? result : swapped(checked, (value) => taken.get(value) ?? value);
  return { rest, count: taken.size, putBack };
}

function isMedia(value: unknown, isPayload: boolean): boolean {
  if (typeof value !== 'string') return isPayload && (value instanceof Uint8Array || value instanceof ArrayBuffer);
  const digits = value.replace(DATA_URL, '');
  return (isPayload || SIGNATURE.test(digits)) && digits !== '' && !/[^A-Za-z\d+/=\r\n]/.test(digits);
}

/** A copy with what `swap` changes. Every part in which it changes nothing is the very same. */
function swapped(value: unknown, swap: Swap, inPart = false, isPayload = false, above: unknown[] = []): unknown {
  const other = swap(value, isPayload);
  if (!Object.is(other, value) || typeof value !== 'object' || value === null) return other;
  const isPlain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  if (!isPlain || above.length >= MOST_DEPTH || above.includes(value)) return value;
  const { type, mediaType, mimeType } = value as Record<string, unknown>;
  const isPart =
    inPart || (typeof type === 'string' && PART_TYPE.test(type)) || typeof (mediaType ?? mimeType) === 'string';
  const path = [...above, value];
  const before = Object.entries(value);
  const after = before.map(([key, member]) => {
    const holdsPayload = isPart && PAYLOAD_KEY.test(key);
    return [key, swapped(member, swap, holdsPayload, holdsPayload, path)] as const;
  });
  if (after.every(([, member], at) => Object.is(member, before[at]?.[1]))) return value;
  return Array.isArray(value) ? after.map(([, member]) => member) : Object.fromEntries(after);
}
