import { quote } from '../../core/wording.ts';
import type { DetectorSetup } from '../reading/setup.ts';
import type { BackEnd, BackEndSettings } from './back-end.ts';
import { builtinBackEnd } from './builtin.ts';
import { classifierBackEnd } from './classifier.ts';
import { layaBackEnd } from './laya.ts';
import { BACK_END_NAMES, isBackEndName } from './names.ts';
import { servedBackEnd } from './served.ts';
import { chatBackEnd, functionBackEnd, moduleBackEnd } from './users-own.ts';

/** Undefined only where a problem has been noted. `asS1a` asks a decision model just as that adapter does. */
export function chooseBackEnd(
  choice: DetectorSetup['detector'] = 'builtin',
  settings: BackEndSettings,
  asS1a: boolean,
): BackEnd | undefined {
  if (typeof choice === 'object' && choice !== null) return chatBackEnd(choice, settings);
  if (settings.maxCost !== undefined) settings.problems.push('A limit on cost needs a chat model');
  if (typeof choice === 'function') return functionBackEnd(choice, settings);
  if (choice === 'jev' || choice === 'clm' || choice === 'laya-served') return servedBackEnd(choice, settings, asS1a);
  if (choice === 'laya') return layaBackEnd(settings, asS1a);
  if (typeof choice === 'string' && choice.includes(':') && !isBackEndName(choice))
    return moduleBackEnd(choice, settings);
  if (typeof choice === 'string' && isBackEndName(choice)) {
    return choice.startsWith('hf:') ? classifierBackEnd(choice, settings) : builtinBackEnd(choice, settings);
  }
  settings.problems.push(
    `The detector is ${quote(choice)}, and takes a function, MODULE:FUNCTION, or ${BACK_END_NAMES}`,
  );
  return undefined;
}
