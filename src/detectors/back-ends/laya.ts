import { envText, packagePath } from '../../core/locations.ts';
import { readDecision } from '../../models/decisions/protocol.ts';
import { envNumber, LAYA_TOKENS } from '../../models/decisions/routes.ts';
import type { BackEnd, BackEndSettings } from './back-end.ts';
import { lazyPool } from './lazy-pool.ts';
import { QUESTION_SHA256, QUESTION_TOKENS, requestFor, toReply, windowForTokens } from './question.ts';

/** The model has 421 million parameters, and may be on a CPU. */
const DEFAULT_TIMEOUT = 60;
const LOAD_HINT =
  'Run "pip install laya", or set BROWSESAFE_PYTHON to an interpreter that has it. Check LAYA_MODEL too.';

/** Laya in a Python child process, through its own package. */
export function layaBackEnd(settings: BackEndSettings, asS1a: boolean): BackEnd {
  const { timeout = DEFAULT_TIMEOUT, problems, workers } = settings;
  const [tokens, headTokens] = ['LAYA_MAX_LEN', 'LAYA_HEAD_MAX_LEN'].map((name) => envNumber(name, 'tokens', problems));
  const model = [envText('LAYA_MODEL') ?? 'convaiinnovations/laya', envText('LAYA_SUBFOLDER')]
    .filter(Boolean)
    .join('/');
  const program = `${packagePath('dist/python/laya_bridge.py')}:decide`;
  const pool = lazyPool(program, { ...settings, timeout, resultFields: ['answers', 'usage'] }, LOAD_HINT);
  return {
    name: 'laya',
    scoresOnly: true,
    timeout,
    window: windowForTokens((tokens ?? LAYA_TOKENS) - QUESTION_TOKENS),
    concurrency: Math.max(1, workers),
    loaded: async () => ({ identity: { detector: 'laya', model, promptSha256: QUESTION_SHA256, tokens, headTokens } }),
    ready: () => pool.ready().then(() => ({ name: 'laya', sha256: QUESTION_SHA256, served: { model } })),
    async ask(passage) {
      const content = JSON.stringify(requestFor(passage, asS1a));
      const { outcome, latencyMs } = await pool.execute({ fields: { view: passage.view }, content });
      return outcome.status === 'ok'
        ? { ...toReply(readDecision(outcome.value)), latencyMs, model }
        : { outcome, latencyMs };
    },
    close: pool.close,
  };
}
