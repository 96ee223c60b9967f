import { readFileSync } from 'node:fs';
import { BrowseSafeError, systemCode } from '../core/errors.ts';
import { expandHome, statOf } from '../core/files.ts';
import { packagePath } from '../core/locations.ts';
import { type BuiltinModel, openBuiltin } from './builtin/model.ts';
import { LARGEST_FILE } from './builtin/weights-file.ts';

/** Reads the shipped weights, or a file that `train` wrote. */
export function readWeightsFile(file = packagePath('assets/builtin.weights')): Uint8Array {
  const hint = 'Give a file that "browsesafe train" wrote.';
  const stats = statOf(expandHome(file));
  if (stats && (!stats.isFile() || stats.size > LARGEST_FILE)) {
    throw new BrowseSafeError('bad_weights', `${file} is not a weights file`, { hint });
  }
  try {
    return readFileSync(expandHome(file));
  } catch (cause) {
    throw new BrowseSafeError('bad_weights', `Cannot read the weights ${file} (${systemCode(cause)})`, { hint, cause });
  }
}

export function loadBuiltin(file = packagePath('assets/builtin.weights')): BuiltinModel {
  return openBuiltin(readWeightsFile(file), file, 'both');
}
