import { type ImageSize, jpegSize } from '../../core/jpeg.ts';
import { cutSegments, shownHeight } from '../../pages/screenshot-segments.ts';
import type { ModelInput } from './classification.ts';

export { blankScreenshot, loadSharp } from '../../pages/screenshot-segments.ts';

const PIXELS_A_TOKEN = 750;

export function estimateImageTokens(jpeg: Buffer): number {
  const size = jpegSize(jpeg) as ImageSize;
  return Math.ceil((size.width * shownHeight(size)) / PIXELS_A_TOKEN);
}

export async function screenshotInput(jpeg: Buffer): Promise<ModelInput> {
  const size = jpegSize(jpeg);
  const segments = size && (await cutSegments(jpeg, size).catch(() => undefined));
  if (!size || !segments) return { user: '', length: size?.height ?? 0, coverage: () => undefined, undecodable: true };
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
