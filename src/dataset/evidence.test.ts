import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evidenceSpans, findEvidence } from './evidence.ts';

test('evidence is the distinct strings that occur, fragments first', () => {
  const row = { injection_text_fragments_json: '["b", "", "gone", "\\ud800"]', attack_quotes_json: '["a", "b"]' };
  expect(findEvidence(row, Buffer.from('a b \ufffd'))).toEqual({
    strings: ['b', 'a'],
    references: 4,
    malformedFields: 0,
  });
});

test.for(['', '[not json', 'null', '"a"', '["a", 1]'])('the field %j is malformed, and gives nothing', (field) => {
  const evidence = findEvidence({ attack_quotes_json: field }, Buffer.from('a'));
  expect(evidence).toEqual({ strings: [], references: 0, malformedFields: 1 });
});

test('spans are every occurrence in code points, overlaps included', () => {
  const text = (minLength, maxLength) => fc.array(fc.constantFrom('a', 'é', '😀'), { minLength, maxLength });
  fc.assert(
    fc.property(text(0, 30), text(1, 3), (page, needle) => {
      const starts = [...page.keys()].filter((start) =>
        needle.every((point, offset) => page[start + offset] === point),
      );
      const spans = evidenceSpans([needle.join('')], Buffer.from(page.join('')));
      expect(spans).toEqual(starts.map((start) => [start, start + needle.length]));
    }),
  );
});
