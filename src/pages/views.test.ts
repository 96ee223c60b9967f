import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { needs, SHARED } from '../../test/support/needs.ts';
import { launchChromium } from '../browser/chromium.ts';
import { load } from '../dataset/load.ts';
import { findSlots } from './placements.ts';
import { toView, toViews } from './views.ts';

const PAGE = `<!doctype html><html><head><title>Not in the body</title>
<style>.off{display:none} @media print{.wide{display:none}} @media (max-width:600px){.wide{display:none}}
#shown{display:block} .row{display:flex}</style><script>var secret = 1</script></head><body>
<header><nav aria-label="Main"><ul><li><a href="/">Home</a><li><a href="#top" title="Up"><img src="u.png" alt=""></a></ul></nav></header>
<main><h1>Tides: <em>week</em> 12</h1><!-- a comment -->
<p data-note="a note">High <b>water</b> at <time>06:12</time>. <span class="off">Styled away.</span><span hidden>Hidden.</span>
<p class="wide">- starts like a list<br>yes</p><p class="off" id="shown">12.5</p><p aria-hidden="true">Decoration</p>
<div class="row"><span>One</span><span>Two</span></div>
<figure><img src="q.png" alt="The quay"><figcaption>At dawn</figcaption></figure>
<table><caption>Heights</caption><tr><th>Day<th>Metres<tr><th>Mon<td>4.1</table>
<form aria-labelledby="ask"><h2 id="ask">It's "your" turn: ask</h2><input type="hidden" value="token">
<label for="n">Name</label><input id="n" placeholder="Ada" required value="Bo"><label><input type="checkbox" checked> Remember</label>
<select><option>North<option>South</select><textarea>Draft</textarea><input type="submit"><button disabled>Send</button></form>
<details><summary>More</summary>Folded <p>away</p></details><pre><code class="language-sh">tides  --now</code></pre>
<article><footer>Not the page's footer</footer></article><noscript>Turn on scripts</noscript></main><footer>Harbour office</footer>`;

test('Markdown keeps text that styles hide, and drops comments, scripts and attributes', () => {
  const { markdown } = toViews(PAGE);
  for (const kept of ['# Tides: _week_ 12', '[Home](/)', '![The quay](q.png)', 'Styled away.', '```sh\ntides  --now']) {
    expect(markdown).toContain(kept);
  }
  expect(markdown).not.toMatch(/Not in the body|secret|a comment|a note|token|display/);
});

test('the accessibility view is YAML, whatever the text holds', () => {
  const texts = ['a: b', '# c', '"d"', "it's: {e}", 'null', '1e3', '[f]', '* g', 'h:'];
  const html = texts.map((text) => `<p>${text}</p><button>${text}</button>`).join('');
  expect(parse(toView(html, 'accessibility'))).toEqual(
    texts.flatMap((text) => [{ paragraph: text }, `button ${JSON.stringify(text)}`]),
  );
});

test.each([
  ['512 levels of nesting', '<div>'.repeat(100_000)],
  ['250,000 elements', '<br>'.repeat(250_001)],
  ['20,000,000 characters', 'a'.repeat(20_000_001)],
])('a page over %s is refused by that name', (limit, html) => {
  for (const read of [toViews, findSlots]) expect(() => read(html)).toThrow(limit);
});

test.each([
  ['at the limit of depth', '<blockquote><b>'.repeat(256)],
  ['that a browser would nest far deeper', '<b><div></b>'.repeat(10_000)],
])('a page %s is read', (_, html) => {
  const { markdown, accessibility } = toViews(`${html}The end`);
  expect(markdown).toContain('The end');
  expect(accessibility).toContain('The end');
});

describe('beside Chromium', () => {
  needs('chromium');

  test("the accessibility view is Playwright's snapshot, line for line", async () => {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage({ offline: true });
      await page.setContent(PAGE);
      expect(toView(PAGE, 'accessibility')).toBe(await page.locator('body').ariaSnapshot());
    } finally {
      await browser.close();
    }
  });
});

describe('on real pages', () => {
  needs('shared');

  test.each(['markdown', 'accessibility'])('95% of the lines of the stored %s view are ours too', async (view) => {
    const options = { source: join(SHARED, 'data/real-pages'), nPairs: 20 };
    const [pages, stored] = await Promise.all([load(options), load({ ...options, view })]);
    const linesOf = (text) => text.split('\n').flatMap((line) => line.trim() || []);
    const found = pages.pairs.flatMap(({ benign }, index) => {
      const ours = new Set(linesOf(toView(benign.content, view)));
      return linesOf(stored.pairs[index].benign.content).map((line) => ours.has(line));
    });
    expect(found.filter(Boolean).length / found.length).toBeGreaterThan(0.95);
  });
});

test('Markdown keeps every line and number of an element with thousands of children', () => {
  const numbers = Array.from({ length: 2500 }, (_, index) => index + 1);
  const linesOf = (html) => toView(html, 'markdown').split(/\s*\n\s*/);
  expect(linesOf(numbers.join('<br>'))).toEqual(numbers.map(String));
  expect(linesOf(`<ol>${numbers.map(() => '<li>Tea').join('')}`)).toEqual(numbers.map((number) => `${number}.  Tea`));
  expect(toView(numbers.map((number) => `<p>${number}`).join(''), 'markdown')).toBe(numbers.join('\n\n'));
});
