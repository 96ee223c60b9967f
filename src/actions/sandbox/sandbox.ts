import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped, warn } from '../../core/events.ts';
import { statOf } from '../../core/locations.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import type { SandboxChoice } from '../../formats/action-choices.ts';
import type { Isolation } from '../../formats/mind2web-sc.ts';
import { bubblewrapLaunch } from './bubblewrap.ts';
import { type Execution, execute, type Launch, MEMORY_LIMIT_MB, OUTPUT_LIMIT_KB } from './execution.ts';
import { makeSnapshot, pyodideLaunch, snapshotPath } from './pyodide.ts';

/** Works only if `CheckRule` and the standard library do, and a new process cannot be made. */
const PROBE = `import os, sys
try:
    os.fork()
except OSError:
    print(CheckRule({"probe": {"info": "n", "operator": ">", "value": 1, "violation": sys.version.split()[0]}}, {"n": 0})[1])`;
/** The Inspect port has Python 3.12, the first to allow the same quotes inside an f-string as around it. */
const INSPECT_PYTHON = 12;
/** Put before a program, it selects the Inspect port's `CheckRule`. No Python program can begin so. */
const AS_INSPECT = '\0inspect\n';
const PROBE_LIMIT_S = 30;
/** More would take time from each other, and a program's time is measured by the clock. */
const PROGRAMS_AT_ONCE = 2 * availableParallelism();

export interface Sandbox {
  isolation: Isolation;
  run(program: string): Promise<Outcome<Execution>>;
}

type Probed = Outcome<{ launch: Launch; python: string }>;

async function probe(launch: Launch): Promise<Probed> {
  const ran = await execute(launch, PROBE, PROBE_LIMIT_S);
  if (ran.status === 'error') return ran;
  const python = /^3\.\S+(?=\n$)/.exec(ran.value.stdout)?.[0];
  if (python && !ran.value.fault) return { status: 'ok', value: { launch, python } };
  return failed('sandbox', ran.value.fault?.message ?? 'A trial program gave the wrong answer');
}

async function probeBubblewrap(): Promise<Probed> {
  const launch = bubblewrapLaunch();
  return launch.status === 'ok' ? probe(launch.value) : launch;
}

/** From the cached snapshot, else from a new one, else cold: snapshots are a private part of Pyodide. */
async function probePyodide(job: JobOptions): Promise<Probed> {
  const path = snapshotPath();
  const cached = statOf(path) && (await probe(pyodideLaunch(path)));
  if (cached?.status === 'ok') return cached;
  const fresh = await makeSnapshot(path).then(
    () => probe(pyodideLaunch(path)),
    () => undefined,
  );
  if (fresh?.status === 'ok') return fresh;
  throwIfStopped(job);
  const cold = await probe(pyodideLaunch());
  if (cold.status === 'ok') warn(job, `No snapshot of Pyodide could be kept in ${path}, so programs start slowly.`);
  return cold;
}

const BACKENDS = [
  { backend: 'bubblewrap', boundary: 'kernel', start: probeBubblewrap },
  { backend: 'pyodide', boundary: 'process', start: probePyodide },
] as const;

/** The first back end that runs a trial program. There is no unsandboxed one to fall back on. */
export async function openSandbox(
  choice: SandboxChoice,
  seconds: number,
  { inspectCompatible, ...job }: JobOptions & { inspectCompatible?: boolean } = {},
): Promise<Sandbox> {
  const problems: string[] = [];
  for (const { backend, boundary, start } of BACKENDS.filter((each) => [each.backend, 'auto'].includes(choice))) {
    const probed = await start(job).catch((error: unknown) => failed('sandbox', oneLine(describeThrown(error))));
    throwIfStopped(job);
    if (probed.status === 'ok') {
      const { launch, python } = probed.value;
      if (inspectCompatible && Number(python.split('.')[1]) < INSPECT_PYTHON) {
        const problem = `Python ${python} refuses some programs that the Inspect port's 3.${INSPECT_PYTHON} runs`;
        problems.push(`${backend}: ${problem}`);
        if (choice === 'auto') continue;
        warn(job, `${problem}, so a score may differ.`);
      }
      const limits = { seconds, memoryMb: MEMORY_LIMIT_MB, outputKb: OUTPUT_LIMIT_KB };
      const inTurn = pLimit(PROGRAMS_AT_ONCE);
      return {
        isolation: { backend, boundary, python, limits },
        run: (program) => inTurn(execute, launch, inspectCompatible ? AS_INSPECT + program : program, seconds),
      };
    }
    problems.push(`${backend}: ${probed.failure.message}`);
  }
  throw new BrowseSafeError('sandbox_unavailable', `No sandbox works, so no model was called. ${problems.join('; ')}`, {
    hint:
      choice === 'bubblewrap'
        ? 'Install bubblewrap and python3 and allow user namespaces, or choose the pyodide sandbox.'
        : 'Install browsesafe-ts again, or use the method "rules", which runs no code.',
  });
}
