import { percent, plural } from '../core/wording.ts';
import type { Interval } from '../metrics/intervals.ts';
import { span } from './figures.ts';
import { type Content, type Html, html } from './html.ts';
import type { PageParts } from './page.ts';

export interface Section {
  id: string;
  /** For the links at the top of the page. */
  label: string;
  title: string;
  /** A sentence or two on how to read it. */
  intro?: Content;
  body: Content;
}

/** A page's body and the links to its sections. `lead` comes first. */
export function withSections(lead: Content, all: (Section | false | undefined)[]): Pick<PageParts, 'body' | 'links'> {
  const sections = all.flatMap((each) => each || []);
  const cards = sections.map(
    ({ id, title, intro, body }) => html`<section class="card" id="${id}" aria-labelledby="${id}-title">
<h2 id="${id}-title">${title}</h2>
${intro && html`<p class="intro">${intro}</p>`}
${body}
</section>
`,
  );
  return { body: [lead, cards], links: sections.map(({ id, label }) => ({ href: `#${id}`, label })) };
}

export interface Tile {
  label: string;
  value: string;
  /** In small print beside the value: an interval, as a rule. */
  aside?: string;
  detail?: string;
}

export function tiles(all: readonly Tile[]): Html {
  return html`<dl class="tiles">${all.map(
    ({ label, value, aside, detail }) =>
      html`<div><dt>${label}</dt><dd><b>${value}</b> ${aside && html`<small>${aside}</small>`}</dd>${detail && html`<dd>${detail}</dd>`}</div>`,
  )}</dl>`;
}

export function warningList(warnings: readonly string[]): Content {
  if (warnings.length === 0) return false;
  return html`<div class="warnings" role="note"><h2>${plural(warnings.length, 'warning')}</h2>
<ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul></div>`;
}

export interface Result {
  label: string;
  rate: number | null;
  interval: Interval | null;
  /** What the figure means, in a sentence. */
  reading: string;
  scale: Content;
  warnings: readonly string[];
  tiles: Tile[];
  more?: Content;
}

/** The first screen. The warnings follow the figure at once, so that a phone shows them without scrolling. */
export function resultCard({ label, rate, interval, reading, scale, warnings, more, ...result }: Result): Html {
  return html`<section class="card result" aria-label="Result">
<div class="headline">
<h2>${label}</h2>
<p class="figure"><b>${percent(rate)}</b> ${interval && html`<span>95% interval <b>${span(interval)}</b></span>`}</p>
${scale}
<p>${reading}</p>
</div>
${warningList(warnings)}
${tiles(result.tiles)}
${more && html`<div class="more">${more}</div>`}
</section>
`;
}

/** A column holds figures, aligned right, unless it is `text` or a `chart`. */
export type Column = string | { name: string; holds: 'text' | 'chart' };

export function tableHead(columns: readonly Column[]): Html {
  const cells = columns.map(toColumn).map(({ name, holds }) => html`<th scope="col" class="${holds}">${name}</th>`);
  return html`<thead><tr>${cells}</tr></thead>`;
}

function toColumn(column: Column, index: number): { name: string; holds: string } {
  return typeof column === 'string' ? { name: column, holds: index === 0 ? 'text' : 'number' } : column;
}

/** The first cell names its row. On a phone each row becomes a block, with a label before each cell. */
export function table(columns: readonly Column[], rows: readonly (readonly Content[])[]): Html {
  const kinds = columns.map(toColumn);
  const cell = (content: Content, index: number): Html =>
    index === 0
      ? html`<th scope="row">${content}</th>`
      : html`<td class="${kinds[index]?.holds}" data-label="${kinds[index]?.name}">${content}</td>`;
  return html`<table>${tableHead(columns)}<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}</tbody></table>`;
}

/** A figure with its small print. */
export function figure(value: string, aside: string): Html {
  return html`<b>${value}</b> <small>${aside}</small>`;
}

export function code(text: string | null | undefined): Content {
  return text && html`<code>${text}</code>`;
}

/** Names and values. One without a value is left out. */
export function facts(entries: Record<string, Content>): Html {
  const known = Object.entries(entries).filter(([, value]) => value || value === 0);
  return html`<dl class="facts">${known.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export function disclosure(summary: Content, body: Content): Html {
  return html`<details><summary>${summary}</summary>${body}</details>\n`;
}

/** Blocks with a heading each, side by side where there is room. One without a body is left out. */
export function panels(blocks: Record<string, Content>): Html {
  const filled = Object.entries(blocks).filter(([, body]) => body);
  return html`<div class="panels">${filled.map(([title, body]) => html`<div><h3>${title}</h3>${body}</div>`)}</div>`;
}

/** A short status. Its words carry the meaning, and the tone only repeats it. */
export function tag(text: string, tone?: 'good' | 'bad'): Html {
  return html`<span class="tag ${tone}">${text}</span>`;
}
