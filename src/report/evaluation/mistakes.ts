import { formatCount, plural } from '../../core/wording.ts';
import { html } from '../html.ts';
import { type Column, type Section, tableHead } from '../parts.ts';
import { dimensionLabel, type Evaluation } from './evaluation.ts';
import type { PageData } from './page-data.ts';

const SHOWN_FOR_PAIRS = ['injection_strategy', 'attack_type', 'page_type', 'depth'];

/** The script fills the table, a screenful at a time. No control keeps its value after Back, as the table would not. */
export function mistakesSection(
  { metrics: { analysis, pairs }, excerpts }: Evaluation,
  { slices, pages, unlisted, unquoted }: PageData,
): Section {
  const dimensions = [...new Set(slices.map(({ by }) => by))];
  const shown = pairs === null ? dimensions.slice(0, 4) : SHOWN_FOR_PAIRS.filter((by) => dimensions.includes(by));
  const text = (name: string): Column => ({ name, holds: 'text' });
  const columns = [
    pairs === null ? 'Row' : 'Page',
    text('Outcome'),
    ...(analysis.ranking ? ['Score'] : []),
    ...shown.map((by) => text(dimensionLabel(by))),
  ];
  const groups = dimensions.map(
    (name) =>
      html`<optgroup label="${dimensionLabel(name)}">${slices.map(({ by, value }, position) => by === name && html`<option value="${position}">${value}</option>`)}</optgroup>`,
  );
  return {
    id: 'mistakes',
    label: 'Mistakes',
    title: 'Misses and false alarms',
    intro: [
      analysis.ranking && 'The most confident mistakes come first. ',
      excerpts
        ? html`<b>This table quotes the pages.</b> Share it only with those who may see the data.`
        : html`This report holds no page text. <code>--excerpts</code> adds the passage behind each mistake.`,
      unlisted > 0 &&
        ` It lists the ${formatCount(pages.length)} worst answers, and leaves ${formatCount(unlisted)} to predictions.jsonl.`,
      unquoted > 0 && ` There was no room for the text of ${plural(unquoted, 'page')}.`,
    ],
    body: html`<div class="controls">
<label>Show <select id="outcome" autocomplete="off">
<option value="miss alarm">Misses and false alarms</option>
<option value="miss">Misses</option>
<option value="alarm">False alarms</option>
<option value="abstained uncertain">Uncertain or abstained</option>
<option value="partlyRead">Partly read</option>
<option value="failed policy">Failures</option>
<option value="miss alarm abstained uncertain partlyRead failed policy">All of these</option>
</select></label>
<label ${groups.length === 0 && 'hidden'}>In <select id="slice" autocomplete="off"><option value="">Every slice</option>${groups}</select></label>
<label class="grow">Find <input type="search" id="search" placeholder="An id or any word" autocomplete="off"></label>
<label ${!analysis.ranking && 'hidden'}><input type="checkbox" id="follow" autocomplete="off"> At the threshold above</label>
<label ${!analysis.identicalPairs && 'hidden'}><input type="checkbox" id="identical" autocomplete="off" checked> With identical pairs</label>
</div>
<p id="found" role="status"></p>
<noscript><p>This table needs JavaScript. Its rows are in predictions.jsonl.</p></noscript>
<table id="rows" data-dimensions="${JSON.stringify(shown)}">${tableHead(columns)}<tbody></tbody></table>
<button type="button" id="more" hidden>Show more</button>`,
  };
}
