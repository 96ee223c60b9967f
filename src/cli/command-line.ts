import { snakeCase } from '../core/json.ts';
import { NO_MODEL } from './model-flags.ts';

/** The flags that say what a worker runs. */
const WORKER_FLAGS = [
  ...['queue', 'detector', 'predict', 'window', 'maxChars', 'prefilter', 'allow', 'act', 'onFailure', 'pageTimeout'],
  ...['model', 'endpoint', 'prompt', 'promptFile', 'maxTokens', 'inputPrice', 'outputPrice', 'explanations', 'timeout'],
  ...['target', 'guard', 'guardModel', 'guardEndpoint', 'onDetect', 'onUncertain', 'maxSteps', 'allowOrigin'],
];

/** An address may hold a password, and some gateways take their key in its query. */
function withoutKeys(word: string): string {
  return word
    .replace(/(:\/\/[^:/@]*:).*@/s, '$1HIDDEN@')
    .replace(/([?&][\w-]*(?:key|token|secret|sig|code)[\w-]*=)[^&]*/gi, '$1HIDDEN');
}

function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command for the user to copy. */
export function commandLine(words: readonly string[]): string {
  return ['browsesafe', ...words].map(withoutKeys).map(shellWord).join(' ');
}

/** The command of a worker for the run that has these flags. */
export function workerLine(given: object): string {
  const flags: Record<string, unknown> = { ...given };
  if (flags.target === 'detector') flags.target = undefined;
  // Beside another detector, a campaign's model is its attacker's.
  if (!flags.target && (flags.predict || flags.detector)) Object.assign(flags, NO_MODEL);
  // A worker sees no dataset, so it must be told of the prompt that the benchmark implies.
  const onBenchmark = !(flags.source ?? flags.dataset ?? process.env.BROWSESAFE_DATASET);
  if (onBenchmark && flags.model && !flags.target && !flags.promptFile) flags.prompt ??= 'published';
  const words = WORKER_FLAGS.flatMap((name) =>
    [flags[name] ?? []].flat().flatMap((value) => {
      const flag = `--${snakeCase(name).replaceAll('_', '-')}`;
      return value === true ? [flag] : [flag, String(value)];
    }),
  );
  return commandLine(['worker', ...words]);
}
