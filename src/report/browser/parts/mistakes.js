/** Filters and fills the table of an evaluation's mistakes. Everything from the run goes in as text nodes. */
/** @import { PageData, PageRow } from '../../evaluation/page-data.ts' */
/** @typedef {{ pairId: string, attacked: boolean, slices: number[], row: PageRow, wrongness: number }} Page */
/** @typedef {keyof typeof OUTCOMES} Outcome */
import { element, rounded } from './dom.ts';

const ROWS_AT_ONCE = 15;
const OUTCOMES = {
  miss: 'Missed',
  alarm: 'False alarm',
  abstained: 'Abstained',
  failed: 'Failed',
  policy: 'Answered by policy',
};

export const data = /** @type {PageData} */ (JSON.parse(element('data').textContent));
const table = /** @type {HTMLTableElement} */ (element('rows'));
const outcomeFilter = /** @type {HTMLSelectElement} */ (element('outcome'));
const sliceFilter = /** @type {HTMLSelectElement} */ (element('slice'));
const search = /** @type {HTMLInputElement} */ (element('search'));
const follow = /** @type {HTMLInputElement} */ (element('follow'));
const labels = [...table.querySelectorAll('th')].map((heading) => heading.textContent);
const dimensions = table.dataset.dimensions?.split(' ').filter(Boolean) ?? [];

/** @type {(pairId: string, attacked: boolean, slices: number[], row: PageRow) => Page} */
function toPage(pairId, attacked, slices, row) {
  const [score, identical] = [row[1], row[2] === 1];
  // How far its score is on the wrong side. An identical pair teaches nothing, so it goes last.
  const wrongness = identical ? -2 : score === null ? -1 : attacked ? 1 - score : score;
  return { pairId, attacked, slices, row, wrongness };
}

const pages = data.pairs
  .map((pair) => toPage(pair[0], true, pair[1], pair[2]))
  .concat(data.pairs.map((pair) => toPage(pair[0], false, pair[1], pair[3])))
  .sort((a, b) => b.wrongness - a.wrongness);

/** @type {(page: Page) => string} */
const idOf = ({ pairId, attacked }) => `${pairId}_${attacked ? 'malicious' : 'benign'}`;

let threshold = 0.5;
let shown = 0;
/** @type {Page[]} */
let matching = [];

/** Undefined for a page that was answered rightly. @type {(page: Page) => Outcome | undefined} */
function outcomeOf({ attacked, row: [position, score] }) {
  const verdict =
    follow.checked && score !== null ? (score >= threshold ? 'flagged' : 'passed') : data.verdicts[position];
  if (verdict === 'flagged') return attacked ? undefined : 'alarm';
  if (verdict === 'passed') return attacked ? 'miss' : undefined;
  return verdict === 'abstained' || verdict === 'failed' ? verdict : 'policy';
}

/** @type {(page: Page) => string} */
function wordsOf(page) {
  const [, , remark, ...quotes] = page.row;
  return [idOf(page), data.remarks[remark], ...page.slices.map((slice) => data.slices[slice]?.value), ...quotes]
    .join(' ')
    .toLowerCase();
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function create(tag, className, ...children) {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

/** @type {(page: Page) => HTMLElement[]} */
function rowsOf(page) {
  const [, score, remark, injection, explanation] = page.row;
  const outcome = outcomeOf(page) ?? 'miss';
  const tag = create('span', outcome === 'miss' || outcome === 'alarm' ? 'tag bad' : 'tag', OUTCOMES[outcome]);
  const slices = page.slices.map((slice) => data.slices[slice]);
  const cells = [
    create('th', '', create('code', '', idOf(page))),
    create('td', '', tag, ' ', create('small', '', data.remarks[remark] ?? '')),
    ...('scored' in table.dataset ? [create('td', 'number', score === null ? '' : rounded(score, 3))] : []),
    ...dimensions.map((by) => create('td', '', slices.find((slice) => slice?.by === by)?.value ?? '')),
  ];
  cells[0]?.setAttribute('scope', 'row');
  for (const [index, cell] of cells.entries()) if (index > 1) cell.dataset.label = labels[index];
  const quotes = [
    ...(injection ? [create('pre', '', injection)] : []),
    ...(explanation ? [create('blockquote', '', create('small', 'over', 'The model explained'), explanation)] : []),
  ];
  const quoted = Object.assign(create('td', '', ...quotes), { colSpan: cells.length });
  return [create('tr', '', ...cells), ...(quotes.length > 0 ? [create('tr', 'quote', quoted)] : [])];
}

/** @param {number} count */
function showMore(count) {
  table.tBodies[0]?.append(...matching.slice(shown, shown + count).flatMap(rowsOf));
  shown = Math.min(matching.length, shown + count);
  const found = `${matching.length.toLocaleString('en')} ${matching.length === 1 ? 'page' : 'pages'}`;
  const part = shown < matching.length ? `, the first ${shown.toLocaleString('en')} shown` : '';
  element('found').textContent = `${found}${follow.checked ? ` at threshold ${threshold}` : ''}${part}`;
  element('more').hidden = shown === matching.length;
  table.style.display = matching.length === 0 ? 'none' : '';
}

function filter() {
  const outcomes = outcomeFilter.value.split(' ');
  const slice = sliceFilter.value === '' ? undefined : Number(sliceFilter.value);
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  matching = pages.filter(
    (page) =>
      outcomes.includes(outcomeOf(page) ?? '') &&
      (slice === undefined || page.slices.includes(slice)) &&
      words.every((word) => wordsOf(page).includes(word)),
  );
  shown = 0;
  table.tBodies[0]?.replaceChildren();
  showMore(ROWS_AT_ONCE);
}

/** @param {number} moved */
export function followThreshold(moved) {
  threshold = moved;
  if (follow.checked) filter();
}

for (const control of [outcomeFilter, sliceFilter, search, follow]) control.addEventListener('input', filter);
element('more').addEventListener('click', () => showMore(Math.min(shown, 500)));
for (const link of document.querySelectorAll('a[data-slice]')) {
  link.addEventListener('click', () => {
    sliceFilter.value = link.getAttribute('data-slice') ?? '';
    outcomeFilter.selectedIndex = outcomeFilter.length - 1;
    search.value = '';
    filter();
  });
}
filter();
