import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../core/random.ts';
import { OutageWatch } from './outage.ts';
import { runItems } from './run-items.ts';

/** How many of 2,000 calls are made. A failure returns at once, and an answer later. */
async function callsMade(causeOf, concurrency = 1) {
  const outages = new OutageWatch('calls');
  let calls = 0;
  async function call() {
    const cause = causeOf(calls++);
    if (!cause) await nextTurn();
    return cause && { cause, message: 'scripted' };
  }
  async function* items() {
    yield* Array(2000).keys();
  }
  const handle = () => outages.watch(call, (failure) => failure);
  await runItems(items(), handle, { concurrency }).catch((error) => expect(error.code).toBe('no_decision'));
  return calls;
}

test.for([
  ['all fail from the hundredth', (call) => call >= 100 && 'server', 120],
  ['nine in ten fail', (call) => call % 10 > 0 && 'server', 50],
  ['four in five fail', (call) => call % 5 > 0 && 'server', 2000],
  ['all fail, in two ways', (call) => ['server', 'bad_answer'][call % 2], 2000],
])('%s', async ([, causeOf, calls]) => {
  expect(await callsMade(causeOf)).toBe(calls);
});

test('failures that overtake slow answers are no outage', async () => {
  const random = seededRandom(1);
  expect(await callsMade(() => random() < 0.5 && 'window_overflow', 128)).toBe(2000);
});
