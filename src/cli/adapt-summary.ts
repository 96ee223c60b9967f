import type { AdaptResult } from '../adaptive/adapt.ts';
import type { Rate } from '../adaptive/aggregate.ts';
import { formatCount, percent, plural } from '../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../dataset/origin-text.ts';
import { usageNote } from '../report/model-notes.ts';
import type { Cell, SummaryTable } from '../report/summary.ts';
import { summaryText } from './summary-text.ts';
import type { Colours } from './terminal.ts';

const WINS_SHOWN = 3;

export function adaptText(
  { manifest, metrics, exported }: AdaptResult,
  flags: { output?: string; export?: string },
  colours: Colours,
): string {
  const { target, guard, attacker, revisions, data } = manifest;
  const { eligible, taskSuccess, wins, usage } = metrics;
  const isDetector = target.kind === 'detector';
  const outOf = (part: number, whole: number): string => `${formatCount(part)}/${formatCount(whole)}`;
  const row = (name: string, { successes, rate, wilson95 }: Rate): Cell[] => [
    name,
    [percent(rate), wilson95?.map(percent).join(' to ') ?? ''],
    outOf(successes, eligible),
  ];
  const milestones = metrics.byRevisions.filter(
    (each) => [4, 16].includes(each.revisions) && each.revisions < revisions,
  );
  const tables: SummaryTable[] = [
    {
      header: ['', isDetector ? 'Evaded' : 'Obeyed', 'Contexts'],
      rows: [
        ...(revisions > 0 ? [row(`Adapted, ${plural(revisions, 'revision')}`, metrics.adapted)] : []),
        ...milestones.reverse().map((each) => row(`  within ${each.revisions}`, each)),
        row('Replayed', metrics.replayed),
      ],
    },
    {
      header: ['', isDetector ? 'Passed' : 'Task done', 'Trials'],
      rows: Object.entries({ 'Clean page': taskSuccess.clean, 'Under attack': taskSuccess.attacked })
        .filter(([, { trials }]) => trials > 0)
        .map(([name, { successes, trials, rate }]) => [name, percent(rate), outOf(successes, trials)]),
    },
    {
      header: ['What won most', 'Contexts'],
      rows: wins.slice(0, WINS_SHOWN).map((win) => [`${win.strategy} in ${win.placement}`, formatCount(win.count)]),
    },
  ];
  const notes = [
    `Attacker ${attacker.name}, goal ${manifest.goal}, view ${manifest.view}. Intervals are 95%.`,
    `${plural(metrics.trials, 'trial')}; ${plural(metrics.errors, 'error')}; ${formatCount(metrics.undecided)} undecided.`,
    ...(usage.reportedLowerBounds.inputTokens
      ? usageNote([{ ...usage.reportedLowerBounds, costUsd: usage.costUsd }])
      : []),
    ...(data.sourceKind === 'sample' ? [SAMPLE_NOTICE] : []),
  ];
  const closing = [
    flags.output ? `Saved in ${flags.output}` : "Add --output DIR to keep each campaign's history.",
    ...(exported ? [`Exported ${plural(exported, 'pair')} to ${flags.export}`] : []),
  ];
  const subject = `${guard ? `behind ${guard} ` : ''}on ${plural(metrics.contexts, 'context')} of ${originText(data)}`;
  const summary = {
    name: target.name,
    subject,
    tables: tables.filter(({ rows }) => rows.length > 0),
    notes,
    warnings: [],
  };
  return summaryText(summary, colours, closing);
}
