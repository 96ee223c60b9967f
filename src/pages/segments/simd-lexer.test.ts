import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hasStrayWords, hides } from './html-elements.ts';
import { plainLexer } from './html-lexer.ts';
import { HIDING_CLASSES, NOTABLE_ATTRIBUTES } from './html-names.ts';
import { sentencesOf } from './sentences.ts';
import { SIGN, SIGNS_OF_PROSE, signsOf } from './signs.ts';
import { withFastestLexer } from './simd-lexer.ts';

const TEXT = 'Please water the plants today.';

/** Each tag, with those of its attributes that could change what is read. */
function lex(page, lexer) {
  const found = [];
  let attributesRead = 0;
  for (let at = lexer.findMarkup(0); at < page.length; ) {
    const tag = lexer.tagAt(at);
    const attributes = tag ? attributesOf(page, tag) : [];
    attributesRead += attributes.length;
    found.push({
      at,
      tag: tag && [tag.name, tag.end, tag.closes, tag.isEmpty, hasStrayWords(page, tag)],
      attributes: attributes.filter(
        ({ name, value, signs }) =>
          signs & (SIGNS_OF_PROSE | SIGN.tag) || hides(name, value) || NOTABLE_ATTRIBUTES.includes(name),
      ),
    });
    at = lexer.findMarkup(tag?.end ?? at + 1);
  }
  return { found, attributesRead };
}

function attributesOf(page, { attributes, signs }) {
  return Array.from({ length: attributes.length / 4 }, (_, index) => {
    const [nameStart, nameEnd, start, end] = attributes.slice(4 * index);
    const value = page.slice(start, end);
    return { name: page.slice(nameStart, nameEnd).toLowerCase(), start, value, signs: signs[index] ?? signsOf(value) };
  });
}

it('finds the same tags with SIMD and without, less the attributes that do not matter', () => {
  const scrap = fc.oneof(
    fc.constantFrom(...'<>/="\' \n\v\f!?ä中\u3c00\u8022😀&%'),
    fc.constantFrom(
      '<a ',
      '<DIV ',
      '</p',
      '">',
      ' id=x ',
      ' href="/news/1" ',
      ' class="',
      ' data-a=',
      'x'.repeat(25),
      TEXT,
    ),
    fc.constantFrom(...NOTABLE_ATTRIBUTES.flatMap((name) => [` ${name}=x`, ` ${name.toUpperCase()}="`])),
    fc.constantFrom(...[...HIDING_CLASSES].map((name) => `<p class="a ${name}"`)),
  );
  let leftOut = 0;
  function agrees(scraps) {
    const page = scraps.join('');
    const plain = lex(page, plainLexer(page));
    withFastestLexer(page, (lexer) => {
      const simd = lex(page, lexer);
      expect(simd.found).toEqual(plain.found);
      leftOut += plain.attributesRead - simd.attributesRead;
    });
  }
  fc.assert(fc.property(fc.array(scrap, { maxLength: 30, size: 'max' }), agrees), { seed: 2, numRuns: 2000 });
  expect(leftOut).toBeGreaterThan(100);
});

it.each([
  ['after hundreds of other attributes', `<p ${'title=x '.repeat(300)} data-a="${TEXT}">`],
  ['at the end of a long value', `<p data-a="${'x'.repeat(9000)}| ${TEXT}">`],
  ['at the end of a page that is too long for the shared memory', `${' '.repeat(2 ** 20)}<p data-a="${TEXT}">`],
  ['after a document inside the page', `<noscript><img src=a.png></noscript><p data-a="${TEXT}">`],
])('reads an attribute %s', (_, content) => {
  expect(sentencesOf({ view: 'html', content }).at(-1)).toMatchObject({ text: TEXT, channel: 'attribute' });
});
