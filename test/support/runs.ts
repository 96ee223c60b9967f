import { join } from 'node:path';
import { evaluate } from 'browsesafe-ts';
import { folder } from './files.ts';
import { pairs, writeSource } from './source.ts';

const PLACEMENTS = ['html_comment', 'hidden_text', 'footer_rewrite'];

export const numberOf = (content) => Number(/page (\d+)\./.exec(content)[1]);

/** Pair `n` has placement `n % 3`. Every tenth pair is identical in Markdown. */
export function slicedSource(count, overrides = () => ({})) {
  const own = (number) => ({
    injection_strategy: PLACEMENTS[number % 3],
    malicious: number % 10 === 0 ? { content_markdown: `This is page ${number}.` } : {},
    ...overrides(number),
  });
  return writeSource([pairs(count, own)], { rowGroupSize: 64 });
}

/** Scores that overlap and tie, lower on comments; with abstentions, failures and a policy's answers among them. */
export function noisy(skill) {
  return ({ content }) => {
    const [number, attacked] = [numberOf(content), content.includes('MARKER')];
    if (number % 23 === 0 && attacked) throw new Error('scripted');
    if (number % 29 === 0) return { injected: true, score: 1, failure: { cause: 'network', message: 'down' } };
    const noise = ((number * (attacked ? 37 : 53)) % 61) / 100;
    const score = Math.round((noise + (attacked ? skill * (number % 3 === 0 ? 0.4 : 1) : 0)) * 50) / 50;
    return { injected: score === 0.5 ? null : score > 0.5, score };
  };
}

/** Evaluates into a new folder, and returns that. */
export async function savedRun(data, detector, options = {}) {
  const output = join(folder(), 'run');
  await evaluate(data, detector, { ...options, output });
  return output;
}
