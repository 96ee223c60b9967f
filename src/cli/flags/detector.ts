import { type Command, Option } from 'commander';
import type { View } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { quote } from '../../core/wording.ts';
import { DETECTOR_NAMES, isNamedDetector } from '../../detectors/kinds.ts';
import type { DetectorChoice } from '../../detectors/resolve.ts';
import type { DetectorSetup } from '../../detectors/setup.ts';
import { nonEmpty, type RunFlags } from './common.ts';
import { addModelFlags, chooseModel, type ModelFlags } from './model.ts';

/** A guard's options as flags. Each has the name of its option, and is passed on as it is. */
const SETUP_FLAGS = {
  window: ['--window <n>', 'read the page in overlapping windows of this many characters', looseNumber],
  maxChars: ['--max-chars <n>', 'read only this many characters, and say so', looseNumber],
  prefilter: ['--prefilter <name>', 'builtin, builtin-fast or builtin:FILE picks the parts that the detector reads'],
  allow: ['--allow <score>', 'a score at or below this passes (default: 0.3)', looseNumber],
  act: ['--act <score>', 'a score at or above this is a detection (default: 0.7)', looseNumber],
  threshold: ['--threshold <score>', 'one cut-off in place of those two, with no uncertain band', looseNumber],
  onUncertain: ['--on-uncertain <action>', 'allow, block or redact (default: allow in a guard, no decision in a run)'],
  onFailure: ['--on-failure <policy>', 'closed, open or error (default: closed in a guard, error in a run)'],
  pageTimeout: ['--page-timeout <seconds>', 'the timeout per page (default: it grows with the windows)', looseNumber],
} satisfies { [Name in keyof DetectorSetup]: [string, string, typeof looseNumber?] };

type SetupFlag = keyof typeof SETUP_FLAGS;

export const SETUP_FLAG_NAMES = Object.keys(SETUP_FLAGS) as SetupFlag[];

export interface DetectorFlags extends ModelFlags, Pick<DetectorSetup, SetupFlag> {
  detector?: string;
  predict?: string;
  prompt?: 'published' | 'builtin';
  promptFile?: string;
  explanations?: boolean;
}

/** The library checks these numbers itself, so that it can report every problem together. */
export function looseNumber(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

export function addDetectorFlags(command: Command): Command {
  const detector = new Option('--detector <name>', `${DETECTOR_NAMES} (default: builtin)`).argParser(nonEmpty);
  const predict = new Option('--predict <module:function>', 'your own function, in JavaScript, TypeScript or Python');
  const prompt = new Option(
    '--prompt <name>',
    "the leaderboard's or ours (default: published on the Hub, else builtin)",
  );
  command.optionsGroup('Detector:').addOption(detector.conflicts('predict')).addOption(predict);
  for (const [flag, help, parse = String] of Object.values(SETUP_FLAGS)) command.option<unknown>(flag, help, parse);
  return addModelFlags(command)
    .addOption(prompt.choices(['published', 'builtin']).conflicts('promptFile'))
    .option('--prompt-file <file>', 'any other system prompt', nonEmpty)
    .option('--explanations', "save the model's explanations, which can quote gated pages");
}

export function chooseSetup(flags: DetectorFlags): DetectorSetup {
  return { detector: chooseBare(flags), ...Object.fromEntries(SETUP_FLAG_NAMES.map((name) => [name, flags[name]])) };
}

/** With no flag about reading, a function or a model is given each page whole, as in the official SDK. */
export function chooseDetector(flags: DetectorFlags): DetectorChoice {
  const { detector, ...reading } = chooseSetup(flags);
  const plain = flags.detector === undefined && Object.values(reading).every((value) => value === undefined);
  return plain && detector ? detector : { detector, ...reading };
}

function chooseBare(flags: DetectorFlags): DetectorSetup['detector'] {
  const { detector, predict, prompt, promptFile, inputPrice, outputPrice, explanations } = flags;
  const model = chooseModel(flags);
  if (model && (detector ?? predict) !== undefined) {
    throw new BrowseSafeError('bad_option', `--model cannot be used with --${predict ? 'predict' : 'detector'} here`, {
      hint: 'Choose one detector.',
    });
  }
  if (model) return { ...model, prompt, promptFile, explanations };
  // --endpoint and --max-tokens are let through beside --predict, as the official SDK does.
  const stray = [prompt, promptFile, inputPrice, outputPrice, explanations, ...(predict ? [] : [flags.endpoint])];
  if (stray.some((value) => value !== undefined)) {
    throw new BrowseSafeError('bad_option', 'Endpoints, prompts, prices and explanations apply only to --model', {
      hint: 'Add --model NAME, or leave them out.',
    });
  }
  if (predict?.includes(':') === false) {
    throw new BrowseSafeError('bad_option', `${quote(predict)} is not MODULE:FUNCTION`, {
      hint: 'Name both, as in detector.py:predict or ./detector.ts:default.',
    });
  }
  // A module of the user's may be called builtin or hf.
  if (predict !== undefined) return isNamedDetector(predict) ? `./${predict}` : predict;
  return detector;
}

export function noDecision(view: View, { output }: RunFlags): BrowseSafeError {
  const retry = output ? ' If the cause lay outside the detector, run again with --resume --retry-errors.' : '';
  return new BrowseSafeError('no_decision', `The detector gave no valid decision on any ${view} page`, {
    hint: `The warnings above say why.${retry}`,
  });
}
