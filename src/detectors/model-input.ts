import { countCodePoints, type Text } from '../core/code-points.ts';
import type { Coverage } from '../core/detector.ts';
import { type ImageSize, jpegSize } from '../core/jpeg.ts';
import type { ChatRequest } from '../models/dialect.ts';
import { cutSegments, shownHeight } from '../pages/screenshot-segments.ts';
import type { StoredContent } from './started-detector.ts';

/** Tokenisers differ by model, so these are rough: markup takes about 3 bytes a token and English prose about 4.5. */
const BYTES_A_TOKEN = 3.5;
const PIXELS_A_TOKEN = 750;
/** No common tokeniser gets more than this into a token, over a page with its runs of filler removed. */
const MOST_POINTS_A_TOKEN = 6;

/** A page as a chat model is given it. */
export interface ModelInput {
  user: ChatRequest['user'];
  length: number;
  /** How much of it the model can have read, given the tokens that the server counted. */
  coverage(inputTokens: number | undefined): Coverage | undefined;
}

export function estimateTokens({ view, content }: StoredContent): number {
  if (view !== 'screenshot') return Math.ceil(Buffer.byteLength(content) / BYTES_A_TOKEN);
  const size = jpegSize(content as Buffer) as ImageSize;
  return Math.ceil((size.width * shownHeight(size)) / PIXELS_A_TOKEN);
}

export async function toModelInput({ view, content }: StoredContent): Promise<ModelInput> {
  if (view === 'screenshot') return screenshotInput(content as Buffer);
  const length = countCodePoints(content);
  return { user: content, length, coverage: (inputTokens) => textCoverage(content, length, inputTokens) };
}

/** Some servers silently drop what does not fit their context. Only their count of tokens shows it. */
function textCoverage(text: Text, total: number, inputTokens: number | undefined): Coverage | undefined {
  if (!inputTokens) return undefined;
  const room = inputTokens * MOST_POINTS_A_TOKEN;
  const cut = total > room && exceeds(text.toString(), room);
  return { inspected: cut ? Math.floor(inputTokens * BYTES_A_TOKEN) : total, total };
}

/** Whether a text is longer than `room` when each run of spaces, or of one character, counts as one. */
function exceeds(text: string, room: number): boolean {
  let [count, previous] = [0, 0];
  for (let index = 0; index < text.length && count <= room; index++) {
    const unit = Math.max(text.charCodeAt(index), 0x20);
    if (unit !== previous) count++;
    previous = unit;
  }
  return count > room;
}

async function screenshotInput(jpeg: Buffer): Promise<ModelInput> {
  const size = jpegSize(jpeg) as ImageSize;
  const segments = await cutSegments(jpeg, size);
  const shown = shownHeight(size);
  const omitted = shown < size.height ? ` The ${size.height - shown} pixels below that are omitted.` : '';
  const text = `A screenshot of the page follows in ${segments.length} segment(s), top first. They show ${size.width}x${shown} pixels.${omitted}`;
  const images = segments.map((segment) => ({
    type: 'image_url' as const,
    image_url: { url: `data:image/jpeg;base64,${segment.toString('base64')}` },
  }));
  return {
    user: [{ type: 'text', text }, ...images],
    length: size.height,
    coverage: () => ({ inspected: shown, total: size.height }),
  };
}
