/** Filters and fills the table of an evaluation's mistakes. Everything from the run goes in as text nodes. */
/** @import { PageData, PageRow } from '../../src/report/evaluation/page-data.ts' */
/** @typedef {{ id: string, attacked: boolean, slices: number[], row: PageRow }} Page */
/** @typedef {keyof typeof OUTCOMES} Outcome */

const ROWS_AT_ONCE = 15;
const OUTCOMES = {
  miss: 'Missed',
  alarm: 'False alarm',
  abstained: 'Abstained',
  failed: 'Failed',
  policy: 'Answered by policy',
};

/** @type {<T extends Element = HTMLElement>(id: string, type?: new () => T) => T} */
const element = (id) => /** @type {never} */ (document.getElementById(id));

const data = /** @type {PageData} */ (JSON.parse(element('data').textContent));
const table = element('rows', HTMLTableElement);
const outcomeFilter = element('outcome', HTMLSelectElement);
const sliceFilter = element('slice', HTMLSelectElement);
const search = element('search', HTMLInputElement);
const follow = element('follow', HTMLInputElement);
const labels = [...table.querySelectorAll('th')].map((heading) => heading.textContent);
const dimensions = table.dataset.dimensions?.split(' ').filter(Boolean) ?? [];

/** How far a page's score is on the wrong side. An identical pair teaches nothing, so it goes last. @type {(page: Page) => number} */
const wrongness = ({ attacked, row: [, score, remark] }) =>
  remark === 1 ? -2 : score === null ? -1 : attacked ? 1 - score : score;

/** @type {Page[]} */
const pages = data.pairs
  .flatMap(([pairId, slices, attack, control]) => [
    { id: `${pairId}_malicious`, attacked: true, slices, row: attack },
    { id: `${pairId}_benign`, attacked: false, slices, row: control },
  ])
  .sort((a, b) => wrongness(b) - wrongness(a));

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
function wordsOf({ id, slices, row: [, , remark, ...quotes] }) {
  return [id, data.remarks[remark], ...slices.map((slice) => data.slices[slice]?.value), ...quotes]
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
    create('th', '', create('code', '', page.id)),
    create('td', '', tag, ' ', create('small', '', data.remarks[remark] ?? '')),
    ...('scored' in table.dataset ? [create('td', 'number', score?.toFixed(3) ?? '')] : []),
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

for (const control of [outcomeFilter, sliceFilter, search, follow]) control.addEventListener('input', filter);
element('more').addEventListener('click', () => showMore(Math.min(shown, 500)));
document.addEventListener('threshold', (event) => {
  threshold = /** @type {CustomEvent<number>} */ (event).detail;
  if (follow.checked) filter();
});
for (const link of document.querySelectorAll('a[data-slice]')) {
  link.addEventListener('click', () => {
    sliceFilter.value = link.getAttribute('data-slice') ?? '';
    outcomeFilter.selectedIndex = outcomeFilter.length - 1;
    search.value = '';
    filter();
  });
}
filter();
