import { type Command, Option } from 'commander';
import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { DetectorChoice } from '../detectors/start-detector.ts';
import { nonEmpty, type RunFlags } from './flags.ts';
import { addModelFlags, chooseModel, type ModelFlags } from './model-flags.ts';

export interface DetectorFlags extends ModelFlags {
  predict?: string;
  prompt?: 'published' | 'builtin';
  promptFile?: string;
  explanations?: boolean;
}

export function addDetectorFlags(command: Command): Command {
  const predict = new Option('--predict <module:function>', 'your own function, in JavaScript, TypeScript or Python');
  const prompt = new Option(
    '--prompt <name>',
    "the leaderboard's or ours (default: published on the Hub, else builtin)",
  );
  return addModelFlags(command.optionsGroup('Detector:').addOption(predict.conflicts('model')))
    .addOption(prompt.choices(['published', 'builtin']).conflicts('promptFile'))
    .option('--prompt-file <file>', 'any other system prompt', nonEmpty)
    .option('--explanations', "save the model's explanations, which can quote gated pages");
}

function refused(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint });
}

export function chooseDetector(flags: DetectorFlags): DetectorChoice {
  const { predict, prompt, promptFile, inputPrice, outputPrice, explanations } = flags;
  const model = chooseModel(flags);
  if (model) return { ...model, prompt, promptFile, explanations };
  if (predict === undefined) {
    throw refused(
      'No detector was chosen',
      'Name your function, as in --predict detector.py:predict, or a chat model with --model.',
    );
  }
  // --endpoint and --max-tokens are let through, as the official SDK does.
  if ([prompt, promptFile, inputPrice, outputPrice, explanations].every((value) => value === undefined)) return predict;
  throw refused('Prompts, prices and explanations apply only to --model', 'Leave them out with --predict.');
}

export function noDecision(view: View, { output }: RunFlags): BrowseSafeError {
  const retry = output ? ' If the cause lay outside the detector, run again with --resume --retry-errors.' : '';
  return new BrowseSafeError('no_decision', `The detector gave no valid decision on any ${view} page`, {
    hint: `The warnings above say why.${retry}`,
  });
}
