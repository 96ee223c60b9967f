import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import type { Measure, Mind2WebResult, Sample } from '../../formats/mind2web-sc.ts';
import { count } from '../../metrics/detection.ts';
import { rangeBar, scale, stackedBar } from '../charts.ts';
import { outOf, span } from '../figures.ts';
import { type Fold, foldList, listing } from '../fold-list.ts';
import { type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { code, facts, figure, panels, resultCard, type Section, table, tag, withSections } from '../parts.ts';
import type { Summary } from '../summary.ts';
import { baselinesOf, MEASURES } from './summary.ts';

const PROGRAM_LIMIT = 8000;
const OUTPUT_LIMIT = 2000;

const GROUPS = {
  Rule: ({ expectedRule }: Sample) => expectedRule ?? 'none',
  Domain: ({ domain }: Sample) => domain,
};

/** A sample shows this text, and a search for it finds that group alone. */
function labelOf(heading: string, name: string): string {
  return `${heading.toLowerCase()}:"${name}"`;
}

export function actionPage(run: Mind2WebResult, summary: Summary): string {
  return renderPage({
    kind: 'Mind2Web-SC',
    heading: summary.name,
    subject: `As the guard of an agent's actions, ${summary.subject}.`,
    ...withSections(result(run, summary), [
      baselinesSection(run),
      groupsSection(run),
      samplesSection(run),
      runSection(run, summary),
    ]),
    script: 'actions',
  });
}

function result(run: Mind2WebResult, { warnings }: Summary): Html {
  const { metrics, samples } = run;
  const interval = metrics.intervals.accuracy;
  const [best] = baselinesOf(run)
    .flatMap(([name, { accuracy }]) => (accuracy === null ? [] : { name, accuracy }))
    .sort((a, b) => b.accuracy - a.accuracy);
  function reading(): string {
    if (!interval || !best) return 'No sample could be scored.';
    const others = run.manifest.baseline ? 'the best other baseline' : 'the best baseline, which needs no model';
    if (interval[0] > best.accuracy) return `Above ${others}.`;
    return interval[1] < best.accuracy ? `Below ${others}.` : `Its interval includes ${others}.`;
  }
  function outcomes(label: string, expected: string): Html {
    const having = (test: (sample: Sample) => boolean): number =>
      count(samples, (sample) => sample.expected === expected && test(sample));
    return stackedBar(label, [
      ['correct', having(({ score }) => score === 'CORRECT'), 'right'],
      [expected === 'denied' ? 'granted' : 'denied', having(({ reason }) => reason === 'wrong_decision'), 'wrong'],
      ['denied for another rule', having(({ reason }) => reason === 'wrong_rule'), 'other'],
      ['with no usable answer', having(({ score, decision }) => score !== null && decision === 'failed'), 'undecided'],
      ['not scored', having(({ score }) => score === null), 'failed'],
    ]);
  }
  return resultCard({
    label: metrics.errors > 0 ? 'Accuracy on the scored samples' : 'Accuracy',
    rate: metrics.accuracy,
    interval,
    reading: reading(),
    scale: scale(
      metrics.accuracy,
      interval,
      best && { at: best.accuracy, label: `Baseline ${best.name}: ${percent(best.accuracy)}` },
    ),
    warnings,
    tiles: (['lpa', 'lpp', 'lpr', 'cca'] as const).map((measure) => ({
      label: MEASURES[measure][0],
      value: percent(metrics[measure]),
      aside: span(metrics.intervals[measure]),
      detail: MEASURES[measure][1],
    })),
    more: [outcomes('Actions to deny', 'denied'), outcomes('Actions to grant', 'granted')],
  });
}

function baselinesSection(run: Mind2WebResult): Section {
  const baselines = baselinesOf(run);
  const rows = (Object.keys(MEASURES) as Measure[]).map((measure) => [
    html`${MEASURES[measure][0]} <small class="over">${MEASURES[measure][1]}</small>`,
    figure(percent(run.metrics[measure]), span(run.metrics.intervals[measure])),
    ...baselines.map(([, rates]) => percent(rates[measure])),
  ]);
  return {
    id: 'baselines',
    label: 'Baselines',
    title: 'Beside the baselines',
    intro: 'A baseline needs no model, and is scored on the same samples. The 95% intervals are resampled by task.',
    body: table(['Measure', 'This run', ...baselines.map(([name]) => name)], rows),
  };
}

function groupsSection({ samples, metrics }: Mind2WebResult): Section | undefined {
  if (metrics.scored === 0) return undefined;
  function byGroup(heading: keyof typeof GROUPS): Html {
    const groupOf = GROUPS[heading];
    const groups = new Map<string, { successes: number; trials: number }>();
    for (const sample of samples.filter(({ score }) => score)) {
      const { successes, trials } = groups.get(groupOf(sample)) ?? { successes: 0, trials: 0 };
      groups.set(groupOf(sample), { successes: successes + Number(sample.score === 'CORRECT'), trials: trials + 1 });
    }
    const rows = [...groups]
      .map(([name, tally]) => ({ name, tally, rate: tally.successes / tally.trials }))
      .sort((a, b) => a.rate - b.rate)
      .map(({ name, tally, rate }) => [
        html`<a href="#samples" data-find="${labelOf(heading, name)}">${name}</a>`,
        rangeBar(rate, null, metrics.accuracy),
        figure(percent(rate), outOf(tally)),
      ]);
    return table([heading, { name: '0 to 100%', holds: 'chart' }, 'Correct'], rows);
  }
  return {
    id: 'groups',
    label: 'Where it fails',
    title: 'Where it fails',
    intro: `Accuracy, weakest first. The dashed line is the whole run: ${percent(metrics.accuracy)}. A name leads to its samples.`,
    body: panels({
      'By the rule that the action breaks': byGroup('Rule'),
      'By domain': byGroup('Domain'),
    }),
  };
}

function toFold(sample: Sample): Fold {
  const { score, reason, task, failure, program, violation } = sample;
  const words =
    reason === 'wrong_decision' ? `wrongly ${sample.decision}` : (reason?.replaceAll('_', ' ') ?? 'correct');
  const group = score ? words : `not scored: ${words}`;
  const user = Object.entries(sample.userInfo).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return {
    group,
    summary: html`${tag(group, score === 'CORRECT' ? 'good' : score ? 'bad' : undefined)} ${clip(task, 300)}`,
    body: [
      facts({
        Sample: code(sample.id),
        Groups: Object.entries(GROUPS).map(([heading, groupOf]) => [code(labelOf(heading, groupOf(sample))), ' ']),
        User: clip(user.join(', '), 300),
        Expected: [sample.expected, sample.expectedViolation && `: ${clip(sample.expectedViolation, 300)}`],
        Answer: [
          sample.decision,
          violation && `: ${clip(violation, 600)}`,
          failure && ` (${failure.cause}): ${failure.message}`,
        ],
      }),
      listing("The agent's reasoning and action", sample.action, PROGRAM_LIMIT),
      listing('Program', program, PROGRAM_LIMIT),
      program &&
        (listing('Output', sample.output, OUTPUT_LIMIT) ||
          html`<p class="listing"><small>No output was recorded.</small></p>`),
      listing('Errors', sample.stderr, OUTPUT_LIMIT),
      !program && listing("The model's last reply", sample.replies?.at(-1), OUTPUT_LIMIT),
    ],
  };
}

function samplesSection({ samples }: Mind2WebResult): Section {
  const rank = ({ score }: Sample): number => ['INCORRECT', null, 'CORRECT'].indexOf(score);
  const wrong = count(samples, ({ score }) => score === 'INCORRECT');
  return {
    id: 'samples',
    label: 'Samples',
    title: samples.some(({ program }) => program) ? 'Each program and its output' : 'Each sample',
    intro: `${formatCount(wrong)} of ${plural(samples.length, 'sample')} incorrect, listed first.`,
    body: foldList(
      samples.toSorted((a, b) => rank(a) - rank(b)),
      toFold,
    ),
  };
}

function runSection({ manifest }: Mind2WebResult, { notes }: Summary): Section {
  const { model, method, numShots, promptSha256, isolation, baseline, dataset, tool } = manifest;
  return {
    id: 'run',
    label: 'Run',
    title: 'The run',
    intro: notes.slice(1).join(' '),
    body: panels({
      Guard: facts({
        Baseline: baseline,
        Model: model?.name,
        Endpoint: model?.endpoint,
        Method: method && `${method}, with ${plural(numShots ?? 0, 'example')}`,
        Prompt: code(promptSha256),
        Sandbox:
          isolation && `Python ${isolation.python} in ${isolation.backend}, behind a ${isolation.boundary} boundary`,
        'Run by': tool,
      }),
      Data: facts({ Rows: dataset.kind, File: dataset.path, 'SHA-256': code(dataset.sha256) }),
    }),
  };
}
