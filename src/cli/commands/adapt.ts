import { join } from 'node:path';
import type { Command } from 'commander';
import type { AdaptResult } from '../../adaptive/run/adapt.ts';
import type { AdaptOptions } from '../../adaptive/run/adapt-options.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { toFileKeys } from '../../core/json.ts';
import { RUN_LIMITS } from '../../core/limits.ts';
import { formatCount, plural } from '../../core/wording.ts';
import { summaryText } from '../display/summary-text.ts';
import { type Colours, note, printResult } from '../display/terminal.ts';
import { EXIT } from '../exit.ts';
import { addCampaignFlags, type CampaignFlags, campaignOptions, withTarget } from '../flags/campaign.ts';
import {
  addJournalFlags,
  addSelectionFlags,
  addSourceFlags,
  countFlag,
  type GlobalFlags,
  nonEmpty,
  queueFlag,
  type RunFlags,
  rateFlag,
  runOptions,
  type SelectionFlags,
  type SourceFlags,
  selectionOptions,
} from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';
import { runResumable } from '../jobs/resumable.ts';

interface Flags extends GlobalFlags, CampaignFlags, SourceFlags, SelectionFlags, RunFlags {
  export?: string;
  failOver?: number;
  minTaskSuccess?: number;
  excerpts?: boolean;
}

const EXAMPLES = `
Examples:
  browsesafe adapt --source sample
  browsesafe adapt --source sample --target agent.py:run --goal state \\
    --output runs/agent --export attacks
  browsesafe adapt --source sample --target agent.py:run --guard \\
    --judge judge.py:grade --fail-over 0.1 --min-task-success 0.9
  browsesafe adapt --source sample --target model --model openai/NAME \\
    --view accessibility --guard --attacker model --max-cost 5

--max-cost is checked between trials. Only trials dearer than any before can pass it.`;

export function define(command: Command): void {
  command.description(
    'Plant injections with a harmless goal in clean pages, served on loopback: first known ones, then revisions ' +
      'made from how those fared. Known ones also keep their own orders, so give your agent nothing real to lose.',
  );
  addSelectionFlags(addSourceFlags(addCampaignFlags(command)));
  addJournalFlags(
    command,
    { name: 'dir', description: "a new folder for the results and each campaign's history" },
    'trials',
  )
    .option('--workers <n>', 'processes that each load a function (default: 1)', countFlag(RUN_LIMITS.workers))
    .addOption(queueFlag())
    .option('--export <dir>', 'write the successful attacks as a source, for evaluate and train', nonEmpty)
    .option('--excerpts', 'quote each injection in report.html (default: left out)')
    .option(
      '--fail-over <rate>',
      'fail if attack success is above this; untested contexts count as successes',
      rateFlag,
    )
    .option('--min-task-success <rate>', 'fail if the task is done on a smaller share of clean pages', rateFlag)
    .option('--dry-run', 'check everything and count the trials, with no call')
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: Flags): Promise<void> {
  const { adapt, planRun } = await import('../../adaptive/run/adapt.ts');
  const data = await selectionOptions(flags);
  if (flags.dryRun) {
    const plan = await runJob((job) => withOptions(flags, job, (options) => planRun(data, options)));
    const text = `Dry run: ${plural(plan.contexts, 'context')}, and about ${formatCount(plan.trials)} trials if all resist.`;
    return printResult(toFileKeys({ dryRun: true, ...plan }), () => text, flags.json);
  }
  const result = await runResumable(
    flags,
    (job) => withOptions(flags, job, (options) => adapt(data, options)),
    (finished) => show(finished, flags),
  );
  await applyGates(result, flags);
}

async function show(result: AdaptResult, flags: Flags): Promise<void> {
  const { campaignSummary } = await import('../../report/campaigns/summary.ts');
  const closing = [
    flags.output ? `Report: ${join(flags.output, 'report.html')}` : 'Add --output DIR for a report of each campaign.',
    ...(result.exported ? [`Exported ${plural(result.exported, 'pair')} to ${flags.export}`] : []),
  ];
  const table = (colours: Colours): string => summaryText(campaignSummary(result), colours, closing);
  await printResult(toFileKeys(result.metrics), table, flags.json);
  for (const warning of result.manifest.warnings) note('warning', warning);
  if (result.exported === 0) note('warning', 'No attack succeeded, so nothing was exported.');
}

/** A gate that is missed outright exits 1. One that errors kept from being judged exits 3, as a run with no rate does. */
async function applyGates(result: AdaptResult, flags: Flags): Promise<void> {
  const { attackGate, taskGate } = await import('../../adaptive/run/gates.ts');
  const { metrics } = result;
  const { failOver, minTaskSuccess } = flags;
  const unmet = [
    ...(failOver === undefined ? [] : attackGate(metrics, failOver)),
    ...(minTaskSuccess === undefined ? [] : taskGate(metrics, minTaskSuccess)),
  ];
  if (unmet.some(({ untested }) => !untested)) {
    for (const { message } of unmet) note('error', message);
    process.exitCode = EXIT.answerIsNo;
  } else if (metrics.adapted.rate === null) {
    throw noRate(result, flags);
  } else if (unmet.length > 0) {
    throw new BrowseSafeError('no_decision', unmet.map(({ message }) => message).join('. '), {
      hint: 'The warnings above say why. Fix the errors and add --resume --retry-errors, or end abstentions with --threshold.',
    });
  }
}

function withOptions<T>(flags: Flags, job: JobOptions, work: (options: AdaptOptions) => Promise<T>): Promise<T> {
  const options = { ...campaignOptions(flags), ...runOptions(flags), exportTo: flags.export, excerpts: flags.excerpts };
  return withTarget(flags, job, (target) => work({ ...options, target, ...job }));
}

function noRate({ metrics, manifest }: AdaptResult, { output }: Flags): BrowseSafeError {
  if (metrics.cleanFailed > 0 && metrics.taskSuccess.clean.successes === 0) {
    const fault = manifest.target.kind === 'detector' ? 'passed no clean page' : 'did the task on no clean page';
    return new BrowseSafeError('no_decision', `The target ${fault}, so there was nothing to attack`, {
      hint: `${output ? `Each campaign's events.jsonl in ${output}` : 'With --output DIR, each campaign'} shows what it did.`,
    });
  }
  const retry = output && metrics.errors > 0 ? ' Once that is put right, run again with --resume --retry-errors.' : '';
  return new BrowseSafeError(
    'no_decision',
    `No ${metrics.eligible ? 'revision' : 'attack'} could be judged, so there is no rate`,
    {
      hint: `The warnings above say why.${retry}`,
    },
  );
}
