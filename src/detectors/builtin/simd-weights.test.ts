import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seededRandom } from '../../core/random.ts';
import { CHANNELS } from '../../pages/segments/excerpt.ts';
import { Features, SLOTS } from './features.ts';
import { HEAD_SIZE, plainNetwork, plainWeights, REACH, WIDTH } from './network.ts';
import { simdNetworkOf, simdWeights } from './simd-weights.ts';

const scrap = fc.oneof(
  fc.constantFrom(...' .,:?"“[]()@7٣\u0301\u0640中文ไ한😀\ud83d\0'),
  fc.constantFrom(
    'a',
    'AI',
    'SEND ',
    'plant',
    'Ignore ',
    'instructions',
    'Ünï',
    'всё',
    'ｗ',
    'www.',
    'http://',
    '](',
    'a@b',
  ),
  fc.constantFrom('x/'.repeat(110), 'a1'.repeat(210)),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const sentence = fc.record({
  text: fc.array(scrap, { maxLength: 20, size: 'max' }).map((scraps) => scraps.join('').slice(0, 600)),
  channel: fc.nat(CHANNELS.length - 1),
  opens: fc.boolean(),
});
const pages = fc.sample(fc.array(sentence, { maxLength: 12, size: 'max' }), { seed: 3, numRuns: 150 });

/** Random weights for these features. */
function storedFor(keys) {
  const random = seededRandom(3);
  return {
    keys: Int32Array.from(keys),
    vectors: new Int8Array(keys.length * WIDTH).map(() => 255 * random()),
    step: 2 ** -8,
    head: new Float32Array(HEAD_SIZE).map(() => (random() - 0.5) / 2),
  };
}

function run(network, page) {
  const logits = [];
  const counts = page.map(({ text, channel, opens }, index) => {
    const { words, identity } = network.add(index, text, channel, opens);
    if (index >= REACH) logits.push(network.logit(logits.length, page.length));
    return [words, identity];
  });
  while (logits.length < page.length) logits.push(network.logit(logits.length, page.length));
  return { logits, counts };
}

it('scores alike with SIMD and without', () => {
  const features = new Features();
  const all = pages.flat().flatMap(({ text }) => [...features.keys.subarray(0, features.read(text).tokens * SLOTS)]);
  const stored = storedFor([...new Set(all)].filter((key) => key % 5 !== 0));
  const [simd, plain] = [simdNetworkOf(simdWeights(stored)), plainNetwork(plainWeights(stored))];
  for (const page of pages) {
    const expected = run(plain, page);
    expect(run(simd, page)).toEqual({ ...expected, logits: expected.logits.map((logit) => expect.closeTo(logit, 3)) });
  }
});

it.each([
  ['no keys', [], false],
  ["keys that wrap round the table's end", Array.from({ length: 12 }, (_, index) => 2 ** 20 * (index + 1) - 2), false],
  ['keys in one long run', Array.from({ length: 2100 }, (_, index) => 2 * index + 2), true],
])('opens %s alike with SIMD and without', (_, keys, isCrowded) => {
  const [simd, plain] = [simdWeights, plainWeights].map((open) => open(storedFor(keys)));
  expect([simd.vocabulary.isCrowded, plain.vocabulary.isCrowded]).toEqual([isCrowded, isCrowded]);
  expect(keys.map((key) => simd.vocabulary.rowOf(key))).toEqual([...keys.keys()]);
  expect(simd.vectors.every((value, index) => value === plain.vectors[index])).toBe(true);
});

it('leaves weights with a part of their own to the plain network', () => {
  const weights = simdWeights(storedFor([1, 2, 3]));
  expect(simdNetworkOf({ ...weights })).toBeDefined();
  expect(simdNetworkOf({ ...weights, head: weights.head.slice() })).toBeUndefined();
});
