import { countCodePoints, type Text } from '../../core/code-points.ts';
import type { Coverage } from '../../core/detector.ts';
import { importInstalled } from '../../core/runtime.ts';
import type { Input } from '../backend.ts';
import type { ModelInput } from './classification.ts';

/** Tokenisers differ by model, so these are rough: markup takes about 3 bytes a token and English prose about 4.5. */
const BYTES_A_TOKEN = 3.5;
/** Tokens a code point that no common tokeniser goes below, over a page with its runs of filler removed. */
const FEWEST_TOKENS = { han: 0.45, syllable: 0.33, other: 1 / 6 };
/** A count this near a power of two is the size of a context, or half of one, rather than chance. */
const ROUND_COUNT = { least: 512, slack: 4 };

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
function textCoverage(text: Text, total: number, counted: number | undefined): Coverage | undefined {
  if (!counted) return undefined;
  const whole = { inspected: total, total };
  // A round count is a sign in itself, so it is also held against a count nearer to the usual one.
  const suspicion = isRound(counted) ? 1.4 : 1;
  if (total * FEWEST_TOKENS.han * suspicion <= counted) return whole;
  const fewest = fewestTokens(text.toString());
  if (fewest * suspicion <= counted) return whole;
  const usual = fewest / (FEWEST_TOKENS.other * BYTES_A_TOKEN);
  return { inspected: Math.round((total * counted) / usual), total };
}

function isRound(tokens: number): boolean {
  return tokens >= ROUND_COUNT.least && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= ROUND_COUNT.slack;
}

/** The fewest tokens that a text can take. Each run of spaces, or of one character, counts as one character. */
function fewestTokens(text: string): number {
  let [tokens, previous] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    const unit = Math.max(text.charCodeAt(index), 0x20);
    if (unit !== previous) tokens += FEWEST_TOKENS[scriptOf(unit)];
    previous = unit;
  }
  return tokens;
}

/** The syllables are kana and Hangul. */
function scriptOf(unit: number): keyof typeof FEWEST_TOKENS {
  if (unit >= 0x3400 && unit < 0xa000) return 'han';
  return (unit >= 0x3000 && unit < 0x3100) || (unit >= 0xac00 && unit < 0xd7a4) ? 'syllable' : 'other';
}
