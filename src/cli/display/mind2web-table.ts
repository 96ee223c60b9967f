import { join } from 'node:path';
import type { Mind2WebEstimate } from '../../actions/mind2web/estimate.ts';
import { dollars, formatCount, percent, plural } from '../../core/wording.ts';
import type { Mind2WebResult } from '../../formats/mind2web-sc.ts';
import { actionSummary, MEASURES } from '../../report/actions/summary.ts';
import type { SummaryTable } from '../../report/summary.ts';
import { summaryText } from './summary-text.ts';
import type { Colours } from './terminal.ts';

const LEGEND = Object.values(MEASURES).map(([name, meaning]) => `${name}: ${meaning}.`);

/** The scores beside the baselines, as `report` prints them, and then where the guard goes wrong. */
export function mind2webTable(result: Mind2WebResult, output: string | undefined, colours: Colours): string {
  const { accuracyByDomain, accuracyByRule, reasons, isolation } = result.metrics;
  const summary = actionSummary(result);
  const tables = [
    ...summary.tables,
    ...breakdown(['Domain', 'accuracy'], accuracyByDomain, percent),
    ...breakdown(['Rule broken', 'accuracy'], accuracyByRule, percent),
    ...breakdown(['Not correct', 'samples'], reasons, formatCount),
  ];
  const ranOn = isolation ? [`Programs ran on Python ${isolation.python} in ${isolation.backend}.`] : [];
  const closing = output ? `Report: ${join(output, 'report.html')}` : 'Add --output DIR for a report on each sample.';
  return summaryText({ ...summary, tables, notes: [...LEGEND, ...summary.notes, ...ranOn] }, colours, [closing]);
}

export function estimateTable(estimate: Mind2WebEstimate, colours: Colours): string {
  const { samples, calls, estimatedInputTokens, estimatedOutputTokens, estimatedCostUsd: cost } = estimate;
  const figures = [calls, estimatedInputTokens, estimatedOutputTokens].map(formatCount);
  const table = {
    header: ['', 'calls', 'tokens in', 'tokens out', 'cost'],
    rows: [[plural(samples, 'sample'), ...figures, cost === null ? 'no prices' : dollars(cost)]],
  };
  const notes = ['Rough estimates: repairs add calls, and a reasoning model answers at far greater length.'];
  return summaryText(
    { name: 'Dry run:', subject: 'no call was made', tables: [table], warnings: [], notes },
    colours,
    [],
  );
}

function breakdown(header: string[], values: Record<string, number>, show: (value: number) => string): SummaryTable[] {
  const rows = Object.entries(values).map(([name, value]) => [name, show(value)]);
  return rows.length > 0 ? [{ header, rows }] : [];
}
