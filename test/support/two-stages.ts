import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/core/locations.ts';
import { decodeWeights } from '../../src/detectors/builtin/weights-file.ts';

/** scripts/weights/tiny_judge.py wrote these. `tiny.weights` holds its 4-bit export, as pack.ts joined it. */
export const twoStageFixture = (name) => readFileSync(packagePath(`test/fixtures/v2/two-stage/${name}`));

export const tiny = decodeWeights(twoStageFixture('tiny.weights'), 'tiny.weights');
const first = decodeWeights(readFileSync(packagePath('assets/builtin-v1.weights')), 'builtin-v1.weights');

/** A trained first stage with the tiny second one. With `says`, the second gives every passage those log-odds. */
export function twoStages({ says, ...calibration } = {}) {
  const { judge } = tiny.second;
  return {
    ...first,
    second: {
      judge: says === undefined ? judge : judge.withUnit([...Array(judge.layout.width).fill(0), says]),
      calibration: { ...tiny.second.calibration, ...calibration },
    },
  };
}
