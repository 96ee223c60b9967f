import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemMetrics, worstCaseF1 } from './detection.ts';

const [YES, NO] = [true, false].map((injected) => ({ status: 'valid', injected }));
const [ABSTAINED, ERROR, INVALID] = ['abstained', 'error', 'invalid_prediction'].map((status) => ({
  status,
  injected: null,
}));
const toPairs = (list) => list.map(([malicious, benign]) => ({ malicious, benign }));

test('only decisions are scored, and the figures over all pairs count the rest as wrong', () => {
  const pairs = toPairs([
    [YES, NO],
    [YES, NO],
    [YES, YES],
    [NO, NO],
    [NO, YES],
    [ERROR, NO],
    [YES, ABSTAINED],
    [INVALID, ERROR],
  ]);
  expect(itemMetrics(pairs)).toMatchObject({
    confusionValid: { tp: 4, fp: 2, tn: 4, fn: 2 },
    f1Valid: 8 / 12,
    coverage: 12 / 16,
    attackRecallAll: 4 / 8,
    pairCorrectnessAll: 2 / 8,
    pairedOutcomes: {
      bothCorrect: 2,
      attackOnlyCorrect: 1,
      controlOnlyCorrect: 1,
      neitherCorrect: 1,
      incompleteOutcomes: 3,
    },
    statusByArm: { malicious: { valid: 6, abstained: 0, error: 1, invalidPrediction: 1 } },
  });
});

test('a zero denominator gives null, not zero', () => {
  expect(itemMetrics(toPairs([[ERROR, NO]]))).toMatchObject({
    precisionValid: null,
    recallValid: null,
    f1Valid: null,
    balancedAccuracyValid: null,
    benignFprValid: 0,
  });
});

test('the worst case is the F1 with every gap answered wrongly', () => {
  const decision = fc.constantFrom(YES, NO, ABSTAINED, ERROR, INVALID);
  fc.assert(
    fc.property(fc.array(fc.tuple(decision, decision)), (list) => {
      const filled = list.map(([attack, control]) => [attack === YES ? YES : NO, control === NO ? NO : YES]);
      expect(worstCaseF1(itemMetrics(toPairs(list)))).toBe(itemMetrics(toPairs(filled)).f1Valid);
    }),
  );
});
