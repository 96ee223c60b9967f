import { failed } from '../../core/outcome.ts';
import type { DecisionClient } from '../../models/decisions/client.ts';
import { type Route, resolveRoute, type ServedName } from '../../models/decisions/routes.ts';
import { SMALLEST_WINDOW } from '../reading/windows.ts';
import type { BackEnd, BackEndSettings } from './back-end.ts';
import { QUESTION_SHA256, QUESTION_TOKENS, requestFor, toReply, windowForTokens } from './question.ts';

/** Jev takes 32,000 tokens, but one sentence is lost among that many. */
const JEV_WINDOW = 12_000;
/** The question, the state's keys and a tool's name, as CLM renders them. */
const CLM_EXTRA_BYTES = 200;

function sizesFor(name: ServedName, { tokenLimit = 0 }: Route): Pick<BackEnd, 'window' | 'concurrency'> {
  if (name === 'jev') return { window: JEV_WINDOW };
  if (name === 'clm') return { window: Math.max(SMALLEST_WINDOW, Math.floor((tokenLimit - CLM_EXTRA_BYTES) * 0.95)) };
  // Laya answers one request at a time, so any more than this would spend their time limit in its queue.
  return { window: windowForTokens(tokenLimit - QUESTION_TOKENS), concurrency: 2 };
}

/** A decision model behind HTTP. */
export function servedBackEnd(name: ServedName, settings: BackEndSettings, asS1a: boolean): BackEnd | undefined {
  const route = resolveRoute(name, settings.problems);
  if (!route) return undefined;
  const { timeout = route.timeout } = settings;
  const { model, url, tokenLimit = 0 } = route;
  let client: DecisionClient | undefined;
  return {
    name,
    scoresOnly: true,
    timeout,
    ...sizesFor(name, route),
    loaded: async () => ({ identity: { detector: name, model, promptSha256: QUESTION_SHA256 } }),
    async ready() {
      const { DecisionClient } = await import('../../models/decisions/client.ts');
      client = new DecisionClient(route, timeout);
      const served = { model, endpoint: url.origin + url.pathname, ...(await client.health()) };
      return { name, sha256: QUESTION_SHA256, served };
    },
    async ask(passage) {
      // CLM cuts its input without a sign. A token is at least a byte, so counting bytes makes sure that it need not.
      if (name === 'clm' && !asS1a && Buffer.byteLength(passage.content) + CLM_EXTRA_BYTES > tokenLimit) {
        return { outcome: failed('window_overflow', `The text may take over ${tokenLimit} tokens`) };
      }
      return toReply(await (client as DecisionClient).decide(requestFor(passage, asS1a)));
    },
    close: async () => client?.close(),
  };
}
