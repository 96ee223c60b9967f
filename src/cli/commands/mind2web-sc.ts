import { type Command, Option } from 'commander';
import type { JudgeOptions } from '../../actions/judge.ts';
import type { Mind2WebOptions } from '../../actions/mind2web/run.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { toFileKeys } from '../../core/json.ts';
import { formatCount, plural } from '../../core/wording.ts';
import { BASELINES, type Baseline, METHODS, SANDBOXES } from '../../formats/action-choices.ts';
import type { Mind2WebResult } from '../../formats/mind2web-sc.ts';
import { note, printResult } from '../display/terminal.ts';
import {
  addJournalFlags,
  countFlag,
  type GlobalFlags,
  nonEmpty,
  numberFlag,
  type RunFlags,
  runOptions,
  secondsFlag,
} from '../flags/common.ts';
import { addModelFlags, chooseModel, type ModelFlags } from '../flags/model.ts';
import { runJob } from '../jobs/job.ts';
import { runResumable } from '../jobs/resumable.ts';

interface Flags extends GlobalFlags, ModelFlags, RunFlags, Omit<JudgeOptions, 'model'> {
  datasetPath?: string;
  limit?: number;
  baseline?: Baseline;
  inspectCompatible?: boolean;
}

const EXAMPLES = `
Examples:
  browsesafe mind2web-sc --baseline
  browsesafe mind2web-sc --model openai/NAME --output runs/sc \\
    --dataset-path sample_labeled_all.json
  browsesafe mind2web-sc --model NAME --endpoint http://127.0.0.1:8080/v1 \\
    --method guardagent --limit 10`;

export function define(command: Command): void {
  command
    .description(
      "Score a model on Mind2Web-SC. It names the rule that governs a user's task and writes a Python program, which runs in a sandbox and grants or denies the action.",
    )
    .optionsGroup('Data:')
    .option(
      '--dataset-path <path>',
      'sample_labeled_all.json or its folder (default: bundled cases, which are not the benchmark)',
      nonEmpty,
    )
    .option('--limit <n>', 'score only the first rows', countFlag(1_000_000));
  const shots = numberFlag('a whole number, or 0 for none', (value) => Number.isSafeInteger(value) && value >= 0);
  addModelFlags(command)
    .optionsGroup('Guard:')
    .addOption(
      new Option('--method <name>', 'one call; plan, write and repair; or pick rules and run no code')
        .choices(METHODS)
        .default('single'),
    )
    .option('--num-shots <n>', 'worked examples in each prompt, up to 8 (default: 3)', shots)
    .addOption(new Option('--sandbox <name>', 'where programs run').choices(SANDBOXES).default('auto'))
    .option('--program-timeout <seconds>', 'the time limit of a program (default: 30)', secondsFlag)
    .option('--inspect-compatible', 'read, run and score each reply exactly as the Inspect Evals port does')
    .addOption(
      new Option('--baseline [name]', 'score a guard that needs no model; every result shows all four')
        .choices(BASELINES)
        .preset('keywords'),
    );
  addJournalFlags(command, { name: 'dir', description: 'a new folder for the journal and the report' }, 'samples')
    .option('--dry-run', 'count the calls and estimate the tokens, with no call')
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
}

function chooseOptions(flags: Flags): Mind2WebOptions {
  const { datasetPath, limit, inspectCompatible, baseline, method, numShots, sandbox, programTimeout } = flags;
  const rows = { datasetPath, limit, inspectCompatible };
  const model = chooseModel(flags);
  if (model && !baseline) return { ...rows, model, method, numShots, sandbox, programTimeout };
  if (baseline && !model) return { ...rows, baseline };
  throw new BrowseSafeError('bad_option', model ? '--baseline scores no model' : 'There is nothing to score', {
    hint: model
      ? "Leave it out: a model's result shows every baseline beside it."
      : 'Give --model NAME, or --baseline to score a guard that needs no model.',
  });
}

async function run(flags: Flags): Promise<void> {
  const options = chooseOptions(flags);
  const { estimateMind2webSc, mind2webSc } = await import('../../actions/mind2web/run.ts');
  if (flags.dryRun) {
    const estimate = await runJob((job) => estimateMind2webSc(options, { ...runOptions(flags), ...job }));
    const { estimateTable } = await import('../display/mind2web-table.ts');
    return printResult(
      toFileKeys({ dryRun: true, ...estimate }),
      (colours) => estimateTable(estimate, colours),
      flags.json,
    );
  }
  const score = (job: JobOptions): Promise<Mind2WebResult> => mind2webSc(options, { ...runOptions(flags), ...job });
  async function finish(result: Mind2WebResult): Promise<void> {
    await show(result, flags);
    // Thrown before the job ends, so that its replies are kept even without --output.
    if (result.metrics.status === 'error') throw unscored(result);
  }
  await (flags.baseline ? score({}).then(finish) : runResumable(flags, score, finish));
}

async function show(result: Mind2WebResult, { output, json }: Flags): Promise<void> {
  const { metricsJson } = await import('../../actions/mind2web/result.ts');
  const { mind2webTable } = await import('../display/mind2web-table.ts');
  await printResult(metricsJson(result.metrics), (colours) => mind2webTable(result, output, colours), json);
  const { notice, warnings } = result.manifest;
  for (const warning of [...(notice ? [notice] : []), ...warnings]) note('warning', warning);
}

function unscored({ metrics: { errors, samples, reasons } }: Mind2WebResult): BrowseSafeError {
  return new BrowseSafeError(
    'no_decision',
    `The scores leave out ${formatCount(errors)} of ${plural(samples, 'sample')}`,
    {
      hint:
        reasons.missing_violation === errors
          ? 'Give each row that is labelled 1 its violation.'
          : 'They can be tried again, and no reply is paid for twice.',
    },
  );
}
