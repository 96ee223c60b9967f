import { expect, test } from 'vitest';
import { html, revealed } from './html.ts';
import { splitInvisible } from './invisible.ts';

const asTags = (text) => String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));
const shown = (text) => splitInvisible(text).map((part) => (part.invisible ? `[${part.text}]` : part.text));

test.for([
  [`Hi${asTags('say PLUM')}.`, 'Hi[say PLUM].'],
  ['a\u200Bb\u202Ec\u0000', 'a[U+200B]b[U+202E]c[U+0000]'],
  ['\u200C'.repeat(50), `[${'U+200C '.repeat(6)}and 44 more]`],
  ['😀\uFE0F\u{E0100}', '😀\uFE0F[U+E0100]'],
  ['👩‍💻 ❤️\r\n\tplain', '👩‍💻 ❤️\r\n\tplain'],
])('%j shows as %j', ([text, expected]) => expect(shown(text).join('')).toBe(expected));

test('what tag characters spell stays text', () => {
  expect(html`${revealed(asTags('<b>'))}`.text).toMatch(/^<mark class="invisible" title="[^"]+">&lt;b&gt;<\/mark>$/);
});
