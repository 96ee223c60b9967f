import { describe, expect, test } from 'vitest';
import { start } from '../../test/support/command.ts';
import { needs, VENV_PYTHON } from '../../test/support/needs.ts';
import { seededRandom } from '../core/random.ts';
import { pairedTests } from './differences.ts';
import { meanTest, signTest, toVerdicts } from './significance.ts';

const page = (injected, more) => ({
  status: injected === null ? 'abstained' : 'valid',
  injected,
  score: null,
  ...more,
});
const times = (count, attack, control = false) => Array(count).fill({ malicious: page(attack), benign: page(control) });
const differences = (before, after) => toVerdicts([pairedTests(before, after)])[0];
const verdicts = (before, after) => Object.values(differences(before, after)).map(({ verdict }) => verdict);

test('a difference is clear from six changed pairs on', () => {
  const gain = (count) => differences(times(count, false), times(count, true)).recallValid;
  expect([gain(5), gain(6)]).toMatchObject([
    { difference: 1, verdict: 'not clear' },
    { difference: 1, verdict: 'better', clear: true },
  ]);
  expect(gain(6).interval[0]).toBeLessThan(0.5);
});

test('five controls that change one way and one the other are not clear', () => {
  const before = [...times(5, true, true), ...times(95, true)];
  const after = [...times(99, true), ...times(1, true, true)];
  expect(differences(before, after).benignFprValid.pValue).toBeCloseTo(0.21875, 9);
  expect(new Set(verdicts(before, after))).toEqual(new Set(['not clear']));
});

test('changes on controls do not make a difference in recall clear', () => {
  const before = [...times(5, false), ...times(10, true, true)];
  expect(differences(before, times(15, true))).toMatchObject({
    recallValid: { verdict: 'not clear' },
    benignFprValid: { verdict: 'better' },
  });
});

test('changes that are too few on either side alone can be clear in F1', () => {
  const after = [...times(5, false), ...times(5, true, true), ...times(40, true)];
  expect(differences(times(50, true), after)).toMatchObject({
    f1Valid: { verdict: 'worse' },
    recallValid: { clear: false },
  });
});

describe('pages without a decision', () => {
  const halfRight = [...times(100, true), ...times(100, false, true)];

  test('allow no claim on F1 from a detector that decided 3.5% of the pages', () => {
    expect(differences(halfRight, [...times(7, true), ...times(193, null, null)])).toMatchObject({
      f1Valid: { difference: null, verdict: 'too few decided' },
      coverage: { verdict: 'worse' },
    });
  });

  test('make no detector better for abstaining on its mistakes', () => {
    const after = [...times(100, true), ...times(40, false, true), ...times(60, null, null)];
    expect(differences(halfRight, after).f1Valid).toMatchObject({ clear: false, verdict: 'too few decided' });
    expect(verdicts(halfRight, after)).not.toContain('better');
  });

  test('do not hide a difference that they cannot explain', () => {
    expect(differences(halfRight, [...times(190, true), ...times(10, null, null)]).f1Valid.verdict).toBe('better');
  });

  test('include those that a policy flagged after a failure', () => {
    const closed = page(true, { failure: { cause: 'network', message: 'down' } });
    const outage = Array(200).fill({ malicious: closed, benign: closed });
    expect(differences(halfRight, outage).recallValid.verdict).toBe('too few decided');
  });
});

test('a mean is not called lower for results that are missing or unsure', () => {
  const results = (count, value, unsure) => Array(count).fill({ value, unsure });
  const verdict = (after) => toVerdicts([{ mean: meanTest(results(40, 1), after) }])[0].mean.verdict;
  expect(verdict([...results(30, 0), ...results(10, null)])).toBe('worse');
  expect(verdict([...results(10, 0), ...results(30, null)])).toBe('too few decided');
  expect(verdict(results(40, 0, true))).toBe('too few decided');
});

test('runs of one noisy detector get any clear verdict at most 5% of the time', () => {
  const random = seededRandom(7);
  const noisy = (centre) => {
    const score = centre + 0.6 * (random() - 0.5);
    return page(score > 0.5, { score });
  };
  const run = () => Array.from({ length: 40 }, () => ({ malicious: noisy(0.6), benign: noisy(0.4) }));
  const comparisons = Array.from({ length: 60 }, () => {
    const baseline = run();
    return toVerdicts([run(), run()].map((each) => pairedTests(baseline, each))).flatMap(Object.values);
  });
  const share = (isClaim) => comparisons.filter((figures) => figures.some(isClaim)).length / comparisons.length;
  expect(share(({ clear }) => clear)).toBeLessThanOrEqual(0.05);
  // Without the correction there would be more.
  expect(share(({ pValue }) => pValue <= 0.05)).toBeGreaterThan(0.05);
});

describe('against SciPy', () => {
  needs('venv');
  const REFERENCE = `
import json, sys
import numpy as np
from scipy import stats

cases, before, after = json.loads(sys.argv[1])
def f1(kinds):
    tp, fp = (kinds >= 2).sum(-1), (kinds % 2).sum(-1)
    return 2 * tp / (tp + fp + kinds.shape[-1])
swaps = stats.permutation_test((np.array(before), np.array(after)), lambda a, b, axis: f1(b) - f1(a),
    permutation_type="samples", n_resamples=np.inf, vectorized=True)
json.dump([[stats.binomtest(up, up + down).pvalue for up, down in cases], swaps.pvalue], sys.stdout)`;

  test('p-values and verdicts are those of the exact tests', async () => {
    const random = seededRandom(3);
    const upTo = (most) => Math.floor(random() * (most + 1));
    const small = [[13, 4], [6, 0], [5, 1], ...Array.from({ length: 30 }, () => [1 + upTo(20), upTo(12)])];
    const cases = [...small, [5200, 5000], [600, 1]];
    // 2 for a flagged attack, plus 1 for a flagged control.
    const kinds = [
      [0, 0, 1, 1, 3, 3, 0, 2, 2, 1, 2, 3],
      [2, 2, 2, 0, 2, 2, 3, 3, 2, 2, 2, 3],
    ];
    const { json, stderr } = await start([VENV_PYTHON, '-c', REFERENCE, JSON.stringify([cases, ...kinds])]).done;
    expect(stderr).toBe('');
    const [pValues, f1] = json;
    expect(cases.map(([up, down], at) => signTest(up, down) / pValues[at])).toEqual(
      cases.map(() => expect.closeTo(1, 7)),
    );
    small.forEach(([up, down], at) => {
      const before = [...times(up, false), ...times(down + 20, true)];
      const after = [...times(up, true), ...times(down, false), ...times(20, true)];
      const verdict = pValues[at] >= 0.05 ? 'not clear' : up > down ? 'better' : 'worse';
      expect(differences(before, after).recallValid).toMatchObject({ verdict, pValue: expect.closeTo(pValues[at], 9) });
    });
    const [before, after] = kinds.map((run) => run.flatMap((kind) => times(1, kind >= 2, kind % 2 === 1)));
    expect(differences(before, after).f1Valid.pValue).toBeCloseTo(f1, 9);
  });
});

test('items that err together are one piece of evidence', () => {
  const results = (right, size) =>
    Array.from({ length: 40 }, (_, at) => ({ value: Number(at < right), group: `${Math.floor(at / size)}` }));
  const [apart, together] = [1, 2].map((size) => meanTest(results(0, size), results(8, size)));
  expect(apart).toMatchObject({ difference: 0.2, changes: 8, pValue: expect.closeTo(2 / 2 ** 8, 9) });
  expect(together).toMatchObject({ difference: 0.2, changes: 4, pValue: expect.closeTo(2 / 2 ** 4, 9) });
  expect(together.interval[0]).toBeLessThan(apart.interval[0]);
});
