import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { writeWhole } from '../../core/files.ts';
import { cacheFolder, packagePath } from '../../core/locations.ts';
import { type Launch, MEMORY_LIMIT_MB, RUNNER } from './execution.ts';

const HOST = packagePath('dist/actions/sandbox/pyodide-host.js');
const PAGES_A_MB = 16;
const SNAPSHOT_LIMITS = { timeout: 120_000, maxBuffer: 256 * 2 ** 20 };

const require = createRequire(import.meta.url);

/** Node, allowed to read only the code that it runs, and to start or evaluate nothing. */
function hostCommand(runner?: string, snapshot?: string): string[] {
  const pyodide = dirname(require.resolve('pyodide/package.json'));
  // Pyodide imports ws as it loads. Under pnpm, the one beside it is a link to the real one.
  const ws = [dirname(createRequire(join(pyodide, 'package.json')).resolve('ws/package.json')), join(pyodide, '../ws')];
  const args = [runner, snapshot].filter((path) => path !== undefined);
  const readable = new Set([HOST, RUNNER, packagePath('package.json'), pyodide, ...ws, ...args]);
  return [
    process.execPath,
    process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
    ...[...readable].map((path) => `--allow-fs-read=${path}`),
    '--disallow-code-generation-from-strings',
    `--wasm-max-mem-pages=${MEMORY_LIMIT_MB * PAGES_A_MB}`,
    '--no-warnings',
    // A program ends before optimised code could repay its compiling, which would double the time of a run.
    '--liftoff-only',
    // A cold start tests for features by compiling, which lazy validation would let pass.
    ...(snapshot ? ['--wasm-lazy-validation'] : []),
    HOST,
    pyodide,
    ...args,
  ];
}

/** Starts Pyodide from a snapshot of its memory, which is five times as quick, or else cold. */
export function pyodideLaunch(snapshot?: string): Launch {
  // Its files and JavaScript objects live outside the WebAssembly memory that the flag bounds.
  return { command: hostCommand(RUNNER, snapshot), residentLimitMb: 2 * MEMORY_LIMIT_MB };
}

export function snapshotPath(): string {
  const { version } = require('pyodide/package.json') as { version: string };
  return resolve(cacheFolder(), 'sandbox', `pyodide-${version}-node-${Number.parseInt(process.versions.node, 10)}.bin`);
}

/** No program ever runs in the process that makes it, so none can leave a trace for the next. */
export async function makeSnapshot(path: string): Promise<void> {
  const [node, ...args] = hostCommand();
  const { stdout } = await promisify(execFile)(node as string, args, {
    env: {},
    encoding: 'buffer',
    ...SNAPSHOT_LIMITS,
  });
  await writeWhole(path, stdout);
}
