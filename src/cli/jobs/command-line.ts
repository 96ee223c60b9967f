import { snakeCase } from '../../core/json.ts';
import { datasetOf, detectorDefaults } from '../../dataset/hub/settings.ts';
import type { Prices } from '../../models/completion.ts';
import { SETUP_FLAG_NAMES } from '../flags/detector.ts';
import { NO_MODEL } from '../flags/model.ts';

/** The flags that say what a worker runs. */
const WORKER_FLAGS = [
  ...['queue', 'detector', 'predict', ...SETUP_FLAG_NAMES],
  ...['model', 'endpoint', 'prompt', 'promptFile', 'maxTokens', 'inputPrice', 'outputPrice', 'explanations', 'timeout'],
  ...[
    'target',
    'guard',
    'guardModel',
    'guardEndpoint',
    'guardPrices',
    'onDetect',
    'policy',
    'maxSteps',
    'allowOrigin',
    'extraBody',
  ],
];

/** An address may hold a password, and some gateways take their key in its query or in the request's body. */
function withoutKeys(word: string): string {
  return word
    .replace(/(:\/\/[^:/@]*:).*@/s, '$1HIDDEN@')
    .replace(/([?&][\w-]*(?:key|token|secret|sig|code)[\w-]*=)[^&]*/gi, '$1HIDDEN')
    .replace(/("[^"]*(?:key|token|secret|password|credentials?|authorization)"\s*:\s*")[^"]*/gi, '$1HIDDEN');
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
  const { defaultPrompt } = detectorDefaults(datasetOf(given));
  if (defaultPrompt === 'published' && flags.model && !flags.target && !flags.promptFile)
    flags.prompt ??= defaultPrompt;
  const prices = flags.guardPrices as Prices | undefined;
  flags.guardPrices = prices && `${prices.input},${prices.output}`;
  const words = WORKER_FLAGS.flatMap((name) =>
    [flags[name] ?? []].flat().flatMap((value) => {
      const flag = `--${snakeCase(name).replaceAll('_', '-')}`;
      return value === true ? [flag] : [flag, String(value)];
    }),
  );
  return commandLine(['worker', ...words]);
}
