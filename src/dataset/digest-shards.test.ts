import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { sha256 } from '../core/hash.ts';
import { digestShards } from './digest-shards.ts';

test('a large shard is hashed on a thread and remembered, until it changes behind the same size and date', async () => {
  const [bytes, cache] = [Buffer.alloc(17 * 2 ** 20, 'shard'), folder()];
  const path = join(folder({ big: bytes }), 'big');
  const digest = async () => (await digestShards([{ name: 'big', path, bytes: bytes.length }], {}))[0].sha256;
  vi.stubEnv('BROWSESAFE_CACHE', cache);
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  utimesSync(path, 1000, 1000);
  expect(await digest()).toBe(sha256(bytes));

  const note = join(cache, 'v1/digests', `${sha256(path)}.json`);
  writeFileSync(note, readFileSync(note, 'utf8').replace(sha256(bytes), 'remembered'));
  expect(await digest()).toBe('remembered');

  writeFileSync(path, bytes.fill('other'));
  utimesSync(path, 1000, 1000);
  expect([statSync(path).mtimeMs, await digest()]).toEqual([1_000_000, sha256(bytes)]);
});
