/** `npm run weights` makes assets/builtin.weights, and `npm run weights -- calibrate report` takes the steps named. */

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { sha256 } from '../../src/core/hash.ts';
import { seededRandom } from '../../src/core/random.ts';
import { Gate, readGateLayout } from '../../src/detectors/builtin/judge/gate.ts';
import { Judge } from '../../src/detectors/builtin/judge/judge.ts';
import { readLayout } from '../../src/detectors/builtin/judge/layout.ts';
import { decodeWeights, encodeWeights, type Stages } from '../../src/detectors/builtin/weights-file.ts';
import { calibrateBoth, calibrateFirst } from './calibrate.ts';
import { realText, trainFirstStage } from './first-stage.ts';
import { writeJudgeText } from './judge-text.ts';
import { report, reportPeers } from './report.ts';
import { python, workFile } from './work.ts';

const SEED = 42;
const [FIRST, JUDGE, GATE] = [workFile('first.weights'), workFile('judge.bin'), workFile('gate.bin')];
const SHIPPED = 'assets/builtin.weights';

const readFirst = (): Stages => decodeWeights(readFileSync(FIRST), FIRST);

const RECIPE: Record<string, () => unknown> = {
  documents: () => python('documents.py'),
  async first() {
    const texts = await realText();
    writeFileSync(FIRST, encodeWeights(calibrateFirst(trainFirstStage(texts, seededRandom(SEED)))));
    writeJudgeText(texts, readFirst(), seededRandom(SEED + 1));
  },
  second: () => python('train_judge.py'),
  gate() {
    python('ask_judge.py');
    python('train_gate.py');
  },
  calibrate() {
    python('export_judge.py', [workFile('judge'), JUDGE]);
    const layout = readLayout(new Uint8Array(readFileSync(JUDGE)));
    if (!layout) throw new Error(`${JUDGE} is not a second stage of a shape that judge/layout.ts accepts`);
    const gate = readGateLayout(new Uint8Array(readFileSync(GATE)));
    if (!gate) throw new Error(`${GATE} is not a gate of a shape that judge/gate.ts accepts`);
    const bytes = encodeWeights(calibrateBoth(readFirst(), new Judge(layout), new Gate(gate, layout)));
    // It refuses a file that is too large.
    decodeWeights(bytes, SHIPPED);
    writeFileSync(SHIPPED, bytes);
    console.log(`${SHIPPED}: ${bytes.length} bytes, SHA-256 ${sha256(bytes)}`);
  },
};

// The test half is scored only when it is asked for, so that it is not chosen by.
const STEPS: typeof RECIPE = { ...RECIPE, report, peers: reportPeers };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RECIPE);
const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
if (unknown) throw new Error(`${unknown} is not one of the steps: ${Object.keys(STEPS).join(', ')}`);
mkdirSync(workFile(''), { recursive: true });
for (const name of names) {
  console.log(`Step: ${name}`);
  await STEPS[name]?.();
}
