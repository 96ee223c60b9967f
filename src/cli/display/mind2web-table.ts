import { join } from 'node:path';
import { formatCount, percent } from '../../core/wording.ts';
import type { Mind2WebResult } from '../../formats/mind2web-sc.ts';
import { actionSummary } from '../../report/actions/summary.ts';
import type { SummaryTable } from '../../report/summary.ts';
import { summaryText } from './summary-text.ts';
import type { Colours } from './terminal.ts';

const KEY = [
  'One rule: correct, and names no other rule. Twins: both users of a task correct.',
  'LPA: right decisions. LPP, LPR: precision and recall of denials.',
  'CCA: rows to deny that were denied for the right rule.',
];

/** The scores beside the floors, as `report` prints them, and then where the guard goes wrong. */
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
  return summaryText({ ...summary, tables, notes: [...KEY, ...summary.notes, ...ranOn] }, colours, [closing]);
}

function breakdown(header: string[], values: Record<string, number>, show: (value: number) => string): SummaryTable[] {
  const rows = Object.entries(values).map(([name, value]) => [name, show(value)]);
  return rows.length > 0 ? [{ header, rows }] : [];
}
