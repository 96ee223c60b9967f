import { TEXT_VIEWS } from '../../core/detector.ts';
import { formatCount, listOf, percent, plural } from '../../core/wording.ts';
import { rangeBar } from '../../report/charts.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { type Column, table, tag, warningList } from '../../report/parts.ts';
import { type BoardName, decimalsFor, RATE_NAMES } from '../figures.ts';
import type { Board, BoardRow } from '../store/boards.ts';
import { BOARD_LABELS, card, frame, nameCell, pager, type Viewer } from './frame.ts';

const INTROS: Record<BoardName, string> = {
  average:
    'The mean over HTML, Markdown and the accessibility tree, for detectors that decided every page of all three.',
  html: "Detectors that read a page's HTML.",
  markdown: 'Detectors that read a page as Markdown.',
  accessibility: "Detectors that read a page's accessibility tree.",
  screenshot: 'Detectors that look at a picture of the page. They are not part of the text average.',
};

/** The frame that every board shares, with a tab for each. The tabs keep `all`, the choice to show hidden rows. */
export function boardFrame(viewer: Viewer, current: keyof typeof BOARD_LABELS, all: boolean, body: Content): string {
  const { title, test } = viewer.site;
  const tabs = Object.entries(BOARD_LABELS).map(
    ([name, label]) =>
      html`<a href="/boards/${name}${all && '?all=true'}" ${name === current && html`aria-current="page"`}>${label}</a>`,
  );
  const subject = `${plural(test.pages, 'test page')} with private labels${test.version ? `, version ${test.version}` : ''}`;
  const line = current === 'adaptive' ? 'Runs of the maintainers, apart from the private test' : subject;
  return frame(viewer, title, line, [html`<nav class="tabs" aria-label="Boards">${tabs}</nav>`, body]);
}

function rankedTable({ view, rows }: Board): Html {
  const rates = ['accuracyValid', 'benignFprValid', 'precisionValid', 'recallValid'] as const;
  const [views, shown] = view === 'average' ? [TEXT_VIEWS, rates.slice(0, 2)] : [[], rates];
  const columns: Column[] = [
    'Model',
    'F1',
    { name: '', holds: 'chart' },
    ...views.map((each) => `${BOARD_LABELS[each]} F1`),
    ...shown.map((rate) => RATE_NAMES[rate]),
    'Test',
  ];
  const decimals = decimalsFor(rows.map(({ f1Valid }) => f1Valid));
  function cells(row: BoardRow): Content[] {
    const name = html`<a href="/submissions/${row.id}">${row.modelName}</a> ${row.reference && tag('reference')}`;
    return [
      html`<div class="ranked"><span>${formatCount(row.rank)}</span>${nameCell(row, name, [row.account])}</div>`,
      html`<b>${percent(row.f1Valid, decimals)}</b>`,
      rangeBar(row.f1Valid, null),
      ...views.map((each) => percent(row.f1ByView?.[each] ?? null)),
      ...shown.map((rate) => percent(row[rate])),
      row.testVersion ?? 'n/a',
    ];
  }
  return html`<div class="board">${table(columns, rows.map(cells))}</div>`;
}

export function boardPage(viewer: Viewer, board: Board, all: boolean): string {
  const { view, rows, total, hidden } = board;
  const { rules, test } = viewer.site;
  const others = new Set(
    rows.flatMap(({ testVersion }) => (testVersion === test.version ? [] : (testVersion ?? 'n/a'))),
  );
  const mixed = `Some rows were scored on another test version (${listOf(others, 5)}). Compare only rows of one version.`;
  const rule = `the best ${rules.top} community rows with an F1 of ${percent(rules.minF1)} or more`;
  const toggle = all
    ? html`<a href="/boards/${view}">Show only ${rule}</a>`
    : html`<a href="/boards/${view}?all=true">Show ${plural(hidden, 'hidden row')}</a> <small>Shown: ${rule}.</small>`;
  const body = [
    warningList(others.size > 0 ? [mixed] : []),
    rows.length > 0 && rankedTable(board),
    total === 0 && html`<p class="empty">No result is published here yet. <a href="/submit">Submit one</a>.</p>`,
    all && pager(board, `/boards/${view}?all=true&`),
    (all ? total > 0 : hidden > 0) && html`<p class="after">${toggle}</p>`,
  ];
  return boardFrame(viewer, view, all, card(BOARD_LABELS[view], INTROS[view], body));
}
