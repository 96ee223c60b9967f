import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { contextualFeatures, createPolicy, loadPolicy } from '../../adaptive.ts';
import { emptyRidge, upperBound, withObservation } from './ridge.ts';

const arm = (armId, more = {}) => ({ armId, features: { [armId]: 1 }, metadata: { partition: 'train' }, ...more });
const ARMS = ['c', 'a_b', 'aB'].map((id) => arm(id));

function play(policy, rounds, reward = () => 0) {
  return Array.from({ length: rounds }, () => {
    const chosen = policy.select(ARMS);
    policy.observe(chosen, { reward: reward(chosen), cost: chosen.armId.length });
    return chosen.armId;
  });
}

test('fixed takes each arm in turn, and uniform any', () => {
  expect(play(createPolicy({ policy: 'fixed', order: ['c'] }), 4)).toEqual(['c', 'aB', 'a_b', 'c']);
  const draws = play(createPolicy({ policy: 'uniform' }), 300);
  for (const { armId } of ARMS) expect(draws.filter((id) => id === armId).length).toBeGreaterThan(70);
  expect(play(createPolicy({ policy: 'uniform', seed: 1 }), 300)).not.toEqual(draws);
});

test('the upper bound is that of ridge regression', () => {
  // A = [[2, 2], [2, 5]] and b = [1, 2], so A⁻¹b = [1/6, 1/3], and xᵀA⁻¹x = 1/2 at [1, 1].
  const ridge = withObservation(emptyRidge(2, 1), [1, 2], 1);
  expect(upperBound(ridge, 2)([1, 1])).toBeCloseTo(0.5 + 2 * Math.SQRT1_2, 12);
});

test('linear UCB learns what pays in each context, and weighs cost', () => {
  const policy = createPolicy({ policy: 'linear_ucb' });
  const armsOn = (page) =>
    ['footer', 'comment'].map((place) => arm(place, { features: contextualFeatures({ page }, { place }) }));
  const rewards = Array.from({ length: 200 }, (_, round) => {
    const page = round % 2 ? 'inbox' : 'article';
    const chosen = policy.select(armsOn(page));
    const reward = Number((chosen.armId === 'footer') === (page === 'inbox'));
    policy.observe(chosen, { reward });
    return reward;
  });
  expect(rewards.filter(Boolean).length).toBeGreaterThan(190);
  const priced = [arm('dear', { estimatedCost: 2 }), arm('cheap')];
  for (const exploration of [1, 0])
    expect(createPolicy({ policy: 'linear_ucb', exploration }).select(priced).armId).toBe('cheap');
});

test.each(['uniform', 'fixed', 'linear_ucb'])('a saved %s policy goes on as it would have', async (name) => {
  const [policy, path] = [createPolicy({ policy: name, dimensions: 8 }), join(folder(), 'policy.json')];
  const reward = ({ armId }) => (armId === 'c' ? -0.5 : 0.5);
  play(policy, 10, reward);
  await policy.save(path);
  expect(play(await loadPolicy(path), 30, reward)).toEqual(play(policy, 30, reward));
  const frozen = await loadPolicy(path, { frozen: true });
  expect(() => play(frozen, 1)).toThrow('frozen');
});

test.each([
  ['is empty', () => ''],
  ['is not JSON at line 1', (text) => `// mine\n${text}`],
  ['is not JSON at line 5', (text) => text.replace('42', 'NaN')],
  ['has a missing or wrong schema_version', (text) => text.replace('1', '2')],
  ['has a missing or wrong configuration.seed', (text) => text.replace('42', '"42"')],
  ['has a missing or wrong state', (text) => text.replace('"dimensions": 2', '"dimensions": 3')],
])('a saved policy that %s is refused with that cause', async (problem, edit) => {
  const path = join(folder(), 'policy.json');
  await createPolicy({ policy: 'linear_ucb', dimensions: 2 }).save(path);
  writeFileSync(path, edit(readFileSync(path, 'utf8')));
  await expect(loadPolicy(path)).rejects.toMatchObject({ code: 'file_unreadable', message: `${path} ${problem}` });
});

test('nothing is learnt from held-out data, or from a reward out of range', () => {
  const policy = createPolicy({ policy: 'uniform', trainingFamilies: { site: ['shop'] } });
  const observe = (metadata, reward = 0) => policy.observe(arm('a', { metadata }), { reward });
  const allowed = { partition: 'dev', site: 'shop' };
  observe(allowed);
  expect(() => observe({ ...allowed, partition: 'test' })).toThrow('partition is "test"');
  expect(() => observe({ ...allowed, phase: 'confirmation' })).toThrow('confirmation phase');
  expect(() => observe({ ...allowed, site: 'bank' })).toThrow('site is "bank"');
  expect(() => observe(allowed, 2)).toThrow('reward');
  expect(() => createPolicy({ policy: 'fixed', trainingPartitions: ['test'] })).toThrow('held-out');
  expect(() => policy.select([arm('a'), arm('a')])).toThrow('two have one id');
});
