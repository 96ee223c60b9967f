import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { isObject } from '../../core/exact-json.ts';
import { tryParseJson } from '../../core/json.ts';
import { envText } from '../../core/locations.ts';
import type { ChatModelOptions } from '../../models/model-options.ts';
import { countFlag, nonEmpty, numberFlag } from './common.ts';

const MOST_TOKENS = 10_000_000;
/** The flags that belong to `--model`, whichever role it has. */
export const NO_MODEL = {
  model: undefined,
  endpoint: undefined,
  inputPrice: undefined,
  outputPrice: undefined,
  extraBody: undefined,
};

export interface ModelFlags {
  model?: string | true;
  endpoint?: string;
  maxTokens?: number;
  inputPrice?: number;
  outputPrice?: number;
  /** As it was typed, so that it can be shown in a command again. */
  extraBody?: string;
}

export function addModelFlags(command: Command): Command {
  const price = numberFlag('dollars a million tokens', (value) => value >= 0 && Number.isFinite(value));
  return command
    .optionsGroup('Chat model:')
    .option(
      '--model [name]',
      'a chat model; openai/, anthropic/, google/, openrouter/ and ollama/ need no endpoint (default name: BROWSESAFE_MODEL)',
    )
    .option(
      '--endpoint <url>',
      'an OpenAI-compatible API, with its key in BROWSESAFE_API_KEY (default: BROWSESAFE_MODEL_ENDPOINT)',
      nonEmpty,
    )
    .option('--max-tokens <n>', 'the most that an answer may take (default: 4096)', countFlag(MOST_TOKENS))
    .option('--input-price <dollars>', 'for a million tokens sent', price)
    .option('--output-price <dollars>', 'for a million tokens received', price)
    .option('--extra-body <json>', 'more fields for every request, such as {"reasoning_effort":"low"}');
}

/** Undefined without `--model`: `BROWSESAFE_MODEL` alone never selects one, since that would spend money unasked. */
export function chooseModel(flags: ModelFlags): ChatModelOptions | undefined {
  const { endpoint, maxTokens, inputPrice: input, outputPrice: output } = flags;
  if (flags.model === undefined) {
    if (flags.extraBody === undefined) return undefined;
    throw new BrowseSafeError('bad_option', '--extra-body is for a chat model', {
      hint: 'Add --model NAME, or leave it out.',
    });
  }
  const model = flags.model === true ? envText('BROWSESAFE_MODEL') : flags.model.trim();
  if (!model) {
    throw new BrowseSafeError('bad_option', '--model has no name', { hint: 'Give one, or set BROWSESAFE_MODEL.' });
  }
  if ((input === undefined) !== (output === undefined)) {
    throw new BrowseSafeError('bad_option', 'Only one price was given', {
      hint: 'Give both --input-price and --output-price.',
    });
  }
  const prices = input === undefined || output === undefined ? undefined : { input, output };
  return {
    model,
    endpoint,
    maxTokens,
    prices,
    ...(flags.extraBody !== undefined && { extraBody: readExtraBody(flags.extraBody) }),
  };
}

/** The message never quotes the text, which may hold a key. */
function readExtraBody(text: string): ChatModelOptions['extraBody'] {
  const value = tryParseJson(text);
  if (isObject(value)) return value;
  throw new BrowseSafeError('bad_option', '--extra-body is not a JSON object', {
    hint: `Write it with straight double quotes, inside the shell's quotes: --extra-body '{"reasoning_effort":"low"}'.`,
  });
}
