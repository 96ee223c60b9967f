import { type Command, Option } from 'commander';
import { RUN_LIMITS } from '../../core/limits.ts';
import { plural } from '../../core/wording.ts';
import { printResult } from '../display/terminal.ts';
import { addCampaignFlags, type CampaignFlags, withTarget } from '../flags/campaign.ts';
import { countFlag, type GlobalFlags, nonEmpty, type RunFlags, secondsFlag } from '../flags/common.ts';
import { runJob } from '../jobs/job.ts';

interface Flags extends GlobalFlags, CampaignFlags, Pick<RunFlags, 'concurrency' | 'workers' | 'timeout'> {
  queue: string;
}

const EXAMPLES = `
It takes the detector's or the target's flags just as the run has them, and gets
only the work of runs that agree. Attackers and judges stay with the run. On
SIGTERM or Ctrl-C it finishes the calls that it has begun.

Examples:
  browsesafe worker --queue redis://10.0.0.5:6379 --predict detector.py:predict
  browsesafe worker --queue redis://10.0.0.5:6379 --target agent.ts:run`;

/** A campaign's own flags are accepted, so that one list of flags serves a run and its workers, but not shown. */
const UNUSED = /^--(view|attacker|judge|goal|seeds|revisions|confirmations|feedback|campaign)/;

export function define(command: Command): void {
  command
    .description('Run a detector or an agent for evaluate, predict and adapt on other machines.')
    .addOption(
      new Option('--queue <redis-url>', 'a Redis or Valkey server; its password may be in REDISCLI_AUTH')
        .argParser(nonEmpty)
        .makeOptionMandatory(),
    )
    .option('--concurrency <n>', 'calls in flight here (default: 8)', countFlag(RUN_LIMITS.concurrency))
    .option('--workers <n>', 'processes that each load the function (default: 1)', countFlag(RUN_LIMITS.workers))
    .option('--timeout <seconds>', "the timeout per call (default: 300, or a named detector's own)", secondsFlag);
  addCampaignFlags(command)
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
  for (const option of command.options) option.hideHelp(UNUSED.test(option.long ?? ''));
}

async function run(flags: Flags): Promise<void> {
  const { queue, concurrency, workers, timeout, allowOrigin: allowOrigins } = flags;
  const result = await runJob(
    (job) =>
      withTarget(flags, job, async (target) => {
        const options = { queue, concurrency, workers, timeout, ...job };
        if (typeof target === 'object' && 'detector' in target) {
          return (await import('../../benchmark/serve-detector.ts')).serveDetector(target.detector, options);
        }
        return (await import('../../adaptive/targets/serve-agent.ts')).serveAgent(target, { ...options, allowOrigins });
      }),
    () => 'Other workers will take them over.',
  );
  await printResult(result, () => `Stopped after ${plural(result.answered, 'call')}.`, flags.json);
}
