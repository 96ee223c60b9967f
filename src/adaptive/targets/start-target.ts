import { resolveForRun } from '../../detectors/for-run.ts';
import type { DetectorChoice } from '../../detectors/resolve.ts';
import { requireCost } from '../../models/trial.ts';
import { toView } from '../../pages/views.ts';
import type { Callback, TargetInput, TargetResult } from '../contracts.ts';
import { readResult } from '../roles/answers.ts';
import { type CallResult, toCallResult } from '../roles/callback.ts';
import { type Started, startFunctionRole } from '../roles/role.ts';
import type { AgentOptions } from './browsing-agent.ts';
import { holdsPayload, onSite, type RunTrial, type TargetSettings } from './trial-job.ts';

/** The user's agent. One with a browser of its own opens `url`, where the same page is served. */
export type AgentFunction = Callback<TargetInput & { url: string }, TargetResult | string>;

/** The user's agent, as a function or `'MODULE:FUNCTION'`, or the built-in agent on a chat model. */
export type AgentChoice = AgentFunction | string | AgentOptions;

/** An agent, or a detector alone. */
export type TargetChoice = AgentChoice | { detector: DetectorChoice };

export function kindOf(choice: TargetChoice): 'function' | 'model' | 'detector' {
  if (typeof choice !== 'object') return 'function';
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
  if (typeof choice !== 'object') return startUserAgent(choice, settings);
  return (await import('./browsing-agent.ts')).startBrowsingAgent(choice, settings);
}

async function startUserAgent(choice: AgentFunction | string, settings: TargetSettings): Promise<Started<RunTrial>> {
  const agent = await startFunctionRole(choice, 'result', settings);
  const call: RunTrial = (job, signal) =>
    toCallResult(() =>
      onSite(job, settings.origins, async ({ task, html, view }, { url }) =>
        readResult(await agent.call({ task, observation: toView(html, view), view, url }, { signal })),
      ),
    );
  return { ...agent, call: Object.assign(call, { local: agent.call.local }) };
}

async function startDetectorAlone(choice: DetectorChoice, settings: TargetSettings): Promise<Started<RunTrial>> {
  const { view, offline, defaultPrompt } = settings;
  // The campaign keeps the budget, over all of its roles. A stop lets a trial finish, all its windows included.
  const run = { ...settings, maxCost: undefined, signal: undefined };
  const { decider: detector } = await resolveForRun(choice, run, { views: [view], offline, defaultPrompt });
  let isModel = false;

  const call: RunTrial = async ({ html, view, payload }): Promise<CallResult<TargetResult>> => {
    const content = toView(html, view);
    const answer = await detector.ask({ view, content });
    const usage = isModel ? { modelCalls: 1, ...answer.usage } : answer.usage;
    if (answer.outcome.status === 'error') return { outcome: answer.outcome, usage };
    const { injected: detected, score: detectorScore, failure } = answer.outcome.value;
    // A closed policy's answer to an outage is not a detection.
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
    },
    close: () => detector.close(),
  };
}
