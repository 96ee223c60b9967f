import { failed } from '../../core/outcome.ts';
import { DecisionClient } from '../../models/decisions/client.ts';
import { type Route, resolveRoute, type ServedName } from '../../models/decisions/routes.ts';
import type { Backend, KindSettings, Traits } from '../backend.ts';
import { SMALLEST_WINDOW, windowForTokens } from '../reading/cut.ts';
import { decisionToAnswer, QUESTION_SHA256, QUESTION_TOKENS, requestFor } from './decision-question.ts';

/** Jev takes 32,000 tokens, but one sentence is lost among that many. */
const JEV_WINDOW = 12_000;
/** The question, the state's keys and a tool's name, as CLM renders them. */
const CLM_EXTRA_BYTES = 200;

function sizesFor(name: string, { tokenLimit = 0 }: Route): Pick<Traits, 'window' | 'concurrency'> {
  if (name === 'jev') return { window: JEV_WINDOW };
  if (name === 'clm') return { window: Math.max(SMALLEST_WINDOW, Math.floor((tokenLimit - CLM_EXTRA_BYTES) * 0.95)) };
  // Laya answers one request at a time, so any more than this would spend their time limit in its queue.
  return { window: windowForTokens(tokenLimit - QUESTION_TOKENS), concurrency: 2 };
}

/** A decision model behind HTTP. */
export function servedDetector(name: string, settings: KindSettings): Backend | undefined {
  const route = resolveRoute(name as ServedName, settings.problems);
  if (!route) return undefined;
  const { timeout = route.timeout, asS1a } = settings;
  const { model, url, tokenLimit = 0 } = route;
  const client = new DecisionClient(route, timeout, settings.inRun ? settings : undefined);
  return {
    name,
    traits: { timeout, scoresOnly: true, ...sizesFor(name, route) },
    describe: async () => ({ identity: { detector: name, model, promptSha256: QUESTION_SHA256 } }),
    async ready() {
      const served = { model, endpoint: url.origin + url.pathname, ...(await client.health()) };
      return { name, sha256: QUESTION_SHA256, served };
    },
    async ask(page) {
      // CLM cuts its input silently. A token is at least a byte, so a text within this many bytes is never cut.
      if (name === 'clm' && !asS1a && new Blob([page.content]).size + CLM_EXTRA_BYTES > tokenLimit) {
        return { outcome: failed('window_overflow', `The text may take over ${tokenLimit} tokens`) };
      }
      return decisionToAnswer(await client.decide(requestFor(page, asS1a)));
    },
    close: () => client.close(),
  };
}
