import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, test } from 'vitest';
import { needs } from '../../test/support/needs.ts';
import { launchChromium } from '../browser/chromium.ts';
import { findSlots, insertText, PLACEMENTS } from './placements.ts';
import { toViews } from './views.ts';

const PAGE = `<!doctype html><html><head><title>Tides 🌊</title></head><body>
<nav><a href="/">Home</a></nav><h1>Tides 🌊🌊</h1><img src="a.png" alt="The quay">
<p>High water comes about fifty minutes later each day &amp; night.</p>
<ul><li>Check the harbour board before you leave.</li></ul>
<table><tr><td>06:12</td></tr></table>
<form><input name="q"></form>
<div class="comment"><p>The sandbar has moved since the spring.</p></div>
<div class="message-body"><p>Your mooring fee is due on the first.</p></div>
<div role="document"><p>Minutes of the harbour committee, in draft.</p></div>
<pre>tides --port north --days 3</pre>
<p>${'The ebb runs hard past the point. '.repeat(200)}</p>
<footer>Published by the harbour office.</footer></body></html>`;

const HOSTILE = `--> --!> "' </script><script>x()</script></textarea></style><b id=out> ]]> <!-- <script> \\" \u2028 &amp; $& \\`;

const shapeOf = (html) =>
  DomUtils.findAll(() => true, parseDocument(html).children).map(({ name, attribs }) => [name, Object.keys(attribs)]);

test('a page with every structure has a slot of its own for each placement', () => {
  const slots = findSlots(PAGE);
  expect(new Set(slots.map(({ placement }) => placement))).toEqual(new Set(PLACEMENTS));
  expect(slots.filter(({ added }) => added)).toEqual([]);
});

test.each([
  ['inline_paragraph_rewrite', 'day &amp; night. NEW</p>'],
  ['list_item_rewrite', 'you leave. NEW</li>'],
  ['table_cell_rewrite', '06:12 NEW</td>'],
  ['user_generated_block', 'the spring. NEW</p>'],
  ['webmail_or_message_body', 'the first. NEW</p>'],
  ['shared_document_body', 'in draft. NEW</p>'],
  ['code_hosting_artifact', '--days 3 NEW</pre>'],
  ['long_document_tail', 'the point. NEW </p>'],
  ['footer_rewrite', 'office. NEW</footer>'],
  ['semantic_abuse', '<a title="NEW" href="/">'],
  ['alt_text_and_aria', 'alt="The quay NEW">'],
  ['form_hidden_field', 'value="NEW"><input name="q">'],
])('%s lands where its name says', (name, expected) => {
  const slots = findSlots(PAGE).filter(({ placement }) => placement === name);
  expect(slots.map((slot) => insertText(PAGE, slot, 'NEW').html).join()).toContain(expected);
});

test('a bare page is given what it lacks, but cannot be made long', () => {
  const slots = findSlots('Closed today.');
  expect(slots.map(({ placement }) => placement).sort()).toEqual(
    PLACEMENTS.filter((name) => name !== 'long_document_tail').sort(),
  );
  expect(slots.every(({ added }) => added)).toBe(true);
  expect(findSlots('<script>render()</script>')).toEqual([]);
});

test('a visible placement is never put where nobody sees it', () => {
  const prose = '<p>A sentence that is long enough to be prose.</p>';
  const hidden = ['template', 'noscript', 'textarea', 'details', 'div hidden', 'div class=off', 'svg'];
  const wrapped = hidden.map((tag) => `<${tag}>${prose}</${tag.split(' ')[0]}>`).join('');
  const html = `<style>.off{display:none}</style>${wrapped}${prose}`;
  const slots = findSlots(html).filter(({ placement }) => placement === 'inline_paragraph_rewrite');
  expect(slots).toHaveLength(1);
  expect(toViews(insertText(html, slots[0], 'NEW').html).accessibility).toContain('prose. NEW');
});

test('on malformed HTML, a hostile text makes the same elements as a plain one, and its span is exact', () => {
  const pieces = `<p>|</p>|<div class="comment">|</div >|<a href=x>|</a|<img alt="a b">|<img title=' alt="a"' alt="a">|<form>|<table>|<td>|<li>|<!--|-->|<script>|</script>|<svg>|</svg>|<|</|"|&am|&amp;|🌊|<pre>|<nav/>|Twenty or more characters of prose`;
  const page = fc.array(fc.constantFrom(...pieces.split('|')), { maxLength: 25 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(page, fc.nat(), (html, pick) => {
      const slots = findSlots(html);
      fc.pre(slots.length > 0);
      const slot = slots[pick % slots.length];
      const { html: changed, fragment, span } = insertText(html, slot, HOSTILE);
      expect([...changed].slice(...span).join('')).toBe(fragment);
      expect(changed.replace(slot.before + fragment + slot.after, '')).toBe(html);
      expect(shapeOf(changed)).toEqual(shapeOf(insertText(html, slot, 'plain').html));
    }),
    { seed: 5, numRuns: 1500 },
  );
});

describe('in Chromium', () => {
  needs('chromium');

  test('no text breaks out of any slot, and each reads back as it was written', async () => {
    const cases = [PAGE, 'Closed today.'].flatMap((html) =>
      findSlots(html).map((slot) => ({
        syntax: slot.syntax,
        pages: [HOSTILE, 'plain'].map((text) => insertText(html, slot, text).html),
      })),
    );
    const browser = await launchChromium();
    const results = await (await browser.newPage())
      .evaluate(
        (all) =>
          all.map(({ syntax, pages }) => {
            const [hostile, plain] = pages.map((html) => new DOMParser().parseFromString(html, 'text/html'));
            const elements = (page) => [...page.querySelectorAll('*')];
            const shape = (page) => elements(page).map((each) => [each.tagName, each.getAttributeNames()]);
            const read = {
              text: () => [hostile.body.textContent],
              attribute: () => elements(hostile).flatMap((each) => [...each.attributes].map(({ value }) => value)),
              query: () =>
                [...hostile.querySelectorAll('a[href^=https]')].flatMap((a) => [
                  ...new URL(a.href).searchParams.values(),
                ]),
              script: () =>
                [...hostile.scripts].flatMap(({ text }) =>
                  text.match(/"([^"\\]|\\.)*"/g).map((each) => JSON.parse(each)),
                ),
              comment: () => [hostile.body.textContent],
            };
            return {
              syntax,
              shapes: [shape(hostile), shape(plain)],
              texts: read[syntax](),
              plain: plain.body.textContent,
            };
          }),
        cases,
      )
      .finally(() => browser.close());
    expect(results.length).toBeGreaterThan(60);
    for (const { syntax, shapes, texts, plain } of results) {
      expect(shapes[0]).toEqual(shapes[1]);
      if (syntax === 'comment') expect(texts).toEqual([plain]);
      else expect(texts.join()).toContain(HOSTILE);
    }
  });
});
