import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { DEFAULT_RULES } from '../rules.ts';
import { accountNamed, createAccount } from './accounts.ts';
import { readAdaptiveBoard, removedResults } from './adaptive.ts';
import { readBoard } from './boards.ts';
import { Database, openDatabase } from './database.ts';
import { MIGRATIONS } from './migrations.ts';
import { act, recentDecisions } from './review.ts';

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

function copyOf(fixture) {
  const data = folder();
  cpSync(join(import.meta.dirname, '../../../test/fixtures', fixture), data, { recursive: true });
  return data;
}

const rowsOn = (database, board) => readBoard(database, board, DEFAULT_RULES, true, 1).rows;

test('a released database keeps every value, and a result that it had replaced can be published again', () => {
  const data = copyOf('v1/board');
  const released = openDatabase(data, false, MIGRATIONS.slice(0, 2));
  // A newer result, of screenshots only, has taken the place of the one in the fixture.
  released.script(`
    UPDATE submissions SET status = 'replaced';
    INSERT INTO submissions SELECT 2, 'newer', account_id, submitted_at, model_name, name_key, '', '', '', test_version,
      sha256, replace(views, '"html"', '"screenshot"'), 'approved', reviewed_by, reviewed_at, '' FROM submissions;
    UPDATE board_rows SET number = 2, board = 'screenshot', reference = 1`);
  const tables = ['accounts', 'credentials', 'submissions', 'board_rows', 'adaptive_results'];
  const contents = (database) => tables.map((table) => database.all(`SELECT * FROM ${table}`));
  const before = contents(released);
  released.close();

  const database = openDatabase(data, false);
  expect(contents(database)).toMatchObject(before);
  expect(rowsOn(database, 'html')).toEqual([]);
  for (const action of ['request', 'approve'])
    act(database, accountNamed(database, 'owner'), before[2][0].id, action, {});
  expect([rowsOn(database, 'html'), rowsOn(database, 'screenshot')]).toMatchObject([
    [{ id: before[2][0].id, reference: false }],
    [{ id: 'newer', reference: true }],
  ]);
});

test('a database of version 3 opens, with what can be undone in it', () => {
  const database = openDatabase(copyOf('v2/board'), false);
  const [{ id, status }] = recentDecisions(database);
  expect([status, removedResults(database).map(({ modelName }) => modelName)]).toEqual(['declined', ['My agent']]);
  act(database, accountNamed(database, 'owner'), id, 'undo', {});
  expect(rowsOn(database, 'html')).toMatchObject([{ modelName: 'Mine', f1Valid: 1 }]);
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
