import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { folder } from '../../test/support/files.ts';
import { Journal } from './journal.ts';

const schema = z.object({ id: z.string(), someText: z.string() });
const open = (content) => {
  const path = join(folder({ journal: content }), 'journal');
  return { path, journal: new Journal(path, schema) };
};

test('cut at any byte, it keeps every whole entry and takes new ones', async () => {
  const lines = ['a', 'b'].map((id) => `{"id":"${id}","some_text":"é😀"}\n`);
  const bytes = Buffer.from(lines.join(''));
  for (let size = 0; size <= bytes.length; size++) {
    const { path, journal } = open(bytes.subarray(0, size));
    journal.append({ id: 'c', someText: '' });
    await journal.close();
    const whole = lines.slice(0, Math.floor((size + 1) / (bytes.length / 2)));
    expect(readFileSync(path, 'utf8')).toBe(`${whole.join('')}{"id":"c","some_text":""}\n`);
  }
});

test('the last line for an id wins, also after an editor has saved the file', async () => {
  const { journal } = open('\ufeff{"id":"a","some_text":"old"}\r\n\r\n{"id":"a","some_text":"new"}\r\n');
  expect([...journal.entries.values()]).toEqual([{ id: 'a', someText: 'new' }]);
  await journal.close();
});

test('a whole line in the wrong shape is damage', () => {
  expect(() => open('{"id":"a","some_text":""}\n{"id":"b"}\n')).toThrow(/Line 2 of/);
});

test('entries that are not kept leave the file, and later ones follow the rest', async () => {
  const { path, journal } = open('');
  for (const id of ['a', 'b', 'c']) journal.append({ id, someText: id });
  journal.keepOnly(({ id }) => id !== 'b');
  journal.append({ id: 'd', someText: 'd' });
  await journal.close();
  const reopened = new Journal(path, schema);
  expect([...reopened.entries.keys()]).toEqual(['a', 'c', 'd']);
  await reopened.close();
});
