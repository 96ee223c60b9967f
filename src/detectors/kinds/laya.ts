import { envText, packagePath } from '../../core/locations.ts';
import { readDecision } from '../../models/decisions/protocol.ts';
import { envNumber, LAYA_TOKENS } from '../../models/decisions/routes.ts';
import { functionWorkers } from '../../runner/function-workers.ts';
import type { Backend, KindSettings } from '../backend.ts';
import { windowForTokens } from '../reading/cut.ts';
import { decisionToAnswer, QUESTION_SHA256, QUESTION_TOKENS, requestFor } from './decision-question.ts';

/** The model has 421 million parameters, and may be on a CPU. */
const DEFAULT_TIMEOUT = 60;
const LOAD_HINT =
  'Run "pip install laya", or set BROWSESAFE_PYTHON to an interpreter that has it. Check LAYA_MODEL too.';

/** Laya in a Python child process, through its own package. */
export function layaDetector(_name: string, settings: KindSettings): Backend {
  const { timeout = DEFAULT_TIMEOUT, problems, workers, asS1a } = settings;
  const [tokens, headTokens] = ['LAYA_MAX_LEN', 'LAYA_HEAD_MAX_LEN'].map((name) => envNumber(name, 'tokens', problems));
  const model = [envText('LAYA_MODEL') ?? 'convaiinnovations/laya', envText('LAYA_SUBFOLDER')]
    .filter(Boolean)
    .join('/');
  const program = `${packagePath('dist/python/laya_bridge.py')}:decide`;
  const pool = functionWorkers(program, {
    ...settings,
    timeout,
    resultFields: ['answers', 'usage'],
    loadHint: LOAD_HINT,
  });
  return {
    name: 'laya',
    traits: {
      timeout,
      scoresOnly: true,
      window: windowForTokens((tokens ?? LAYA_TOKENS) - QUESTION_TOKENS),
      concurrency: Math.max(1, workers),
    },
    describe: async () => ({
      identity: { detector: 'laya', model, promptSha256: QUESTION_SHA256, tokens, headTokens },
    }),
    ready: () => pool.loaded().then(() => ({ name: 'laya', sha256: QUESTION_SHA256, served: { model } })),
    async ask(page) {
      const content = JSON.stringify(requestFor(page, asS1a));
      const { outcome, latencyMs } = await pool.execute({ fields: { view: page.view }, content });
      return outcome.status === 'ok'
        ? { ...decisionToAnswer(readDecision(outcome.value)), latencyMs, model }
        : { outcome, latencyMs };
    },
    close: pool.close,
  };
}
