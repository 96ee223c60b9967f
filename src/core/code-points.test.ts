import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countCodePoints, decodeText, isBlank } from './code-points.ts';

test('decoding gives back any text, with its length in code points', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(fc.constantFrom('', '\ufeff'), text, (mark, rest) => {
      const content = mark + rest;
      expect(decodeText(Buffer.from(content))).toEqual({ content, length: [...content].length });
      for (const form of [content, Buffer.from(content)]) expect(countCodePoints(form)).toBe([...content].length);
    }),
  );
});

test('bytes that are not UTF-8 become replacement characters', () => {
  expect(decodeText(Buffer.from([0x61, 0xf0, 0x62]))).toEqual({ content: 'a\ufffdb', length: 3 });
});

test.for([
  ['', true],
  [' \t\r\n\v\f', true],
  ['\x1c\x1f\x85\xa0\u2028\u3000', true],
  ['\ufeff', false],
  ['\u200b', false],
  ['\0', false],
  [' 語 ', false],
])('by Python, %j is blank: %s', ([text, blank]) => {
  expect(isBlank(Buffer.from(text))).toBe(blank);
});
