/** Joins a first stage, the output of export_judge.py and a calibration into one weights file. */

import { readFileSync, writeFileSync } from 'node:fs';
import { sha256 } from '../../src/core/hash.ts';
import { type Calibration, calibrationProblem } from '../../src/detectors/builtin/calibration.ts';
import { Judge } from '../../src/detectors/builtin/judge/judge.ts';
import { readLayout } from '../../src/detectors/builtin/judge/layout.ts';
import { decodeWeights, encodeWeights, LARGEST_FILE } from '../../src/detectors/builtin/weights-file.ts';

const [firstFile, judgeFile, calibrationFile, output] = process.argv.slice(2);
if (!firstFile || !judgeFile || !calibrationFile || !output) {
  throw new Error('Usage: pack.ts FIRST.weights judge.bin calibration.json OUTPUT.weights');
}

const layout = readLayout(new Uint8Array(readFileSync(judgeFile)));
if (!layout) throw new Error(`${judgeFile} is not a second stage of a shape that judge/layout.ts accepts`);
const calibration: Calibration = JSON.parse(readFileSync(calibrationFile, 'utf8'));
const problem = calibrationProblem(calibration);
if (problem) throw new Error(`In ${calibrationFile}, ${problem}`);

const first = decodeWeights(readFileSync(firstFile), firstFile);
const bytes = encodeWeights({ ...first, second: { judge: new Judge(layout), calibration } });
if (bytes.length > LARGEST_FILE) throw new Error(`The file would have ${bytes.length} bytes, over ${LARGEST_FILE}`);
writeFileSync(output, bytes);
console.log(`${output}: ${bytes.length} bytes, SHA-256 ${sha256(bytes)}`);
