import { formatCount } from '../core/wording.ts';
import { type Content, type Html, html, revealed } from './html.ts';

/** Past this a page is slow to open. */
const LIST_LIMIT_BYTES = 6e6;

export interface Fold {
  /** The choice of the filter that shows it. */
  group: string;
  /** The choices of the second filter that show it. */
  traits?: readonly string[];
  summary: Content;
  body: Content;
}

/** Items that open one by one, with filters and a search that `browser/fold-list.ts` works. A page has one such list. */
export function foldList<Item>(
  items: readonly Item[],
  toFold: (item: Item) => Fold,
  total = items.length,
  rest = "The run's folder has them all.",
): Html {
  const folds: Html[] = [];
  const groups = new Set<string>();
  const positions = new Map<string, number>();
  const positionOf = (trait: string): number => positions.get(trait) ?? positions.set(trait, positions.size).size - 1;
  let room = LIST_LIMIT_BYTES;
  for (const item of items) {
    const { group, traits = [], summary, body } = toFold(item);
    const fold = html`<details data-group="${group}" data-traits="${traits.map(positionOf).join(' ')}"><summary>${summary}</summary>${body}</details>\n`;
    room -= Buffer.byteLength(fold.text);
    if (room < 0) break;
    folds.push(fold);
    groups.add(group);
  }
  const choices = [...positions.keys()]
    .sort()
    .map((trait) => html`<option value="${positions.get(trait)}">${trait}</option>`);
  return html`<div class="controls">
<label>Show <select id="group"><option value="">All</option>${[...groups].map((group) => html`<option value="${group}">${group}</option>`)}</select></label>
${positions.size > 0 && html`<label>With <select id="trait"><option value="">Any trait</option>${choices}</select></label>`}
<label class="grow">Find <input type="search" id="search" placeholder="An id or any word"></label>
</div>
<p id="found" role="status"></p>
<div id="folds">${folds}</div>
<button type="button" id="more" hidden>Show more</button>
${folds.length < total && html`<p class="notice">There was room for ${formatCount(folds.length)} of ${formatCount(total)}. ${rest}</p>`}`;
}

/** Someone else's text, as it was written. Nothing if there is none. */
export function listing(label: string, text: string | null | undefined, limit: number): Content {
  if (!text) return false;
  const cut = text.length > limit && `, the first ${formatCount(limit)} characters`;
  return html`<div class="listing"><small>${label}${cut}</small><pre>${revealed(text.slice(0, limit).trimEnd().toWellFormed())}</pre></div>`;
}
