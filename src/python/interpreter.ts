import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BrowseSafeError } from '../core/errors.ts';
import { envPath, packagePath } from '../core/locations.ts';

const PROBE_LIMIT_MS = 30_000;

/** Exits 0 on a supported Python that can import the top-level module named in its argument, if there is one. */
const PROBE = `import sys, importlib.util as u
sys.exit(sys.version_info < (3, 9) or not all(map(u.find_spec, sys.argv[1:])))`;

function probe(interpreter: string, ...modules: string[]): Promise<boolean> {
  return promisify(execFile)(interpreter, ['-B', '-c', PROBE, ...modules], { timeout: PROBE_LIMIT_MS }).then(
    () => true,
    () => false,
  );
}

/** `BROWSESAFE_PYTHON`, else `python3` or `python` on the path. Undefined only if none was named and none is there. */
export async function findPython(): Promise<string | undefined> {
  const named = envPath('BROWSESAFE_PYTHON');
  for (const candidate of named ? [named] : ['python3', 'python']) {
    if (await probe(candidate)) return candidate;
  }
  if (named) throw noPython(`BROWSESAFE_PYTHON is ${named}, which does not run as Python 3.9 or later`);
  return undefined;
}

export async function requirePython(): Promise<string> {
  const interpreter = await findPython();
  if (!interpreter) throw noPython('Python 3.9 or later is not on the path, as python3 or python');
  return interpreter;
}

function noPython(message: string): BrowseSafeError {
  return new BrowseSafeError('function_unloadable', message, {
    hint: 'Set BROWSESAFE_PYTHON to an interpreter, such as .venv/bin/python.',
  });
}

/** Looks for the module's top-level package without running any of it. */
export function canImport(interpreter: string, module: string): Promise<boolean> {
  return probe(interpreter, module.replace(/\..*/s, ''));
}

/** The command line of `host.py`: unbuffered, so that prints appear at once, and leaving no bytecode behind. */
export function pythonHost(interpreter: string): string[] {
  return [interpreter, '-u', '-B', packagePath('dist/python/host.py')];
}

/** Where an installed package's files are, found without importing it. */
export async function findPackageFolder(name: string): Promise<string | undefined> {
  const interpreter = await findPython().catch(() => undefined);
  if (!interpreter) return undefined;
  const script = 'import sys, importlib.util as u; print(list(u.find_spec(sys.argv[1]).submodule_search_locations)[0])';
  return promisify(execFile)(interpreter, ['-B', '-c', script, name], { timeout: PROBE_LIMIT_MS }).then(
    ({ stdout }) => stdout.trim().split('\n').at(-1),
    () => undefined,
  );
}
