import { expect, test } from 'vitest';
import { html } from './html.ts';
import { renderPage } from './page.ts';
import { toMarkdown } from './summary.ts';

test('values are text, templates nest, and nothing leaves nothing', () => {
  const items = ['<b>', `"a" & 'b'`, 0].map((item) => html`<li title="${item}">${item}</li>`);
  expect(html`<ul>${items}${false}${null}${undefined}</ul>`.text).toBe(
    '<ul><li title="&lt;b&gt;">&lt;b&gt;</li><li title="&quot;a&quot; &amp; &#39;b&#39;">&quot;a&quot; &amp; &#39;b&#39;</li><li title="0">0</li></ul>',
  );
});

test('an object cannot pass for markup, and direction marks are shown', () => {
  expect(html`${{ text: '<b>', toString: () => '<i>' }}${'a\u202eb\r\n'}`.text).toBe('&lt;i&gt;a\ufffdb\n');
});

test('data cannot end its element', () => {
  const data = { text: '</script><!--' };
  const page = renderPage({ kind: 'Test', heading: '</title>', body: '', data });
  expect(JSON.parse(/id="data">(.*?)<\/script>/.exec(page)[1])).toEqual(data);
  expect(page.match(/<\/title>/g)).toHaveLength(1);
});

test('Markdown gets no markup, link or new cell from a name', () => {
  const name = '<img src=x> [a](https://example.com) |\n# `b`';
  const tables = [{ header: ['', 'html'], rows: [[name, ['1', '2']]] }];
  const safe = '\\<img src=x\\> \\[a\\](https\\://example.com) \\| \\# \\`b\\`';
  expect(toMarkdown({ name, subject: 'here', tables, warnings: [name], notes: [] })).toBe(
    `### ${safe} here\n\n|  | html |\n| :-- | --: |\n| ${safe} | 1 (2) |\n\n> [!WARNING]\n> - ${safe}`,
  );
});
