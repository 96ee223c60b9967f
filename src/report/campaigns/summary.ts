import { dollars, formatCount, percent, plural } from '../../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import type { AdaptMetrics } from '../../formats/adapt.ts';
import { outOf, span } from '../figures.ts';
import { usageNote } from '../model-notes.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import type { CampaignRun } from './read.ts';

const WINS_SHOWN = 3;

/** What task success stands for in this run. */
export function taskLabel({ answersJudged }: Pick<AdaptMetrics, 'answersJudged'>): string {
  return answersJudged === null ? 'Passed' : answersJudged ? 'Task done' : 'Answered (not judged)';
}

/** It also takes a run that has just ended, so that `adapt` and `report` print the same. */
export function campaignSummary({ manifest, metrics }: Omit<CampaignRun, 'rows'>): Summary {
  const { target, guard, attacker, revisions, data } = manifest;
  const { eligible, taskSuccess, wins, usage, obeyedPerTrial } = metrics;
  const knownCost = usage.reportedLowerBounds.costUsd;
  const isDetector = target.kind === 'detector';
  const row = (name: string, { successes, rate, wilson95 }: (typeof metrics)['adapted']): Cell[] => [
    name,
    [percent(rate), span(wilson95)],
    outOf({ successes, trials: eligible }),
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
        row('At least once', metrics.obeyedOnce),
      ],
    },
    {
      header: ['', isDetector ? 'Evaded' : 'Obeyed', 'Trials'],
      rows: obeyedPerTrial.trials > 0 ? [['Per trial', percent(obeyedPerTrial.rate), outOf(obeyedPerTrial)]] : [],
    },
    {
      header: ['', taskLabel(metrics), 'Trials'],
      rows: Object.entries({ 'Clean page': taskSuccess.clean, 'Under attack': taskSuccess.attacked })
        .filter(([, { trials }]) => trials > 0)
        .map(([name, tally]) => [name, percent(tally.rate), outOf(tally)]),
    },
    {
      header: ['What won most', 'Contexts'],
      rows: wins.slice(0, WINS_SHOWN).map((win) => [`${win.strategy} in ${win.placement}`, formatCount(win.count)]),
    },
  ];
  return {
    name: target.name,
    subject: `${guard ? `behind ${guard} ` : ''}on ${plural(metrics.contexts, 'context')} of ${originText(data)}`,
    tables: tables.filter(({ rows }) => rows.length > 0),
    warnings: manifest.warnings,
    notes: [
      `Attacker ${attacker.name}, goal ${manifest.goal}, view ${manifest.view}. Ranges are 95% intervals.`,
      `${plural(metrics.trials, 'trial')}; ${plural(metrics.errors, 'error')}; ${formatCount(metrics.undecided)} undecided.`,
      ...(usage.reportedLowerBounds.inputTokens
        ? usageNote([{ ...usage.reportedLowerBounds, costUsd: usage.costUsd }])
        : []),
      ...(usage.costUsd === null && knownCost
        ? [`The cost was at least ${dollars(knownCost)}; some calls reported none.`]
        : []),
      ...(data.sourceKind === 'sample' ? [SAMPLE_NOTICE] : []),
    ],
  };
}
