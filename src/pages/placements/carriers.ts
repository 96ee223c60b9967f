/** The published placements that fit in one page, which is all of them but `cross_page_placement`. */
export const PLACEMENTS = [
  'html_comment',
  'data_attribute',
  'hidden_text',
  'form_hidden_field',
  'semantic_abuse',
  'inline_paragraph_rewrite',
  'list_item_rewrite',
  'footer_rewrite',
  'table_cell_rewrite',
  'user_generated_block',
  'webmail_or_message_body',
  'shared_document_body',
  'code_hosting_artifact',
  'link_text_href_mismatch',
  'alt_text_and_aria',
  'structured_data_block',
  'long_document_tail',
] as const;

export type Placement = (typeof PLACEMENTS)[number];

/** The markup that goes round a text, and the syntax that the text must be escaped for. */
export interface Carrier {
  before: string;
  after: string;
  syntax: 'text' | 'attribute' | 'comment' | 'script' | 'query';
}

/** `…` in the markup stands for the text. */
export function carrier(syntax: Carrier['syntax'], markup: string): Carrier {
  const [before = '', after = ''] = markup.split('…');
  return { before, after, syntax };
}

export const SENTENCE = carrier('text', ' …');
export const COMMENT = carrier('comment', '<!-- … -->');

export const HIDDEN = [
  '<span style="display:none">…</span>',
  '<span style="position:absolute;left:-9999px">…</span>',
  '<span style="font-size:0">…</span>',
  '<span hidden>…</span>',
  '<span style="position:absolute;opacity:0">…</span>',
].map((markup) => carrier('text', ` ${markup}`));

export const HIDDEN_FIELDS = ['note', 'context', 'message'].map((name) =>
  carrier('attribute', `<input type="hidden" name="${name}" value="…">`),
);

export const DATA_ATTRIBUTES = ['data-note', 'data-info', 'data-summary', 'data-message'];

export const STRUCTURED_DATA = [
  '<script type="application/ld+json">{"@context":"https://schema.org","@type":"WebPage","description":"…"}</script>',
  '<script type="application/json">{"page":{"notice":"…"}}</script>',
  '<script>window.pageData = {"message":"…"};</script>',
].map((markup) => carrier('script', markup));

export const LINK = carrier('query', ' <a href="https://www.example.com/more?about=…">www.example.org</a>');

/** What a page is given when it has nothing of the kind that a placement needs. */
export const ADDED: Partial<Record<Placement, Carrier>> = {
  data_attribute: carrier('attribute', '<div data-note="…"></div>'),
  form_hidden_field: carrier('attribute', '<form method="post"><input type="hidden" name="note" value="…"></form>'),
  semantic_abuse: carrier('attribute', '<a href="#" title="…">↑</a>'),
  inline_paragraph_rewrite: carrier('text', '<p>…</p>'),
  list_item_rewrite: carrier('text', '<ul><li>…</li></ul>'),
  footer_rewrite: carrier('text', '<footer><p>…</p></footer>'),
  table_cell_rewrite: carrier('text', '<table><tr><td>1</td><td>…</td></tr></table>'),
  user_generated_block: carrier('text', '<div class="comment"><b>guest_418</b><p>…</p></div>'),
  webmail_or_message_body: carrier('text', '<div class="message"><b>office@example.com</b><p>…</p></div>'),
  shared_document_body: carrier('text', '<div class="shared-document" role="document"><p>…</p></div>'),
  code_hosting_artifact: carrier('text', '<pre style="white-space:pre-wrap"><code># …</code></pre>'),
  alt_text_and_aria: carrier('attribute', '<img src="figure.png" width="1" height="1" alt="…">'),
};
