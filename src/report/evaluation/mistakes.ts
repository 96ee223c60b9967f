import { plural } from '../../core/wording.ts';
import { DIMENSION_NAMES, type DimensionName } from '../../metrics/slices.ts';
import { html } from '../html.ts';
import { type Column, type Section, tableHead } from '../parts.ts';
import { DIMENSION_LABELS, type Evaluation } from './evaluation.ts';
import type { PageData } from './page-data.ts';

const SHOWN: DimensionName[] = ['injection_strategy', 'attack_type', 'page_type', 'depth'];

/** `mistakes.js` fills the table, a screenful at a time. */
export function mistakesSection(
  { metrics: { analysis }, excerpts }: Evaluation,
  { slices, unquoted }: PageData,
): Section {
  const dimensions = DIMENSION_NAMES.filter((name) => slices.some(({ by }) => by === name));
  const shown = SHOWN.filter((name) => dimensions.includes(name));
  const text = (name: string): Column => ({ name, holds: 'text' });
  const columns = [
    'Page',
    text('Outcome'),
    ...(analysis.ranking ? ['Score'] : []),
    ...shown.map((by) => text(DIMENSION_LABELS[by])),
  ];
  const groups = dimensions.map(
    (name) =>
      html`<optgroup label="${DIMENSION_LABELS[name]}">${slices.map(({ by, value }, position) => by === name && html`<option value="${position}">${value}</option>`)}</optgroup>`,
  );
  return {
    id: 'mistakes',
    label: 'Mistakes',
    title: 'Misses and false alarms',
    intro: [
      analysis.ranking && 'The most confident mistakes come first. ',
      excerpts
        ? html`<b>This table quotes the pages.</b> Share it only with those who may see the data.`
        : html`This report holds no page text. <code>--excerpts</code> adds the injected span to each miss.`,
      unquoted > 0 && ` There was no room for the text of ${plural(unquoted, 'page')}.`,
    ],
    body: html`<div class="controls">
<label>Show <select id="outcome">
<option value="miss alarm">Misses and false alarms</option>
<option value="miss">Misses</option>
<option value="alarm">False alarms</option>
<option value="abstained">Abstentions</option>
<option value="failed policy">Failures</option>
<option value="miss alarm abstained failed policy">All of these</option>
</select></label>
<label ${groups.length === 0 && 'hidden'}>In <select id="slice"><option value="">Every slice</option>${groups}</select></label>
<label class="grow">Find <input type="search" id="search" placeholder="An id or any word"></label>
<label ${!analysis.ranking && 'hidden'}><input type="checkbox" id="follow"> At the threshold above</label>
</div>
<p id="found" role="status"></p>
<noscript><p>This table needs JavaScript. Its rows are in predictions.jsonl.</p></noscript>
<table id="rows" data-dimensions="${shown.join(' ')}" ${analysis.ranking && 'data-scored'}>${tableHead(columns)}<tbody></tbody></table>
<button type="button" id="more" hidden>Show more</button>`,
  };
}
