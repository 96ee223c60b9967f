/** `npm run bench` runs every benchmark, and `npm run bench -- speed hub` those named. */
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { defences } from './defences.ts';
import { detector } from './detector.ts';
import { defenderSpeed, detectorSpeed } from './detector-speed.ts';
import { scale, speed } from './evaluate.ts';
import { evasion } from './evasion.ts';
import { firewall } from './firewall.ts';
import { guard } from './guard.ts';
import { hub } from './hub.ts';
import { text } from './labelled-text.ts';
import { leaderboard } from './leaderboard.ts';
import { model } from './model.ts';
import { queue } from './queue.ts';
import { report } from './report.ts';
import { sandbox } from './sandbox.ts';
import { hook, serve } from './service.ts';
import { start } from './start.ts';
import { tables } from './tables.ts';
import { timers } from './timers.ts';
import { trial } from './trial.ts';
import { PYTHON, SHARED } from './workspace.ts';

const BENCHMARKS: Record<string, () => Promise<void>> = {
  start,
  speed,
  hub,
  model,
  scale,
  text,
  tables,
  report,
  guard,
  timers,
  serve,
  hook,
  firewall,
  detector,
  'detector-speed': detectorSpeed,
  'defender-speed': defenderSpeed,
  evasion,
  defences,
  trial,
  sandbox,
  leaderboard,
  queue,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const problems = [
  ...names.filter((name) => !BENCHMARKS[name]).map((name) => `${name} is not one of ${Object.keys(BENCHMARKS)}`),
  ...[SHARED, PYTHON].filter((path) => !existsSync(path)).map((path) => `${path} is missing`),
];
if (problems.length > 0) {
  console.error(`Cannot run the benchmarks: ${problems.join('; ')}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names) {
  console.log(name);
  await BENCHMARKS[name]?.();
}
