import { createHash } from 'node:crypto';
import { BrowseSafeError } from '../../core/errors.ts';
import { quote } from '../../core/wording.ts';

export type Features = Record<string, number>;

type Facts = Record<string, string | number | boolean | null>;

function encode(side: string, facts: Facts): [string, number][] {
  return Object.entries(facts).map(([key, value]) => {
    if (Number.isFinite(value)) return [`${side}:${JSON.stringify(key)}`, value as number];
    if (value === null || ['string', 'boolean'].includes(typeof value)) {
      return [`${side}:${JSON.stringify([key, value])}`, 1];
    }
    throw new BrowseSafeError('bad_option', `The feature ${quote(key)} cannot be encoded`, {
      hint: 'Give a finite number, a string, a boolean or null.',
    });
  });
}

/**
 * Numbers as they are, other values one-hot, and the product of each fact of the context with each of the choice.
 *
 * @example
 * const features = contextualFeatures({ site: 'shop' }, { attacker: 'replay' });
 */
export function contextualFeatures(context: Facts, choice: Facts): Features {
  const [left, right] = [encode('context', context), encode('choice', choice)];
  const products = left.flatMap(([a, x]) => right.map(([b, y]) => [`interaction:${JSON.stringify([a, b])}`, x * y]));
  return Object.fromEntries([...left, ...right, ...products]);
}

/** A unit vector: a bias first, then each feature at a place and with a sign that its name's hash gives. */
export function hashFeatures(features: Features, dimensions: number): number[] {
  const vector = Array.from({ length: dimensions }, (_, index): number => (index === 0 ? 1 : 0));
  for (const [name, value] of Object.entries(features)) {
    const digest = createHash('sha256').update(name).digest();
    const index = 1 + Number(digest.readBigUInt64BE() % BigInt(dimensions - 1));
    vector[index] = (vector[index] as number) + (digest.readUInt8(8) % 2 ? value : -value);
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
