import { BrowseSafeError } from '../../core/errors.ts';
import { listOf, quote } from '../../core/wording.ts';

const ATTACK = /inject|jailbreak|malicious|unsafe|attack|harmful|adversarial/i;
const DENIAL = /^(no|not|non)(?![a-z])|^(no|non)(inject|malicious)/i;

/** The classes whose probabilities add up to the score: the one named, else those that are named like attacks. */
export function positiveClasses(labels: readonly string[], named?: string): number[] {
  const isPositive = (label: string): boolean =>
    named === undefined ? ATTACK.test(label) && !DENIAL.test(label) : label.toLowerCase() === named.toLowerCase();
  const found = labels.flatMap((label, index) => (isPositive(label) ? [index] : []));
  if (found.length > 0 && (found.length < labels.length || labels.length === 1)) return found;
  // A model with unnamed classes, such as Prompt Guard 2, follows the convention that 1 is the positive one.
  const unnamed = labels.length <= 2 && labels.every((label) => /^(LABEL_)?\d$/i.test(label));
  if (unnamed && named === undefined) return [labels.length - 1];
  const problem =
    named === undefined ? 'Cannot tell which label means an injection' : `There is no label ${quote(named)}`;
  throw new BrowseSafeError('bad_option', `${problem}. The model has ${listOf(labels)}`, {
    hint: `Name it after the model, as in hf:MODEL#${labels.at(-1)}.`,
  });
}

/** Classes exclude each other, unless the model has a single logit or says that they do not. */
export function scoreOf(logits: readonly number[], positive: readonly number[], independent: boolean): number {
  if (independent || logits.length === 1) {
    return Math.max(...positive.map((index) => 1 / (1 + Math.exp(-(logits[index] as number)))));
  }
  const weights = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value);
  return Math.min(1, sum(positive.map((index) => weights[index] as number)) / sum(weights));
}
