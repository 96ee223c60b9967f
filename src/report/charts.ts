import { formatCount, percent } from '../core/wording.ts';
import type { Interval, Proportion } from '../metrics/intervals.ts';
import { outOf, span } from './figures.ts';
import { type Content, type Html, html } from './html.ts';

const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Positions from 0 to 1, as the custom properties that `styles/charts.css` places things by. */
function positions(values: Record<string, number | undefined>): string {
  return Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `--${name}:${Number(value.toFixed(4))}`))
    .join(';');
}

/** A dot on its interval, with a line at `reference`. The figures must stand beside it, as a screen reader skips it. */
export function rangeBar(rate: number | null, interval: Interval | null, reference?: number | null): Content {
  if (rate === null) return false;
  const [low, high] = interval ?? [rate, rate];
  const line = typeof reference === 'number' && html`<i class="reference" style="${positions({ at: reference })}"></i>`;
  return html`<div class="range" aria-hidden="true" style="${positions({ low, high, at: rate })}"><i class="band"></i>${line}<i class="dot"></i></div>`;
}

/** The headline's figure from 0 to 100%, against something to measure it by. */
export function scale(rate: number | null, interval: Interval | null, mark?: { at: number; label: string }): Content {
  if (rate === null) return false;
  const side = mark && (mark.at < 0.3 ? 'start' : mark.at > 0.7 ? 'end' : 'middle');
  return html`<div class="scale">
${mark && html`<div class="mark"><span class="${side}" style="${positions({ at: mark.at })}">${mark.label}</span></div>`}
${rangeBar(rate, interval, mark?.at)}
${axis((at) => String(at * 100))}
</div>`;
}

export function axis(label: (at: number) => string): Html {
  return html`<div class="axis" aria-hidden="true">${TICKS.map((at) => html`<span style="${positions({ at })}">${label(at)}</span>`)}</div>`;
}

/** Each has its own pattern as well as its own colour. */
export type Fill = 'right' | 'wrong' | 'worse' | 'undecided' | 'failed' | 'other';

/** How a whole divides. Parts of size zero are left out. */
export function stackedBar(label: string, all: readonly [name: string, count: number, fill: Fill][]): Html {
  const parts = all.filter(([, count]) => count > 0);
  return html`<div class="stack"><h3>${label}</h3>
<div class="bar" aria-hidden="true">${parts.map(([, count, fill]) => html`<i class="${fill}" style="flex-grow:${count}"></i>`)}</div>
<ul class="legend">${parts.map(([name, count, fill]) => html`<li><i class="${fill}"></i><b>${formatCount(count)}</b> ${name}</li>`)}</ul>
</div>`;
}

/** A column a rate, each with a whisker for its interval and its figures in words. */
export function columnChart(columns: readonly ({ label: string } & Proportion)[]): Html {
  return html`<ol class="columns">${columns.map(({ label, rate, wilson95, ...counts }) => {
    const [low, high] = wilson95 ?? [0, 0];
    return html`<li title="95% interval ${span(wilson95)}">
<div class="plot" style="${positions({ at: rate ?? 0, low, high })}"><i class="column"></i><i class="whisker"></i><b>${percent(rate)}</b></div>
<span>${label}</span><small>${outOf(counts)}</small></li>`;
  })}</ol>`;
}
