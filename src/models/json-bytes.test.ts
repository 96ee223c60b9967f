import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonBytes } from './json-bytes.ts';

test('it writes what JSON.stringify would for the same text', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }));
  fc.assert(
    fc.property(text, text, (first, second) => {
      const shaped = (wrap) => ({
        first: wrap(first),
        gone: undefined,
        list: [1, null, first, { second: wrap(second) }],
      });
      expect(jsonBytes(shaped(Buffer.from)).toString()).toBe(JSON.stringify(shaped(String)));
    }),
  );
});

test('bytes that are not UTF-8 become replacement characters', () => {
  expect(jsonBytes([Buffer.from([0xff])])).toEqual(Buffer.from('["\ufffd"]'));
});
