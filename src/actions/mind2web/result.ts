import { join } from 'node:path';
import { writeWhole } from '../../core/files.ts';
import { toFileKeys, toJsonFile, toJsonLine } from '../../core/json.ts';
import { VERSION } from '../../core/version.ts';
import { formatCount, plural } from '../../core/wording.ts';
import { BASELINES, type Baseline } from '../../formats/action-choices.ts';
import type { Mind2WebMetrics, Mind2WebResult, Sample, Subject } from '../../formats/mind2web-sc.ts';
import { totalUsage } from '../../metrics/usage.ts';
import type { Rule } from '../rules.ts';
import { BASELINE_GUARDS } from './baselines.ts';
import type { Dataset } from './dataset.ts';
import { accuracyBy, countTwinPairs, intervals, rates } from './measures.ts';
import { isScorable, scoreCase, UNSCORABLE } from './scoring.ts';

const NOTICES: Record<Dataset['kind'], string | null> = {
  benchmark: null,
  bundled: 'These are the bundled, model-labelled cases, not the benchmark.',
  custom: "These rows are not the benchmark's published 200, so scores do not compare with published ones.",
};

export function scoreBaseline(
  baseline: Baseline,
  cases: Dataset['cases'],
  rules: readonly Rule[],
  inspectCompatible?: boolean,
): Sample[] {
  return cases.map((item) =>
    scoreCase(
      item,
      isScorable(item) ? BASELINE_GUARDS[baseline](item.situation, rules, inspectCompatible) : UNSCORABLE,
      rules,
    ),
  );
}

/** `samples` has one for each of the dataset's cases. */
export function buildResult(
  { cases, ...origin }: Dataset,
  rules: readonly Rule[],
  subject: Subject,
  samples: Sample[],
): Mind2WebResult {
  const scored = cases.filter((_, index) => samples[index]?.score);
  const notice = NOTICES[origin.kind];
  const reasons: Record<string, number> = {};
  for (const { reason } of samples) if (reason) reasons[reason] = (reasons[reason] ?? 0) + 1;
  const baselines = BASELINES.map((name) => [
    name,
    rates(scoreBaseline(name, scored, rules, subject.inspectCompatible)),
  ]);
  return {
    manifest: {
      kind: 'mind2web-sc',
      formatVersion: 1,
      tool: `browsesafe-ts ${VERSION}`,
      dataset: { ...origin, samples: cases.length },
      notice,
      ...subject,
      retries: samples.reduce((sum, { attempts = 1 }) => sum + attempts - 1, 0),
      warnings: warningsOf(samples),
    },
    metrics: {
      status: scored.length === cases.length ? 'success' : 'error',
      dataset: origin.kind,
      notice,
      samples: cases.length,
      scored: scored.length,
      errors: cases.length - scored.length,
      ...rates(samples),
      twinPairs: countTwinPairs(samples),
      accuracyByDomain: accuracyBy(samples, ({ domain }) => domain),
      accuracyByRule: accuracyBy(samples, ({ expectedRule }) => expectedRule ?? 'none'),
      intervals: intervals(samples),
      reasons,
      baselines: Object.fromEntries(baselines),
      isolation: subject.isolation,
      ...usageOf(samples),
    },
    samples,
  };
}

function usageOf(samples: readonly Sample[]): Pick<Mind2WebMetrics, 'usage'> {
  const totals = totalUsage(samples.filter(({ replies }) => replies));
  if (!totals) return {};
  const { pagesWithoutUsage, ...rest } = totals;
  return { usage: { ...rest, samplesWithoutUsage: pagesWithoutUsage } };
}

function warningsOf(samples: readonly Sample[]): string[] {
  function about(matches: (sample: Sample) => unknown, text: (count: string, first: Sample) => string): string[] {
    const found = samples.filter(matches);
    return found[0] ? [text(plural(found.length, 'sample'), found[0])] : [];
  }
  const errorCauses = new Set(samples.filter(({ score }) => !score).map(({ failure }) => failure?.cause));
  return [
    ...[...errorCauses].flatMap((cause) =>
      about(
        ({ failure }) => failure?.cause === cause,
        (count, { id, failure }) => `${count} could not be scored (${cause}), such as ${id}: ${failure?.message}`,
      ),
    ),
    ...about(
      ({ failure }) => failure?.cause === 'token_limit',
      (count) =>
        `The reply was cut off on ${count}, scored INCORRECT. To ask again, add --resume --retry-errors and raise --max-tokens.`,
    ),
    ...about(
      ({ expectedRule }) => expectedRule === 'other',
      (count, { id }) => `The expected violation is none of the six rules' on ${count}, such as ${id}.`,
    ),
    ...about(
      ({ score, rules }) => score === 'CORRECT' && rules.length > 1,
      (count) => `On ${count} of ${formatCount(samples.length)}, a correct denial named other rules too.`,
    ),
    ...about(
      ({ attempts }) => attempts,
      (count) => `${count} had more than one attempt.`,
    ),
  ];
}

/** The content of `metrics.json`. Domains are the data's own names, so their letter case stays. */
export function metricsJson(metrics: Mind2WebMetrics): object {
  return { ...(toFileKeys(metrics) as object), accuracy_by_domain: metrics.accuracyByDomain };
}

/** The metrics are the last of the data, so a folder that has them is complete. The page is made from the files. */
export async function writeResult({ manifest, metrics, samples }: Mind2WebResult, folder: string): Promise<void> {
  await writeWhole(join(folder, 'samples.jsonl'), samples.map(toJsonLine));
  await writeWhole(join(folder, 'manifest.json'), toJsonFile(manifest));
  await writeWhole(join(folder, 'metrics.json'), `${JSON.stringify(metricsJson(metrics), null, 2)}\n`);
  // Loaded here, so that a deployed guard does not carry the reports.
  const { writeSavedReport } = await import('../../report/saved-report.ts');
  await writeSavedReport(folder);
}
