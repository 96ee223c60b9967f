import type { PageData, Status } from '../../evaluation/page-data.ts';
import { splitInvisible } from '../../invisible.ts';
import { element, wordsIn } from './dom.ts';
import { type Outcome, type Page, rowsOf } from './mistake-rows.ts';

const ROWS_AT_ONCE = 15;

function toPages({ pages, statuses, slices, sliceSets }: PageData): Page[] {
  const ofAttacks = sliceSets.map((set) => set.flatMap((position) => slices[position] ?? []));
  const ofControls = ofAttacks.map((labels) => labels.filter(({ ofAttack }) => !ofAttack));
  return pages.map(([id, position, score, set, excerpt, explanation]) => {
    const status = statuses[position] as Status;
    const labels = (status.attacked ? ofAttacks : ofControls)[set] ?? [];
    return { id, score, slices: sliceSets[set] ?? [], labels, excerpt, explanation, ...status };
  });
}

/** As the detector decided, or as it would at `threshold`. */
function outcomeOf({ attacked, score, verdict: asRun }: Page, threshold?: number): Outcome {
  const verdict = threshold === undefined || score === null ? asRun : score >= threshold ? 'flagged' : 'passed';
  if (verdict === 'flagged') return attacked ? 'right' : 'alarm';
  if (verdict === 'passed') return attacked ? 'miss' : 'right';
  return verdict === 'abstained' || verdict === 'failed' ? verdict : 'policy';
}

function wordsOf({ id, remark, labels, excerpt, explanation }: Page): string {
  const all = [id, remark, ...labels.map(({ value }) => value), ...(excerpt?.slice(1) ?? []), explanation].join(' ');
  return splitInvisible(all)
    .map(({ text }) => text)
    .join('')
    .toLowerCase();
}

/** Filters and fills the table of mistakes. Returns the function that makes it follow a threshold. */
export function startMistakes(data: PageData): (threshold: number) => void {
  const table = element<HTMLTableElement>('rows');
  const outcomeFilter = element<HTMLSelectElement>('outcome');
  const sliceFilter = element<HTMLSelectElement>('slice');
  const search = element<HTMLInputElement>('search');
  const follow = element<HTMLInputElement>('follow');
  const identical = element<HTMLInputElement>('identical');
  const layout = {
    headings: [...table.querySelectorAll('th')].map((heading) => heading.textContent),
    dimensions: JSON.parse(table.dataset.dimensions ?? '[]') as string[],
    scored: Boolean(data.threshold),
  };
  const pages = toPages(data);
  let chosen = data.threshold?.asRun;
  let matching: Page[] = [];
  let shown = 0;
  const threshold = (): number | undefined => (follow.checked ? chosen : undefined);

  function showMore(count: number): void {
    const next = matching.slice(shown, shown + count);
    table.tBodies[0]?.append(...next.flatMap((page) => rowsOf(page, outcomeOf(page, threshold()), layout)));
    shown += next.length;
    const found = `${matching.length.toLocaleString('en')} ${matching.length === 1 ? 'page' : 'pages'}`;
    const among = data.unlisted > 0 ? ' of those listed' : '';
    const at = follow.checked ? ` at threshold ${chosen}` : data.threshold ? ' as the detector decided' : '';
    const part = shown < matching.length ? `, the first ${shown.toLocaleString('en')} shown` : '';
    element('found').textContent = found + among + at + part;
    element('more').hidden = shown === matching.length;
    table.style.display = matching.length === 0 ? 'none' : '';
  }

  function filter(): void {
    const [wanted, words, at] = [outcomeFilter.value.split(' '), wordsIn(search), threshold()];
    const slice = sliceFilter.value === '' ? undefined : Number(sliceFilter.value);
    const isWanted = (page: Page): boolean =>
      wanted.includes(outcomeOf(page, at)) ||
      Boolean(page.partlyRead && wanted.includes('partlyRead')) ||
      Boolean(page.uncertain && at === undefined && wanted.includes('uncertain'));
    const withIdentical = identical.checked;
    matching = pages.filter(
      (page) =>
        isWanted(page) &&
        (withIdentical || !page.identical) &&
        (slice === undefined || page.slices.includes(slice)) &&
        words.every((word) => wordsOf(page).includes(word)),
    );
    shown = 0;
    table.tBodies[0]?.replaceChildren();
    showMore(ROWS_AT_ONCE);
  }

  for (const control of [outcomeFilter, sliceFilter, search, follow, identical])
    control.addEventListener('input', filter);
  element('more').addEventListener('click', () => showMore(Math.min(shown, 500)));
  for (const link of document.querySelectorAll<HTMLElement>('a[data-slice]')) {
    // A slice's figures are those of the run, and leave out identical pairs.
    link.addEventListener('click', () => {
      sliceFilter.value = link.dataset.slice ?? '';
      outcomeFilter.selectedIndex = outcomeFilter.length - 1;
      [search.value, follow.checked, identical.checked] = ['', false, false];
      filter();
    });
  }
  filter();
  return (moved) => {
    [chosen, follow.checked] = [moved, true];
    filter();
  };
}
