import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/core/locations.ts';
import { Gate, readGateLayout } from '../../src/detectors/builtin/judge/gate.ts';
import { decodeWeights } from '../../src/detectors/builtin/weights-file.ts';

/** scripts/weights/tiny_judge.py wrote these. `tiny.weights` holds its 4-bit export, and `gated.weights` its gate too. */
export const twoStageFixture = (name) => readFileSync(packagePath(`test/fixtures/v2/two-stage/${name}`));

export const tiny = decodeWeights(twoStageFixture('tiny.weights'), 'tiny.weights');
export const gated = decodeWeights(twoStageFixture('gated.weights'), 'gated.weights');
const first = decodeWeights(readFileSync(packagePath('assets/builtin-v1.weights')), 'builtin-v1.weights');

/** A gate with a margin of 2 that gives every passage the same estimate. */
function gateSaying(estimate) {
  const layout = readGateLayout(new Uint8Array(gated.second.gate.layout.bytes));
  layout.unit.fill(0).fill(estimate, -1);
  return new Gate(layout, gated.second.judge.layout);
}

/**
 * A trained first stage with the tiny second one. With `says`, the second gives every passage those log-odds, and with
 * `gateSays` it has a gate that does so.
 */
export function twoStages({ says, gateSays, ...calibration } = {}) {
  const { judge } = tiny.second;
  return {
    ...first,
    second: {
      judge: says === undefined ? judge : judge.withUnit([...Array(judge.layout.width).fill(0), says]),
      gate: gateSays === undefined ? undefined : gateSaying(gateSays),
      calibration: { ...tiny.second.calibration, ...calibration },
    },
  };
}
