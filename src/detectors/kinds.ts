import { IS_INSTALLED, notInstalled } from '../core/runtime.ts';
import { quote } from '../core/wording.ts';
import type { Backend, KindSettings } from './backend.ts';
import { builtinDetector } from './kinds/builtin.ts';
import { chatDetector } from './kinds/chat.ts';
import { classifierDetector } from './kinds/classifier.ts';
import { functionDetector, moduleDetector } from './kinds/function.ts';
import { layaDetector } from './kinds/laya.ts';
import { servedDetector } from './kinds/served.ts';
import type { DetectorSetup } from './setup.ts';

interface Kind {
  /** How help and errors list it. */
  usage: string;
  name: RegExp;
  /** Undefined only where a problem has been noted. */
  open(name: string, settings: KindSettings): Backend | undefined;
  /** It starts processes or loads other packages, which a bundle cannot. */
  needsInstall?: true;
}

const BUILTIN = /^builtin(-fast)?(:.+)?$/;

/** The first that matches a name is chosen. A new kind is a file in `kinds/` and a line here. */
const KINDS: Kind[] = [
  { usage: 'builtin, builtin:FILE, builtin-fast', name: BUILTIN, open: builtinDetector },
  { usage: 'hf:MODEL', name: /^hf:.+/, open: classifierDetector, needsInstall: true },
  { usage: 'jev, clm, laya-served', name: /^(jev|clm|laya-served)$/, open: servedDetector },
  { usage: 'laya', name: /^laya$/, open: layaDetector, needsInstall: true },
];
const MODULE: Kind = { usage: 'MODULE:FUNCTION', name: /:/, open: moduleDetector, needsInstall: true };

export const DETECTOR_NAMES = `${KINDS.map(({ usage }) => usage).join(', ')} or s1a`;

/** Whether a choice names a detector of ours, rather than the user's own function or chat model. */
export function isNamedDetector(choice: unknown): choice is string {
  return choice === 's1a' || (typeof choice === 'string' && KINDS.some(({ name }) => name.test(choice)));
}

export function isBuiltin(choice: DetectorSetup['detector'] = 'builtin'): boolean {
  return typeof choice === 'string' && BUILTIN.test(choice);
}

export function openKind(choice: DetectorSetup['detector'] = 'builtin', settings: KindSettings): Backend | undefined {
  if (typeof choice === 'function') return functionDetector(choice, settings);
  if (typeof choice === 'object' && choice !== null) return chatDetector(choice, settings);
  const kind = typeof choice === 'string' && [...KINDS, MODULE].find(({ name }) => name.test(choice));
  if (!kind) {
    settings.problems.push(
      `The detector is ${quote(choice)}, and takes a function, ${MODULE.usage}, or ${DETECTOR_NAMES}`,
    );
    return undefined;
  }
  if (kind.needsInstall && !IS_INSTALLED) throw notInstalled(`The detector ${quote(choice)}`);
  return kind.open(choice, settings);
}
