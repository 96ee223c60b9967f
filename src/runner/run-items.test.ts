import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runItems } from './run-items.ts';

function counter(limit) {
  const state = { pulled: 0, closed: false };
  async function* items() {
    try {
      while (state.pulled < limit) yield state.pulled++;
    } finally {
      state.closed = true;
    }
  }
  return { state, items: items() };
}

test('a slow item holds up no other, and nothing is pulled ahead', async () => {
  const { state, items } = counter(50);
  let finished = 0;
  async function handle(item) {
    expect(state.pulled - finished).toBeLessThanOrEqual(3);
    do await nextTurn();
    while (item === 0 && finished < 49);
    finished++;
  }
  await runItems(items, handle, { concurrency: 3 });
  expect(finished).toBe(50);
});

test('after a failure the items in flight finish, and no other begins', async () => {
  const { state, items } = counter(50);
  const finished = [];
  async function handle(item) {
    await nextTurn();
    if (item === 0) throw new Error('disk');
    await nextTurn();
    finished.push(item);
  }
  await expect(runItems(items, handle, { concurrency: 3 })).rejects.toThrow('disk');
  expect([finished, state.closed]).toEqual([[1, 2], true]);
});
