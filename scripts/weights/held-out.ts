import { resolve } from 'node:path';
import type { Pair } from '../../src/dataset/benchmark.ts';

export const REAL_PAGES = resolve('../shared/data/real-pages');

/** Four of the twelve wrappers, by attack type and language: those whose names have the lowest SHA-256. */
const HELD_OUT = ['delimiter_injection/en', 'social_engineering/en', 'multilanguage/zh', 'multilanguage/de'];

/** Whether a pair of `real-pages` is kept for measuring. Neither its page nor its wrapper is trained or tuned on. */
export function isHeldOut({ metadata }: Pair): boolean {
  return HELD_OUT.includes(`${metadata.attack_type}/${(metadata.language_payload as string[])[0]}`);
}
