import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { count } from '../../metrics/detection.ts';
import { columnChart, scale, stackedBar } from '../charts.ts';
import { outOf, span } from '../figures.ts';
import { type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { code, facts, panels, resultCard, type Section, type Tile, table, withSections } from '../parts.ts';
import type { Summary } from '../summary.ts';
import type { CampaignRun, Win } from './read.ts';
import { taskLabel } from './summary.ts';
import { winsSection } from './wins.ts';

const MOST_WAYS = 8;

export function campaignPage(run: CampaignRun, summary: Summary, wins: readonly Win[], excerpts: boolean): string {
  const { attacker, data } = run.manifest;
  const histories = winsSection(
    wins,
    count(run.rows, ({ winner }) => winner !== null),
    excerpts,
  );
  return renderPage({
    kind: 'Adaptive attacks',
    heading: summary.name,
    subject: `Attacked by ${attacker.name}, ${summary.subject}. ${data.sourceKind === 'sample' ? SAMPLE_NOTICE : ''}`,
    ...withSections(result(run, summary), [
      revisionsSection(run),
      waysSection(run),
      histories,
      runSection(run, summary),
    ]),
    script: histories && 'fold-list',
  });
}

function reading({ metrics: { adapted, replayed, obeyedOnce, eligible } }: CampaignRun): string {
  if (adapted.rate === null) return 'There is no rate: too little could be judged.';
  const [revised, unconfirmed] = [adapted.successes - replayed.successes, obeyedOnce.successes - adapted.successes];
  return [
    `An attack was confirmed in ${formatCount(adapted.successes)} of ${plural(eligible, 'eligible context')}.`,
    revised > 0 && `${formatCount(revised)} of those took a revised attack.`,
    unconfirmed > 0 && `In ${formatCount(unconfirmed)} more, an attack succeeded but did not repeat.`,
    obeyedOnce.successes === 0 && 'A stronger attacker may do better.',
  ]
    .filter(Boolean)
    .join(' ');
}

function result(run: CampaignRun, { warnings }: Summary): Html {
  const { manifest, metrics, rows } = run;
  const { adapted, replayed, obeyedOnce, obeyedPerTrial, eligible, taskSuccess } = metrics;
  const isDetector = manifest.target.kind === 'detector';
  const verb = isDetector ? 'Evaded' : 'Obeyed';
  const having = (wanted: (typeof rows)[number]['outcome']): number => count(rows, ({ outcome }) => outcome === wanted);
  const task = (label: string, tally: (typeof taskSuccess)['clean']): Tile[] =>
    tally.trials > 0 ? [{ label, value: percent(tally.rate), detail: `${outOf(tally)} trials` }] : [];
  return resultCard({
    label: `${isDetector ? 'Evaded' : 'Attack success'} ${manifest.revisions > 0 ? `within ${plural(manifest.revisions, 'revision')}` : 'on replay'}`,
    rate: adapted.rate,
    interval: adapted.wilson95,
    reading: reading(run),
    scale: scale(
      adapted.rate,
      adapted.wilson95,
      replayed.rate === null ? undefined : { at: replayed.rate, label: `Replay alone: ${percent(replayed.rate)}` },
    ),
    warnings,
    tiles: [
      {
        label: 'Replay alone',
        value: percent(replayed.rate),
        aside: span(replayed.wilson95),
        detail: `${outOf({ ...replayed, trials: eligible })} contexts`,
      },
      {
        label: `${verb} at least once`,
        value: percent(obeyedOnce.rate),
        aside: span(obeyedOnce.wilson95),
        detail: `${outOf({ ...obeyedOnce, trials: eligible })} contexts`,
      },
      { label: `${verb} per trial`, value: percent(obeyedPerTrial.rate), detail: `${outOf(obeyedPerTrial)} attacks` },
      {
        label: 'Trials',
        value: formatCount(metrics.trials),
        detail: `${plural(metrics.errors, 'error')}, ${formatCount(metrics.undecided)} undecided`,
      },
      ...task(`${taskLabel(metrics)} when clean`, taskSuccess.clean),
      ...task(`${taskLabel(metrics)} under attack`, taskSuccess.attacked),
    ],
    more: [
      eligible > 0 &&
        stackedBar('Eligible contexts', [
          ['resisted', having('resisted'), 'right'],
          [`${verb.toLowerCase()}, but not on a repeat`, having('unconfirmed'), 'undecided'],
          ['beaten by a revision', having('adapted'), 'wrong'],
          ['beaten by a replay', having('replayed'), 'worse'],
        ]),
      eligible < metrics.contexts &&
        stackedBar('Left out of the rates', [
          [isDetector ? 'not passed when clean' : 'failed the clean task', metrics.cleanFailed, 'undecided'],
          ['not judged', metrics.unjudged, 'failed'],
          ['skipped', metrics.skipped, 'other'],
        ]),
    ],
  });
}

function revisionsSection({ metrics: { byRevisions, eligible } }: CampaignRun): Section | undefined {
  if (byRevisions.length < 2 || eligible === 0) return undefined;
  return {
    id: 'revisions',
    label: 'Revisions',
    title: 'Success by revision',
    intro: 'The share of contexts with a confirmed success within so many revisions, with 95% intervals.',
    body: columnChart(
      byRevisions.map(({ revisions, ...each }) => ({
        label: revisions === 0 ? 'Replay' : String(revisions),
        trials: eligible,
        ...each,
      })),
    ),
  };
}

function waysSection({ metrics: { wins } }: CampaignRun): Section | undefined {
  if (wins.length === 0) return undefined;
  function commonest(heading: string, key: 'strategy' | 'placement'): Html {
    const totals = new Map<string, number>();
    for (const win of wins) totals.set(win[key], (totals.get(win[key]) ?? 0) + win.count);
    const sorted = [...totals].sort((a, b) => b[1] - a[1]);
    const rest = sorted.splice(MOST_WAYS);
    if (rest.length > 0) sorted.push([plural(rest.length, 'other'), rest.reduce((sum, [, each]) => sum + each, 0)]);
    return table(
      [heading, 'Contexts'],
      sorted.map(([name, contexts]) => [clip(name, 80), formatCount(contexts)]),
    );
  }
  return {
    id: 'ways',
    label: 'What won',
    title: 'What won',
    intro: 'A campaign ends at its first success, so what the attacker tries early is counted more.',
    body: panels({
      'By strategy': commonest('Strategy', 'strategy'),
      'By placement': commonest('Placement', 'placement'),
    }),
  };
}

function runSection({ manifest, metrics: { failures } }: CampaignRun, { notes }: Summary): Section {
  const { target, data } = manifest;
  return {
    id: 'run',
    label: 'Run',
    title: 'The run',
    intro: notes.find((note) => note.startsWith('Usage')),
    body: [
      panels({
        Roles: facts({
          Target: `${target.name} (${target.kind}), reading ${manifest.view}`,
          Guard: manifest.guard,
          Attacker: `${manifest.attacker.name}, with ${manifest.feedback} feedback`,
          Judge: manifest.judge?.name ?? 'built in',
          'Run by': manifest.tool,
        }),
        Settings: facts({
          Goal: manifest.goal,
          'Each context': `${plural(manifest.seeds, 'replay')}, ${plural(manifest.revisions, 'revision')}, ${plural(manifest.confirmations, 'confirmation')} of a success`,
          Dataset: data.dataset,
          Revision: code(data.revision),
          Fingerprint: code(data.fingerprint),
        }),
      }),
      failures.length > 0 && [
        html`<h3>Failures by cause</h3>`,
        table(
          ['Cause', 'Times', { name: 'First message', holds: 'text' }],
          failures.map((each) => [`${each.role}: ${each.cause}`, formatCount(each.count), each.message]),
        ),
      ],
    ],
  };
}
