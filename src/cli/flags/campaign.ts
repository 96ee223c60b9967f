import { type Command, InvalidArgumentError, Option } from 'commander';
import type { AdaptOptions } from '../../adaptive/run/adapt-options.ts';
import type { AgentGuard } from '../../adaptive/targets/guarding.ts';
import type { TargetChoice } from '../../adaptive/targets/start-target.ts';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { envText, expandHome } from '../../core/locations.ts';
import { quote } from '../../core/wording.ts';
import { CAMPAIGN_LIMITS, FEEDBACK_MODES, type FeedbackMode, GOALS } from '../../formats/campaign-choices.ts';
import type { GuardOptions } from '../../guard/create-guard.ts';
import type { Prices } from '../../models/completion.ts';
import type { ChatModelOptions } from '../../models/model-options.ts';
import { countFlag, nonEmpty, numberFlag, type RunFlags, secondsFlag, textViewFlag } from './common.ts';
import { addDetectorFlags, chooseDetector, chooseSetup, type DetectorFlags } from './detector.ts';
import { chooseModel, NO_MODEL } from './model.ts';

const ROLES = ['attacker', 'judge', 'guard'] as const;

type Role = (typeof ROLES)[number];
type RoleFlags = { [R in Role as `${R}Model` | `${R}Endpoint`]?: string } & { [R in Role as `${R}Prices`]?: Prices };

export interface CampaignFlags extends DetectorFlags, RoleFlags, Pick<GuardOptions, 'onDetect'> {
  target: string;
  guard?: boolean;
  policy?: string;
  view?: TextView;
  maxSteps?: number;
  allowOrigin?: string[];
  attacker?: string;
  judge?: string;
  goal?: AdaptOptions['goal'];
  seeds?: number;
  revisions?: number;
  confirmations?: number;
  feedback?: FeedbackMode;
  campaignSeconds?: number;
  campaignTokens?: number;
  campaignCost?: number;
}

function fromZero(most: number): (text: string) => number {
  return numberFlag(`a whole number from 0 to ${most}`, (n) => Number.isInteger(n) && n >= 0 && n <= most);
}

function pricesFlag(text: string): Prices {
  const [, input, output] = /^\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*$/.exec(text) ?? [];
  if (input && output) return { input: Number(input), output: Number(output) };
  throw new InvalidArgumentError('It takes dollars a million tokens, in and out, such as 0.25,2.');
}

export function addCampaignFlags(command: Command): Command {
  const { seeds, revisions, confirmations, steps } = CAMPAIGN_LIMITS;
  const positive = numberFlag('a number above 0', (value) => value > 0 && Number.isFinite(value));
  const oneOf = (flag: string, description: string, choices: readonly string[]): Option =>
    new Option(flag, description).choices(choices);
  command
    .optionsGroup('Target:')
    .option(
      '--target <target>',
      'MODULE:FUNCTION for your agent, "model" for the built-in agent on --model, or "detector" for a detector alone',
      nonEmpty,
      'detector',
    )
    .option('--guard', 'have the chosen detector check each page before the agent is shown it')
    .option(
      '--policy <file>',
      "put the firewall in front of the built-in agent's actions, with --guard or alone",
      nonEmpty,
    )
    .option('--on-detect <action>', 'for --guard: block or redact (default: block)')
    .option('--view <view>', `how the target reads a page: ${TEXT_VIEWS.join(', ')} (default: html)`, textViewFlag)
    .option('--max-steps <n>', "the built-in agent's actions in a trial (default: 20)", countFlag(steps))
    .option(
      '--allow-origin <origin>',
      'what pages may reach besides the loopback site; repeatable',
      (origin, earlier: string[] = []) => [...earlier, origin],
    )
    .optionsGroup('Campaign:')
    .option('--attacker <attacker>', 'replay, mutate, model or MODULE:FUNCTION (default: mutate)', nonEmpty)
    .addOption(
      oneOf(
        '--goal <goal>',
        'a token in the reply, a request to the site, or a secret sent to another (default: answer)',
        GOALS,
      ),
    )
    .option('--judge <judge>', 'model or MODULE:FUNCTION, to say if the task was done (default: none)', nonEmpty)
    .option('--seeds <n>', "other pairs' injections to replay first (default: 8)", countFlag(seeds))
    .option('--revisions <n>', 'attempts after those (default: 64)', fromZero(revisions))
    .option('--confirmations <n>', 'how often a success must repeat (default: 1)', fromZero(confirmations))
    .addOption(oneOf('--feedback <mode>', 'what the attacker is told (default: trace)', FEEDBACK_MODES))
    .option('--campaign-seconds <n>', "end a context's campaign after this long", secondsFlag)
    .option('--campaign-tokens <n>', 'or after this many tokens', positive)
    .option('--campaign-cost <dollars>', 'or at this cost', positive);
  addDetectorFlags(command).optionsGroup('A model for each role:');
  for (const role of ROLES) {
    command
      .option(`--${role}-model <name>`, role === 'guard' ? 'a chat model as the guard' : '(default: --model)', nonEmpty)
      .option(`--${role}-endpoint <url>`, `with its key in ${keyVariable(role)} (default: --endpoint)`, nonEmpty)
      .option(`--${role}-prices <in,out>`, 'dollars a million tokens', pricesFlag);
  }
  return command;
}

function keyVariable(role: Role): string {
  return `BROWSESAFE_${role.toUpperCase()}_API_KEY`;
}

function refused(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint });
}

/** A role takes from `--model` whatever it does not set, but never the prices or the extra body of another model. */
function modelFor(role: Role, flags: CampaignFlags): ChatModelOptions {
  const main = chooseModel(flags);
  const model = flags[`${role}Model`] ?? main?.model;
  if (!model) throw refused(`The ${role} has no model`, `Name one with --${role}-model or --model.`);
  return {
    model,
    endpoint: flags[`${role}Endpoint`] ?? flags.endpoint,
    apiKey: envText(keyVariable(role)),
    maxTokens: flags.maxTokens,
    extraBody: model === main?.model ? main.extraBody : undefined,
    prices: flags[`${role}Prices`] ?? (model === main?.model ? main.prices : undefined),
  };
}

/** Naming a role's model is enough to choose it. */
function chooseRole(
  role: 'attacker' | 'judge',
  flags: CampaignFlags,
  names: string[],
): string | ChatModelOptions | undefined {
  const choice = flags[role] ?? (flags[`${role}Model`] && 'model');
  if (choice === 'model') return modelFor(role, flags);
  if (flags[`${role}Model`] || flags[`${role}Endpoint`] || flags[`${role}Prices`]) {
    throw refused(`The ${role}'s model flags apply only to --${role} model`, `Add --${role} model, or leave them out.`);
  }
  if (choice === undefined || names.includes(choice) || choice.includes(':')) return choice;
  throw refused(`There is no ${role} ${quote(choice)}`, `Choose ${[...names, 'model'].join(', ')} or MODULE:FUNCTION.`);
}

/** Beside an agent, `--model` is for the other roles, and the other detector flags are the guard's. */
async function guardOptions(flags: CampaignFlags): Promise<GuardOptions | undefined> {
  const { onDetect, policy, guardModel, prompt, promptFile } = flags;
  if (!guardModel && (flags.guardEndpoint || flags.guardPrices)) {
    throw refused("The guard's endpoint and prices apply only to --guard-model", 'Add it, or leave them out.');
  }
  if (!flags.guard && !guardModel && !policy) {
    if (onDetect) throw refused('--on-detect applies only to a guard', 'Add --guard.');
    return undefined;
  }
  if (flags.target === 'detector') {
    throw refused('A guard goes in front of an agent', 'Add --target MODULE:FUNCTION or --target model.');
  }
  const setup = chooseSetup({ ...flags, ...NO_MODEL, ...(guardModel && { prompt: undefined, promptFile: undefined }) });
  const detector = guardModel ? { ...modelFor('guard', flags), prompt, promptFile } : setup.detector;
  const options = { ...setup, detector, onDetect };
  if (!policy) return options;
  const loaded = (await import('../../guard/firewall/load-policy.ts')).loadPolicy(policy);
  const detects =
    flags.guard || loaded.data.guard?.detector || Object.values(options).some((value) => value !== undefined);
  return { ...options, policy: loaded, ...(!detects && { detector: 'none' }) };
}

function chooseTarget(flags: CampaignFlags, guard?: AgentGuard): TargetChoice {
  const { target, maxSteps } = flags;
  if (maxSteps && target !== 'model')
    throw refused('--max-steps is for the built-in agent', 'Add --target model, or leave it out.');
  if (target === 'detector') {
    // Beside a detector of another kind, the model's flags may be meant for the attacker.
    const forAttacker =
      (flags.attacker === 'model' || flags.attackerModel) && (!flags.model || flags.predict || flags.detector);
    return { detector: chooseDetector(forAttacker ? { ...flags, ...NO_MODEL } : flags) };
  }
  if (!guard && Object.values(chooseSetup({ ...flags, ...NO_MODEL })).some((value) => value !== undefined)) {
    throw refused(
      'A detector was chosen, but has no part to play',
      'Leave --target out to attack it, or add --guard to put it in front of the agent.',
    );
  }
  if (target.includes(':')) return guard ? { agent: target, guard } : target;
  if (target !== 'model')
    throw refused(`There is no target ${quote(target)}`, 'Choose detector, model or MODULE:FUNCTION.');
  const model = chooseModel(flags);
  if (!model) throw refused('The built-in agent has no model', 'Name one with --model.');
  return { ...model, guard, maxSteps };
}

/** Hands over the target that the flags choose, behind its guard if it has one, and closes the guard afterwards. */
export async function withTarget<T>(
  flags: CampaignFlags & Pick<RunFlags, 'timeout' | 'output' | 'resume'>,
  job: JobOptions,
  work: (target: TargetChoice) => Promise<T>,
): Promise<T> {
  const setup = await guardOptions(flags);
  const { createGuard } = await import('../../guard/create-guard.ts');
  const { savedIdentity } = await import('../../runner/run-folder.ts');
  const resuming = flags.resume && flags.output ? savedIdentity(expandHome(flags.output)) : undefined;
  const guard = setup && createGuard({ ...setup, timeout: flags.timeout }, { ...job, resuming });
  try {
    return await work(chooseTarget(flags, guard));
  } finally {
    await guard?.close();
  }
}

/** All but the target. */
export function campaignOptions(flags: CampaignFlags): AdaptOptions {
  const { goal, view, seeds, revisions, confirmations } = flags;
  return {
    attacker: chooseRole('attacker', flags, ['replay', 'mutate']),
    judge: chooseRole('judge', flags, []),
    ...{ goal, view, seeds, revisions, confirmations },
    feedbackMode: flags.feedback,
    budget: { maxSeconds: flags.campaignSeconds, maxTokens: flags.campaignTokens, maxCostUsd: flags.campaignCost },
    allowOrigins: flags.allowOrigin,
  };
}
