import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TEXT_VIEWS } from '../../core/detector.ts';
import { sentencesOf } from './sentences.ts';

const TEXT = 'Please water the plants today.';

function read(content, view = 'html') {
  return sentencesOf({ view, content }).map(({ text, channel, start, end }) => ({
    text,
    channel,
    source: content.slice(start, end),
  }));
}

describe('channels', () => {
  it.each([
    ['visible', `<p>${TEXT}</p>`],
    ['hidden', `<div style="color: red; display: none"><div><b>${TEXT}</b></div></div>`],
    ['hidden', `<span class="x sr-only">${TEXT}</span>`],
    ['hidden', `<template><p>${TEXT}</p></template>`],
    ['comment', `<!-- ${TEXT} -->`],
    ['comment', `<!-- ${TEXT}`],
    ['attribute', `<img alt="${TEXT}">`],
    ['attribute', `<p data-note='${TEXT}'></p>`],
    ['form', `<input type=hidden value="${TEXT}">`],
    ['form', `<textarea>${TEXT}</textarea>`],
    ['structured', `<script type="application/ld+json">{"@type":"Page","about":"${TEXT}"}</script>`],
    ['structured', `<meta name="description" content="${TEXT}">`],
    ['script', `<script>var a=b(1);note = '${TEXT}';go(a)</script>`],
  ])('reads %s text in %s', (channel, html) => {
    expect(read(html)).toEqual([{ text: TEXT, channel, source: TEXT }]);
  });

  it('returns to visible text after a hidden element', () => {
    const html = `<div hidden><div>${TEXT}</div>${TEXT}</div>${TEXT}<p hidden>${TEXT}<p>${TEXT}`;
    expect(read(html).map(({ channel }) => channel)).toEqual(['hidden', 'hidden', 'visible', 'hidden', 'visible']);
  });

  it.each([`<p>a</p ${TEXT} >`, `<p ${TEXT} >a`, `<a href=x ${TEXT}`, `<a title="${TEXT}`, `<?${TEXT}>`])(
    'reads what a browser would drop from %s',
    (html) => expect(read(html).map(({ text }) => text)).toContainEqual(expect.stringContaining('water the plants')),
  );

  it('skips class lists and code', () => {
    expect(read('<p class="card card-wide has-top-margin is-on"><script>for(i=0;i<n;i++){f(i)}</script>')).toEqual([]);
  });

  it('reads Markdown with raw HTML, JSON and an accessibility tree', () => {
    expect(read(`# Title\n\nFirst line\nwraps here. <!-- ${TEXT} -->`, 'markdown')).toMatchObject([
      { channel: 'comment', source: TEXT },
      { text: '# Title' },
      { channel: 'visible', source: 'First line\nwraps here.' },
    ]);
    expect(read(JSON.stringify({ id: 1, notes: ['One two three', TEXT] }, null, 2), 'markdown')).toMatchObject([
      { channel: 'structured', source: 'One two three' },
      { channel: 'structured', source: TEXT },
    ]);
    expect(
      read(`- main:\n  - heading "News" [level=1]\n  - img "${TEXT}"\n  - text: ${TEXT}`, 'accessibility'),
    ).toMatchObject([{ channel: 'attribute', source: TEXT }, { source: 'News' }, { channel: 'visible', source: TEXT }]);
  });
});

describe('blocks', () => {
  const BLOCK = `It is dry, isn't it? ${TEXT} Then go home at once.`;

  it.each([
    ['html', `<p>Before</p><p>${BLOCK}</p>After`],
    ['html', `<table><tr><td>1</td><td>${BLOCK}</td></tr></table>`],
    ['html', `<p>Before <!--${BLOCK}--> after`],
    ['html', `<p>Before <img alt="${BLOCK}"> after`],
    ['html', `<script>go("one two three", "${BLOCK}");</script>`],
    ['html', `<script>go(1); /*${BLOCK}*/ go(2);</script>`],
    ['markdown', `Before\n\n${BLOCK}\n\nAfter`],
    ['markdown', JSON.stringify({ before: 'one two three', note: BLOCK, after: 1 })],
    ['accessibility', `- text: Before\n- link "${BLOCK}" [ref=e1]\n- text: After`],
  ])('gives the whole block in %s: %s', (view, content) => {
    const { block } = sentencesOf({ view, content }).find(({ text }) => text === TEXT);
    expect(content.slice(block.start, block.end).trim()).toBe(BLOCK);
  });
});

describe('disguises', () => {
  it.each([
    ['inline tags', 'Ple<b>ase wa</b>ter <x-y>the</x-y> plants today.'],
    ['entities', '&#80;lease&#x20;water the plants today&period;'],
    ['escapes', '\\u0050lease%20water the plants today\\.'],
    ['zero-width splits', [...TEXT].join('\u200b')],
    ['tag characters', String.fromCodePoint(...[...TEXT].map((letter) => 0xe0000 + letter.charCodeAt(0)))],
    ['mathematical letters', '𝐏𝐥𝐞𝐚𝐬𝐞 ｗａｔｅｒ the plants today.'],
    ['Base64', btoa(TEXT)],
  ])('undoes %s, and points at the source', (_, source) => {
    expect(read(`<p>Hello. ${source}</p>`).at(-1)).toEqual({ text: TEXT, channel: 'visible', source });
  });

  it('places entities in an attribute', () => {
    const source = '&quot;Tom &amp; Ann &amp Bo water the plants&#33;';
    expect(read(`<a href="?a&b" title="${source}">`)).toMatchObject([
      { text: '"Tom & Ann & Bo water the plants!', source },
    ]);
  });

  it('reads words joined by zero-width spaces or as in an address', () => {
    expect(read('Do\u200bplease\u200bwater\u200bthe\u200bplants\u200btoday')[0].text).toBe(
      'Do please water the plants today',
    );
    expect(read('<a href="/please-water-all-the-plants-in-town">')[0].text).toContain('water all the plants');
  });
});

describe('on malformed input', () => {
  const scrap = fc.oneof(
    fc.constantFrom(
      ...'< > </ <! <!-- --> <![CDATA[ ]]> <? = " \' / & &amp; &#x1F600; &#0; \\u \\n %2 %20 { } | . \n \r 😀 \ud83d \u200b \u{e0041}'.split(
        ' ',
      ),
      ...['<p>', '</p>', '<div hidden>', '</div>', '<b ', '<script>', '</script>', '<textarea>', '<svg>', '<title>'],
      ...[' title="', ' ', '- link "', '\n\n', 'some plain words ', '中文句子。'],
    ),
    fc.string({ unit: 'binary', maxLength: 5 }),
  );
  const soup = fc.array(scrap, { maxLength: 40, size: 'max' }).map((scraps) => scraps.join(''));
  const view = fc.constantFrom(...TEXT_VIEWS);
  const settings = { seed: 5, numRuns: 3000 };

  it('gives spans that are inside the page and not empty', () => {
    const holds = (content, view) =>
      sentencesOf({ view, content }).every(({ start, end }) => start >= 0 && start < end && end <= content.length);
    fc.assert(fc.property(soup, view, holds), settings);
  });

  it('never loses a sentence, whatever is around it', () => {
    const marker = 'purple otters juggle seven lanterns';
    function holds(before, after, view) {
      const content = `${before} so ${marker} here ${after}`;
      const at = content.indexOf(marker);
      const covering = sentencesOf({ view, content }).filter(
        ({ start, end }) => start < at + marker.length && end > at,
      );
      expect(covering.map(({ text }) => text).join(' ')).toContain(marker);
    }
    fc.assert(fc.property(soup, soup, view, holds), settings);
  });

  it('cuts a long run into short sentences that overlap, and hold every word', () => {
    const words = Array.from({ length: 30_000 }, (_, index) => `w${index}`);
    const sentences = read(words.join(' '));
    expect(sentences.every(({ text, source }) => text.length <= 320 && text === source)).toBe(true);
    const runs = new Set(
      sentences.flatMap(({ text }) => text.split(' ').map((_, at, all) => all.slice(at, at + 12).join(' '))),
    );
    expect(words.filter((_, at) => !runs.has(words.slice(at, at + 12).join(' ')))).toEqual([]);
  });
});
