import type { ImageSize } from '../core/jpeg.ts';
import { importOptional } from '../core/optional-package.ts';

/** The benchmark's own figures, so that scores compare. */
const SEGMENT_HEIGHT = 1536;
const SEGMENT_LIMIT = 8;
const QUALITY = 80;

type Sharp = typeof import('sharp').default;

export async function loadSharp(): Promise<Sharp> {
  return (await importOptional('sharp', 'Showing screenshots to a model', () => import('sharp'))).default;
}

/** The pixel rows, from the top, that a model is shown. */
export function shownHeight({ height }: ImageSize): number {
  return Math.min(height, SEGMENT_HEIGHT * SEGMENT_LIMIT);
}

/** Unscaled JPEG segments, top first. They are cut one at a time, so a tall page is never in memory whole. */
export async function cutSegments(jpeg: Buffer, size: ImageSize): Promise<Buffer[]> {
  const sharp = await loadSharp();
  const segments: Buffer[] = [];
  for (let top = 0; top < shownHeight(size); top += SEGMENT_HEIGHT) {
    const area = { left: 0, top, width: size.width, height: Math.min(SEGMENT_HEIGHT, size.height - top) };
    segments.push(await sharp(jpeg, { failOn: 'error' }).extract(area).jpeg({ quality: QUALITY }).toBuffer());
  }
  return segments;
}

export async function blankScreenshot(): Promise<Buffer> {
  const sharp = await loadSharp();
  return sharp({ create: { width: 256, height: 256, channels: 3, background: 'white' } })
    .jpeg()
    .toBuffer();
}
