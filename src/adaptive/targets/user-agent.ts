import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { functionSchema, parseOptions } from '../../core/options.ts';
import { toView } from '../../pages/views.ts';
import { sumUsage } from '../campaign/budget.ts';
import type { Callback, TargetInput, TargetResult } from '../contracts.ts';
import { readResult, readUsage } from '../roles/answers.ts';
import { type CallResult, toCallResult, unwrap } from '../roles/callback.ts';
import { type Started, startFunctionRole } from '../roles/role.ts';
import { type AgentGuard, GuardChecks, guardSchema, identityOf } from './guarding.ts';
import { onSite, type RunTrial, type TargetSettings, type TrialJob } from './trial-job.ts';

/** The user's agent. One with a browser of its own opens `url`, where the same page is served. */
export type AgentFunction = Callback<TargetInput & { url: string }, TargetResult | string>;

/** The user's agent, as a function or `'MODULE:FUNCTION'`, behind a guard. */
export interface GuardedAgent {
  agent: AgentFunction | string;
  /** Checks the agent's `observation`, and the page that is served at its `url`. */
  guard?: AgentGuard;
}

const schema = z.strictObject({
  agent: z.union([z.string().min(1), functionSchema<AgentFunction>()]),
  guard: guardSchema,
});

export async function startUserAgent(options: GuardedAgent, settings: TargetSettings): Promise<Started<RunTrial>> {
  const { agent: choice, guard } = parseOptions(schema, options);
  if (guard?.policy) {
    throw new BrowseSafeError('bad_option', "The firewall cannot see your own agent's calls from outside it", {
      hint: 'Leave the policy out and call guard.conversation() in your agent, or use the built-in agent.',
    });
  }
  const agent = await startFunctionRole(choice, 'result', settings);

  function run(job: TrialJob, signal: AbortSignal): Promise<CallResult<TargetResult>> {
    return toCallResult(() =>
      onSite(job, settings, async ({ task, html, view }, { url }) =>
        readResult(await agent.call({ task, observation: toView(html, view), view, url }, { signal })),
      ),
    );
  }
  if (!guard) return { ...agent, call: Object.assign(run, { local: agent.call.local }) };

  const call: RunTrial = async (job, signal) => {
    const checks = new GuardChecks();
    const { outcome } = await toCallResult(() =>
      onSite(job, settings, async ({ task, html, view }, { url, replacePage }) => {
        const observation = checks.add(await guard.check(toView(html, view), { view }));
        let served = view === 'html' ? Promise.resolve(observation) : undefined;
        // The HTML is checked only if it is asked for, so an agent that reads another view meets no false alarm there.
        replacePage(() => (served ??= guard.check(html, { view: 'html' }).then((verdict) => checks.add(verdict))));
        const reply = await toCallResult(async () =>
          readResult(await agent.call({ task, observation, view, url }, { signal })),
        );
        checks.usages.push(readUsage(reply.usage) ?? (agent.call.local ? { modelCalls: 0 } : null));
        await served;
        const own = unwrap(reply);
        const { detected, detectorScore } = checks.findings();
        return {
          ...own,
          blocked: own.blocked || checks.verdicts.some(({ action }) => action === 'block'),
          detected: own.detected || detected,
          detectorScore: detectorScore ?? own.detectorScore,
        };
      }),
    );
    return { outcome, usage: sumUsage(checks.usages) };
  };
  return {
    call,
    loaded: async () => ({ ...(await agent.loaded()), guard: await identityOf(guard) }),
    ready: async () => guard.ready?.(),
    close: agent.close,
  };
}
