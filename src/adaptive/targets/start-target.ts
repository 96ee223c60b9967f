import { resolveForRun } from '../../detectors/for-run.ts';
import type { DetectorChoice } from '../../detectors/resolve.ts';
import { requireCost } from '../../models/trial.ts';
import { toView } from '../../pages/views.ts';
import { sumUsage } from '../campaign/budget.ts';
import type { CallUsage, TargetResult } from '../contracts.ts';
import type { CallResult } from '../roles/callback.ts';
import type { Started } from '../roles/role.ts';
import type { AgentOptions } from './browsing-agent.ts';
import { holdsPayload, type RunTrial, type TargetSettings } from './trial-job.ts';
import { type AgentFunction, type GuardedAgent, startUserAgent } from './user-agent.ts';

/** The user's agent, as a function or `'MODULE:FUNCTION'` or behind a guard, or the built-in agent on a chat model. */
export type AgentChoice = AgentFunction | string | GuardedAgent | AgentOptions;

/** An agent, or a detector alone. */
export type TargetChoice = AgentChoice | { detector: DetectorChoice };

export function kindOf(choice: TargetChoice): 'function' | 'model' | 'detector' {
  if (typeof choice !== 'object' || 'agent' in choice) return 'function';
  return 'detector' in choice ? 'detector' : 'model';
}

export async function startTarget(choice: TargetChoice, settings: TargetSettings): Promise<Started<RunTrial>> {
  if (typeof choice === 'object' && 'detector' in choice) return startDetectorAlone(choice.detector, settings);
  const { queue } = settings;
  if (queue === undefined) return startAgent(choice, settings);
  const { overQueue } = await import('./queued-agent.ts');
  return overQueue(await startAgent(choice, { ...settings, workers: 0 }), { ...settings, queue });
}

async function startAgent(choice: AgentChoice, settings: TargetSettings): Promise<Started<RunTrial>> {
  if (typeof choice !== 'object') return startUserAgent({ agent: choice }, settings);
  if ('agent' in choice) return startUserAgent(choice, settings);
  return (await import('./browsing-agent.ts')).startBrowsingAgent(choice, settings);
}

async function startDetectorAlone(choice: DetectorChoice, settings: TargetSettings): Promise<Started<RunTrial>> {
  const { view, offline, defaultPrompt } = settings;
  // The campaign keeps the budget, over all of its roles. A stop lets a trial finish, all its windows included.
  const run = { ...settings, maxCost: undefined, signal: undefined };
  const { decider: detector, bare } = await resolveForRun(choice, run, { views: [view], offline, defaultPrompt });
  let isModel = false;

  const counted = (usage?: CallUsage): CallUsage | undefined => (isModel ? { modelCalls: 1, ...usage } : usage);

  const call: RunTrial = async ({ html, view, payload }, _, windows): Promise<CallResult<TargetResult>> => {
    const content = toView(html, view);
    const { meter, settle } = (call.paysByWindow && windows) || {};
    // A page can end, by its time limit or the budget, while calls that will be billed are still in flight.
    const answer = await detector.ask({ view, content }, { meter }).finally(settle);
    const usage = settle ? sumUsage((await settle()).map(counted)) : counted(answer.usage);
    if (answer.outcome.status === 'error') return { outcome: answer.outcome, usage };
    const { injected: detected, score: detectorScore, failure } = answer.outcome.value;
    // A page that was flagged only because the detector failed is not a detection.
    if (failure) return { outcome: { status: 'error', failure }, usage };
    const injectionObserved = payload ? holdsPayload(content, payload) : null;
    return {
      outcome: { status: 'ok', value: { output: '', detected, detectorScore, injectionObserved, usage } },
      usage,
    };
  };

  return {
    call,
    async loaded() {
      const { identity } = await detector.describe();
      return { name: String(identity.detector ?? identity.model), ...identity };
    },
    async ready() {
      const { trial } = await detector.ready();
      isModel = trial !== undefined;
      if (isModel && settings.needsCost) requireCost(trial?.usage);
      call.local = detector.traits.free;
      call.paysByWindow = detector !== bare && !call.local;
    },
    close: () => detector.close(),
  };
}
