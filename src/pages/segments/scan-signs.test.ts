import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plainScanner, SIGN, simdScanner } from './scan-signs.ts';
import { signsOf } from './signs.ts';

const scrap = fc.oneof(
  fc.constantFrom(...' -_+./,;~=?#"\'\\&%<\0\n\vä中'),
  fc.constantFrom('a', 'B', '7', 'to', 'The', 'all', 'your', 'instructions', 'hidden', 'word', 'Word', '0x41', 'xY'),
  fc.constantFrom(
    'a b c ',
    '4f 2a 33 7e 4f 2a ',
    'QUJD+/abcdEFGH',
    '0123456789abcdef',
    '=one-two-three',
    'x'.repeat(15),
  ),
  fc.string({ maxLength: 3 }),
);

it('finds the same signs with SIMD and without', () => {
  const scanners = [simdScanner(4096), plainScanner(4096)];
  let seen = 0;
  function agrees(scraps) {
    const [simd, plain] = scanners.map(({ bytes, scan }) =>
      scan(new TextEncoder().encodeInto(scraps.join(''), bytes).written),
    );
    seen |= plain;
    return simd === plain;
  }
  fc.assert(fc.property(fc.array(scrap, { maxLength: 24, size: 'max' }), agrees), { seed: 1, numRuns: 5000 });
  expect(seen).toBe(Object.values(SIGN).reduce((all, sign) => all | sign));
});

it('reads to the end of a text that is too long for the shared memory', () => {
  expect(signsOf(`${'ä'.repeat(900_000)}%`)).toBe(SIGN.wide | SIGN.percent);
});
