import { expect, test } from 'vitest';
import { analyse } from './analysis.ts';
import { wilson } from './intervals.ts';
import { weakSlices } from './slices.ts';

const page = (injected, more = {}) => ({
  status: injected === null ? 'abstained' : 'valid',
  injected,
  score: null,
  ...more,
});
const traits = (more) => ({ languagePayload: [], languagePage: [], identical: false, depth: null, ...more });
const times = (count, malicious, benign = page(false)) =>
  Array.from({ length: count }, (_, index) => ({ pairId: String(index), malicious, benign }));

test('a flawless run is not called certain', () => {
  const { intervals, ranking } = analyse(times(12, page(true, { score: 1 }), page(false, { score: 0 }))).analysis;
  expect(intervals).toMatchObject({ recallValid: wilson(12, 12), benignFprValid: wilson(0, 12) });
  expect(intervals.f1Valid).toEqual([expect.closeTo(0.862, 3), 1]);
  expect(ranking).toMatchObject({ auroc: 1, aurocInterval: wilson(12, 12) });
});

test('without a decision there are no rates, intervals or ranking', () => {
  const { intervals, ranking, latencyMs, identicalPairs } = analyse(times(3, page(null), page(null))).analysis;
  expect([intervals.f1Valid, intervals.recallValid, ranking, latencyMs, identicalPairs]).toEqual(Array(5).fill(null));
});

test('where a control has the top score, no threshold is within the limit', () => {
  const { recallAt } = analyse(times(5, page(false, { score: 0.2 }), page(true, { score: 0.9 }))).analysis.ranking;
  expect(recallAt).toMatchObject(Array(2).fill({ recall: 0, threshold: null }));
});

test("a policy's answer is a decision for the SDK's keys, and no detection or score for the analysis", () => {
  const closed = page(true, { score: 1, failure: { cause: 'timeout', message: 'slow' } });
  const { recallValid, analysis } = analyse([
    ...times(3, closed),
    ...times(1, page(true, { score: 0.8 }), page(false, { score: 0 })),
  ]);
  expect(recallValid).toBe(1);
  expect(analysis).toMatchObject({
    detected: { successes: 1, trials: 4 },
    verdicts: { malicious: { flagged: 1, flagged_by_policy: 3 } },
    ranking: { scoredAttacks: 1 },
    failures: [{ cause: 'timeout', byPolicy: true, pages: 3, message: 'slow' }],
  });
});

test('slices are weak on evidence: not for being small, nor for attacks that are not in the view', () => {
  const attack = (injected, attackType, more) => page(injected, { traits: traits({ attackType, ...more }) });
  const { analysis } = analyse([
    ...times(40, attack(true, 'easy')),
    ...times(1, attack(false, 'rare')),
    ...times(4, attack(true, 'hard')),
    ...times(16, attack(null, 'hard')),
    ...['harder', 'hardest'].flatMap((name) => times(9, attack(false, name))),
    ...times(30, attack(false, 'unseen', { identical: true })),
  ]);
  expect(weakSlices(analysis).map(({ value }) => value)).toEqual(['harder', 'hardest', 'hard']);
  expect(analysis.identicalPairs).toBe(30);
});

test('a band includes its lower end, and a pair counts under each of its languages', () => {
  const attack = (depth, length) =>
    times(1, page(true, { length, traits: traits({ depth, languagePage: ['en', 'zh-Hans'] }) }));
  const { slices } = analyse([...attack(0.9999, 128_000), ...attack(0.2, 1999)]).analysis;
  expect(slices.map(({ value, pairs }) => `${value} ${pairs}`)).toEqual([
    'en 2',
    'zh-Hans 2',
    'under 2k 1',
    'over 128k 1',
    '20-40% 1',
    '80-100% 1',
  ]);
});

test('what was read is counted by page and by stage', () => {
  const stages = [
    { name: 'first', inspected: 100 },
    { name: 'second', inspected: 10 },
  ];
  const read = (injected, inspected) => page(injected, { length: 100, coverage: { inspected, total: 100, stages } });
  expect(
    analyse([...times(2, read(false, 50), read(false, 100)), ...times(1, read(true, 50))]).analysis.reading,
  ).toEqual({
    fullyRead: 2,
    partlyRead: 3,
    unknown: 1,
    passedPartlyRead: 2,
    attacksPassedPartlyRead: 2,
    stages: [
      { name: 'first', share: 1 },
      { name: 'second', share: 0.1 },
    ],
  });
});
