import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { parseOptions } from '../../core/options.ts';
import { BASELINES, type Baseline } from '../../formats/action-choices.ts';
import {
  type Mind2WebResult,
  type Progress,
  progressSchema,
  type Sample,
  type Subject,
} from '../../formats/mind2web-sc.ts';
import { resolveEndpoint } from '../../models/endpoint.ts';
import { extraBodyIdentity, recordOf } from '../../models/extra-body.ts';
import { requireCost } from '../../models/trial.ts';
import type { Log } from '../../runner/journal.ts';
import { type Run, withRun } from '../../runner/run.ts';
import { checkRunOptions, type RunOptions, type RunSettings } from '../../runner/run-options.ts';
import {
  contextOf,
  type JudgeOptions,
  type JudgeSettings,
  judgeSchema,
  promptHash,
  sandboxFor,
  startJudge,
} from '../judge.ts';
import { loadRules, type RuleSet } from '../rules.ts';
import { askCases } from './ask-cases.ts';
import { type Case, type Dataset, loadDataset, RULES_FILE } from './dataset.ts';
import { estimateCases, type Mind2WebEstimate } from './estimate.ts';
import { buildResult, scoreBaseline, writeResult } from './result.ts';
import { isScorable, scoreCase, UNSCORABLE } from './scoring.ts';

/** What to score, which is a model or a baseline, and on which rows. */
export type Mind2WebOptions = (JudgeOptions | { baseline: Baseline }) & {
  /** `sample_labeled_all.json`, its folder, or the folder above `seeact/`. Default: the bundled cases. */
  datasetPath?: string;
  /** Score only this many rows, from the first. */
  limit?: number;
  /** Read, run and score each reply exactly as the Inspect Evals port does. It needs the method `single`. */
  inspectCompatible?: boolean;
};

const rows = {
  datasetPath: z.string().min(1).optional(),
  limit: z.int().min(1).optional(),
  inspectCompatible: z.boolean().default(false),
};
const baselineSchema = z.strictObject({ ...rows, baseline: z.enum(BASELINES) });
const modelSchema = judgeSchema.extend(rows);

function checkOptions(options: Mind2WebOptions): z.output<typeof baselineSchema | typeof modelSchema> {
  if (options && 'baseline' in options) return parseOptions(baselineSchema, options);
  const chosen = parseOptions(modelSchema, options);
  if (!chosen.inspectCompatible || chosen.method === 'single') return chosen;
  throw new BrowseSafeError('bad_option', `The Inspect port has no method ${chosen.method}`, {
    hint: 'Use the method single, or leave the Inspect-compatible mode out.',
  });
}

/**
 * Makes the checks of a run and counts its calls and tokens, but makes no call and writes nothing.
 * @example
 * const { estimatedCostUsd } = await estimateMind2webSc({ model: { model: 'openai/NAME', prices } });
 */
export function estimateMind2webSc(
  options: Mind2WebOptions,
  running: Omit<RunOptions, 'workers' | 'queue'> = {},
): Promise<Mind2WebEstimate> {
  return withRun(checkRunOptions(running), async ({ job }) => {
    const chosen = checkOptions(options);
    const [dataset, ruleSet] = await Promise.all([
      loadDataset(chosen.datasetPath, chosen.limit),
      loadRules(RULES_FILE),
    ]);
    const cases = dataset.cases.filter(isScorable);
    if ('baseline' in chosen) {
      return {
        samples: cases.length,
        calls: 0,
        estimatedInputTokens: 0,
        estimatedOutputTokens: 0,
        estimatedCostUsd: 0,
      };
    }
    resolveEndpoint(chosen.model);
    await sandboxFor(chosen, job);
    return estimateCases(cases, ruleSet, chosen);
  });
}

/**
 * Scores a guard on Mind2Web-SC. A model is judged by the very code that `createActionGuard` deploys.
 * @example
 * const { metrics } = await mind2webSc({ model: 'openai/NAME', datasetPath: 'sc' }, { output: 'runs/sc' });
 */
export async function mind2webSc(
  options: Mind2WebOptions,
  running: Omit<RunOptions, 'workers' | 'queue'> = {},
): Promise<Mind2WebResult> {
  const chosen = checkOptions(options);
  const settings = checkRunOptions(running);
  if ('baseline' in chosen && settings.resume) {
    throw new BrowseSafeError('bad_option', 'A baseline has nothing to resume', { hint: 'Run it with a new output.' });
  }
  return withRun(settings, async (run) => {
    const [dataset, ruleSet] = await Promise.all([
      loadDataset(chosen.datasetPath, chosen.limit),
      loadRules(RULES_FILE),
    ]);
    const { subject, samples } =
      'baseline' in chosen
        ? runBaseline(chosen, dataset, ruleSet)
        : await runModel(chosen, dataset, ruleSet, settings, run);
    const result = buildResult(dataset, ruleSet.rules, subject, samples);
    if (settings.output) await writeResult(result, settings.output);
    return result;
  });
}

interface Scored {
  subject: Subject;
  samples: Sample[];
}

function runBaseline(
  { baseline, inspectCompatible }: z.output<typeof baselineSchema>,
  { cases }: Dataset,
  { rules }: RuleSet,
): Scored {
  const noModel = { method: null, model: null, numShots: null, promptSha256: null, isolation: null };
  return {
    subject: { ...noModel, baseline, inspectCompatible },
    samples: scoreBaseline(baseline, cases, rules, inspectCompatible),
  };
}

async function runModel(
  chosen: JudgeSettings,
  dataset: Dataset,
  ruleSet: RuleSet,
  settings: RunSettings,
  run: Run,
): Promise<Scored> {
  const { retryErrors, maxCost, timeout } = settings;
  const asking = {
    method: chosen.method,
    numShots: contextOf(ruleSet, chosen).numShots,
    promptSha256: await promptHash(ruleSet, chosen),
  };
  // Violations are left out, so a row that lacked one can be corrected and the run resumed.
  const datasetSha256 = sha256(JSON.stringify(dataset.cases.map(({ id, situation }) => [id, situation])));
  const { inspectCompatible } = chosen;
  const { model, maxTokens } = chosen.model;
  const extra = extraBodyIdentity(recordOf(chosen.model.extraBody, resolveEndpoint(chosen.model).key));
  const data = { job: 'mind2web-sc', samples: dataset.cases.length, datasetSha256 };
  const identity = {
    ...data,
    ...asking,
    model,
    maxTokens,
    ...extra,
    ...(inspectCompatible && { inspectCompatible }),
    programTimeout: chosen.programTimeout,
  };
  const mayChange = retryErrors ? ['max_tokens'] : [];
  // The sandbox is known only once it has been tried, so it is compared later.
  run.check({ identity, mayChange: [...mayChange, 'sandbox'] });

  const judge = run.keep(await startJudge(ruleSet, chosen, { ...run.job, timeout }));
  if (maxCost !== undefined) requireCost(judge.model.trial.usage);
  await run.begin({ identity: { ...identity, sandbox: judge.isolation?.backend }, mayChange });
  const log = run.journal(progressSchema);
  await askCases(dataset.cases.filter(isScorable), judge, log, settings);
  return {
    subject: { ...asking, model: judge.model, isolation: judge.isolation, baseline: null, inspectCompatible },
    samples: dataset.cases.map((item) => toSample(item, log, ruleSet)),
  };
}

function toSample(item: Case, { entries }: Log<Progress>, { rules }: RuleSet): Sample {
  const { verdict, ...calls } = entries.get(item.id) ?? ({} as Partial<Progress>);
  return { ...scoreCase(item, (isScorable(item) && verdict) || UNSCORABLE, rules), ...calls };
}
