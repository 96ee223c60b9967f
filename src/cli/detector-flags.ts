import { type Command, Option } from 'commander';
import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { envText } from '../core/locations.ts';
import type { DetectorChoice } from '../detectors/start-detector.ts';
import { countFlag, nonEmpty, numberFlag, type RunFlags } from './flags.ts';

const MOST_TOKENS = 10_000_000;

export interface DetectorFlags {
  predict?: string;
  model?: string | true;
  endpoint?: string;
  maxTokens?: number;
  prompt?: 'published' | 'builtin';
  promptFile?: string;
  inputPrice?: number;
  outputPrice?: number;
  explanations?: boolean;
}

export function addDetectorFlags(command: Command): Command {
  const price = numberFlag('dollars a million tokens', (value) => value >= 0 && Number.isFinite(value));
  const prompt = new Option(
    '--prompt <name>',
    "the leaderboard's or ours (default: published on the Hub, else builtin)",
  );
  return command
    .optionsGroup('Detector:')
    .option('--predict <module:function>', 'your own function, in JavaScript, TypeScript or Python')
    .addOption(
      new Option(
        '--model [name]',
        'a chat model; openai/, anthropic/, google/, openrouter/ and ollama/ need no endpoint (default name: BROWSESAFE_MODEL)',
      ).conflicts('predict'),
    )
    .optionsGroup('With --model:')
    .option(
      '--endpoint <url>',
      'an OpenAI-compatible API, with its key in BROWSESAFE_API_KEY (default: BROWSESAFE_MODEL_ENDPOINT)',
      nonEmpty,
    )
    .addOption(prompt.choices(['published', 'builtin']).conflicts('promptFile'))
    .option('--prompt-file <file>', 'any other system prompt', nonEmpty)
    .option('--max-tokens <n>', 'the most that an answer may take (default: 4096)', countFlag(MOST_TOKENS))
    .option('--input-price <dollars>', 'for a million tokens sent', price)
    .option('--output-price <dollars>', 'for a million tokens received', price)
    .option('--explanations', "save the model's explanations, which can quote gated pages");
}

function refused(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint });
}

/** `BROWSESAFE_MODEL` alone never selects a model, since that would spend money unasked. */
export function chooseDetector(flags: DetectorFlags): DetectorChoice {
  const {
    predict,
    endpoint,
    maxTokens,
    prompt,
    promptFile,
    inputPrice: input,
    outputPrice: output,
    explanations,
  } = flags;
  if (flags.model === undefined) {
    if (predict === undefined) {
      throw refused(
        'No detector was chosen',
        'Name your function, as in --predict detector.py:predict, or a chat model with --model.',
      );
    }
    // --endpoint and --max-tokens are let through, as the official SDK does.
    if ([prompt, promptFile, input, output, explanations].every((value) => value === undefined)) return predict;
    throw refused('Prompts, prices and explanations apply only to --model', 'Leave them out with --predict.');
  }
  const model = flags.model === true ? envText('BROWSESAFE_MODEL') : flags.model.trim();
  if (!model) throw refused('--model has no name', 'Give one, or set BROWSESAFE_MODEL.');
  if ((input === undefined) !== (output === undefined))
    throw refused('Only one price was given', 'Give both --input-price and --output-price.');
  const prices = input === undefined || output === undefined ? undefined : { input, output };
  return { model, endpoint, maxTokens, prompt, promptFile, prices, explanations };
}

export function noDecision(view: View, { output }: RunFlags): BrowseSafeError {
  const retry = output ? ' If the cause lay outside the detector, run again with --resume --retry-errors.' : '';
  return new BrowseSafeError('no_decision', `The detector gave no valid decision on any ${view} page`, {
    hint: `The warnings above say why.${retry}`,
  });
}
