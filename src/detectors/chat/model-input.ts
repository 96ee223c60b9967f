import { countCodePoints, type Text } from '../../core/code-points.ts';
import type { Coverage } from '../../core/detector.ts';
import { importInstalled } from '../../core/runtime.ts';
import type { Input } from '../backend.ts';
import type { ModelInput } from './classification.ts';

/** Tokenisers differ by model, so these are rough: markup takes about 3 bytes a token and English prose about 4.5. */
const BYTES_A_TOKEN = 3.5;
/** No common tokeniser gets more than this into a token, over a page with its runs of filler removed. */
const MOST_POINTS_A_TOKEN = 6;

export function estimateTextTokens(text: Text): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);
}

/** Rejects if the package that decodes images is missing. */
export async function loadScreenshots(): Promise<typeof import('./screenshots.ts')> {
  const screenshots = await importInstalled<typeof import('./screenshots.ts')>(
    'detectors/chat/screenshots',
    'A screenshot',
  );
  await screenshots.loadSharp();
  return screenshots;
}

export async function toModelInput({ view, content }: Input): Promise<ModelInput> {
  if (view === 'screenshot') return (await loadScreenshots()).screenshotInput(content as Buffer);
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
