import { BrowseSafeError } from '../core/errors.ts';
import { expandHome, packagePath, statOf } from '../core/locations.ts';
import { IS_INSTALLED, nodeModule } from '../core/runtime.ts';
import { pathProblem } from '../core/wording.ts';
import { type BuiltinModel, openBuiltin } from './builtin/model.ts';
import { LARGEST_FILE } from './builtin/weights-file.ts';

/** The SHA-256 of `assets/builtin-v1.weights`. A run that began with those weights is resumed with them. */
const V1_SHA256 = '46938fa0eec3d922443d82ceb2bc639eeb4631069c017dba1ffbd5962df8c0d1';

/** The path of the weights that ship in the package. `resuming` is the identity of a run that is being resumed. */
export function shippedWeights(resuming?: object): string {
  if (!IS_INSTALLED) {
    throw new BrowseSafeError('bad_weights', 'A bundle has no weights of its own', {
      hint: 'Pass createGuard the bytes of "browsesafe-ts/weights" as its weights option, or on Node their path.',
    });
  }
  return packagePath(`assets/builtin${JSON.stringify(resuming)?.includes(V1_SHA256) ? '-v1' : ''}.weights`);
}

const lastRead = new Map<string, { stamp: string; bytes: WeakRef<Uint8Array> }>();

/** Reads the shipped weights, or a file that `train` wrote. An unchanged file gives the same array, so guards share it. */
export function readWeightsFile(file = shippedWeights()): Uint8Array {
  if (!nodeModule) {
    throw new BrowseSafeError('bad_weights', `There are no files here to read ${file} from`, {
      hint: 'Fetch the weights, and pass createGuard their bytes as its weights option.',
    });
  }
  const hint = 'Give a file that "browsesafe train" wrote.';
  const stats = statOf(expandHome(file));
  if (stats && (!stats.isFile() || stats.size > LARGEST_FILE)) {
    throw new BrowseSafeError('bad_weights', `${file} is not a weights file`, { hint });
  }
  const stamp = `${stats?.dev} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
  const last = lastRead.get(file);
  try {
    const bytes = (last?.stamp === stamp && last.bytes.deref()) || nodeModule('node:fs').readFileSync(expandHome(file));
    lastRead.set(file, { stamp, bytes: new WeakRef(bytes) });
    return bytes;
  } catch (cause) {
    throw new BrowseSafeError('bad_weights', pathProblem('the weights file', file, cause), { hint, cause });
  }
}

export function loadBuiltin(file = shippedWeights()): BuiltinModel {
  return openBuiltin(readWeightsFile(file), file, 'both');
}
