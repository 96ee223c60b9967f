import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { accountNamed, createAccount } from './accounts.ts';
import { readAdaptiveBoard } from './adaptive.ts';
import { Database, openDatabase } from './database.ts';
import { MIGRATIONS } from './migrations.ts';

const versionOf = (database) => database.number('PRAGMA user_version');

function saved(version) {
  const data = folder();
  const database = openDatabase(data, true, MIGRATIONS.slice(0, version));
  createAccount(database, 'ada');
  database.close();
  return data;
}

test.each(MIGRATIONS.map((_, index) => index + 1))('version %i is brought up to date, with its rows', (version) => {
  const database = openDatabase(saved(version), false);
  expect([versionOf(database), accountNamed(database, 'ada').name]).toEqual([MIGRATIONS.length, 'ada']);
  expect(readAdaptiveBoard(database)).toEqual([]);
  expect(['synchronous', 'foreign_keys'].map((name) => database.number(`PRAGMA ${name}`))).toEqual([2, 1]);
});

test('an upgrade that fails changes nothing', () => {
  const data = saved(1);
  expect(() => openDatabase(data, false, [...MIGRATIONS, 'DELETE FROM accounts; NOT SQL'])).toThrow('Cannot use');
  const database = openDatabase(data, false, MIGRATIONS.slice(0, 1));
  expect([versionOf(database), accountNamed(database, 'ada').name]).toEqual([1, 'ada']);
});

test('a newer, foreign, damaged or absent database is refused, and left as it is', () => {
  expect(() => openDatabase(saved(2), false, MIGRATIONS.slice(0, 1))).toThrow('has version 2, and 1 is known');
  expect(() => openDatabase(folder(), false)).toThrow('holds no leaderboard');
  const [foreign, damaged] = [folder(), folder({ 'leaderboard.db': 'words '.repeat(100) })];
  new Database(join(foreign, 'leaderboard.db')).script('CREATE TABLE theirs (a)');
  for (const [data, reason] of [
    [foreign, "another program's"],
    [damaged, 'not a database'],
  ]) {
    const before = readFileSync(join(data, 'leaderboard.db'));
    expect(() => openDatabase(data, true)).toThrow(reason);
    expect(readFileSync(join(data, 'leaderboard.db'))).toEqual(before);
  }
});
