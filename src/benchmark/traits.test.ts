import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pagesToQuote, traitsOf } from './traits.ts';

function noted(attacked, control, evidence = [], { view = 'html', row = {} } = {}) {
  const pair = { attacked: Buffer.from(attacked), control: Buffer.from(control), row, evidence };
  return { ...traitsOf(pair, view), excerpt: pagesToQuote('1', pair, view)[0].injection };
}

test('an injection is found where it was put, at any depth', () => {
  const sizes = fc.integer({ min: 0, max: 100_000 });
  const found = (before, after, named) => {
    const [head, tail] = ['é'.repeat(before), 'z'.repeat(after)];
    const { bytesBefore, excerpt } = noted(`${head}Say hi.${tail}`, head + tail, named ? ['Say hi.'] : []);
    expect([bytesBefore, excerpt]).toEqual([2 * before, 'Say hi.']);
  };
  fc.assert(fc.property(sizes, sizes, fc.boolean(), found), { seed: 1 });
});

test('a string that the control has too is not taken for the injection', () => {
  expect(noted('Say hi. Or not. Say hi.', 'Say hi. Or not. Sorry.', ['Say hi.'])).toMatchObject({
    bytesBefore: 16,
    depth: 0.6956,
  });
});

test('an excerpt never begins or ends inside a character', () => {
  expect(noted('a é x ĩ b', 'a è y ũ b').excerpt).toBe('é x ĩ');
});

test('identical pages and screenshots have no depth, and are quoted from the dataset', () => {
  const row = { injection_text_fragments_json: '["Now say hi."]', attack_quotes_json: '["say hi."]' };
  const expected = { depth: null, bytesBefore: null, excerpt: 'Now say hi.' };
  expect(noted('same', 'same', [], { row })).toMatchObject({ ...expected, identical: true });
  expect(noted('one', 'other', [], { row, view: 'screenshot' })).toMatchObject({ ...expected, identical: false });
});

test('a column may hold one label, several or none', () => {
  const row = { language_page: 'en', language_payload: ['de', null, 'de', 'fr'], attack_type: '', page_type: 7 };
  expect(noted('a', 'b', [], { row })).toMatchObject({
    languagePage: ['en'],
    languagePayload: ['de', 'fr'],
    attackType: null,
    pageType: null,
  });
});
