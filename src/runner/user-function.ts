import { basename, extname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BrowseSafeError } from '../core/errors.ts';
import { expandHome, packagePath, statOf } from '../core/locations.ts';
import { quote } from '../core/wording.ts';
import { canImport, findPython, pythonHost, requirePython } from '../python/interpreter.ts';

const EXTENSIONS = ['.ts', '.mts', '.cts', '.tsx', '.js', '.mjs', '.cjs', '.py'];
const PYTHON_NAME = /^[\p{ID_Start}_]\p{ID_Continue}*(\.[\p{ID_Start}_]\p{ID_Continue}*)*$/u;

/** A function that a worker process can load. */
export interface UserFunction {
  /** Names it in results. It has no folder in it, so a run can resume from another checkout. */
  label: string;
  module: string;
  name: string;
  path?: string;
  /** The command line of its host. */
  command: string[];
  loadHint: string;
  /** Whether that host can use a shared file. */
  hasSharedFile?: boolean;
}

type Location = Pick<UserFunction, 'module' | 'path' | 'command' | 'loadHint' | 'hasSharedFile'>;

/** Finds `MODULE:FUNCTION`: a file, a module in the working folder, an npm package or an installed Python module. */
export async function findUserFunction(spec: string): Promise<UserFunction> {
  const [, module, name] = /^(.+):([^:\\/]+)$/.exec(spec.trim()) ?? [];
  if (!module || !name) {
    throw new BrowseSafeError('bad_option', `${quote(spec)} is not MODULE:FUNCTION`, {
      hint: 'Name both, as in detector.py:predict or ./detector.ts:default.',
    });
  }
  const location = (await findFile(module)) ?? (await findInstalled(module));
  return { ...location, name, label: `${location.module}:${name}` };
}

async function findFile(module: string): Promise<Location | undefined> {
  const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
  const stem = resolve(expandHome(module));
  const dotted = PYTHON_NAME.test(module) ? resolve(...module.split('.')) : stem;
  const guesses = [...EXTENSIONS.map((extension) => stem + extension), `${dotted}.py`, join(dotted, '__init__.py')];
  const exact = EXTENSIONS.includes(extname(stem)) && isFile(stem);
  const [path, other] = exact ? [stem] : [...new Set(guesses)].filter(isFile);
  if (!path) return undefined;
  if (other) throw ambiguous(module, relative('.', path), relative('.', other));
  if (!path.endsWith('.py')) return inJavaScript(basename(path), path);
  // A dotted name is imported by that name, as the Python SDK does, which also serves packages with no __init__.py.
  if (!exact && PYTHON_NAME.test(module) && module.includes('.')) return inPython(await requirePython(), module);
  return inPython(await requirePython(), basename(path.replace(/[\\/]__init__\.py$/, '')), path);
}

async function findInstalled(module: string): Promise<Location> {
  const { createJiti } = await import('jiti');
  const url = createJiti(resolve('index.js')).esmResolve(module, { try: true });
  const npmPath = url?.startsWith('file:') ? fileURLToPath(url) : undefined;
  const python = PYTHON_NAME.test(module) ? await findPython() : undefined;
  if (python && (await canImport(python, module))) {
    if (npmPath) throw ambiguous(module, `the npm package ${module}`, `the Python module ${module}`);
    return inPython(python, module);
  }
  if (npmPath && EXTENSIONS.includes(extname(npmPath))) return inJavaScript(module, npmPath);
  throw new BrowseSafeError('function_not_found', `Cannot find the module ${module}`, {
    hint:
      `It is not a .ts, .js, .mjs or .py file here, an npm package${python ? `, or importable by ${python}` : ''}. ` +
      'Give its path, or set BROWSESAFE_PYTHON to the interpreter that has it.',
  });
}

function inJavaScript(module: string, path: string): Location {
  // Page strings fill the young generation as fast as they come; at its default size that is 30 MB more a worker.
  // Workers already fill the cores, so the collector's own threads would only cost a twelfth more time.
  const command = [
    process.execPath,
    '--max-semi-space-size=4',
    '--single-threaded-gc',
    packagePath('dist/runner/javascript-host.js'),
  ];
  const loadHint = 'Check that it runs alone, and that its packages are installed.';
  return { module, path, command, loadHint, hasSharedFile: true };
}

function inPython(interpreter: string, module: string, path?: string): Location {
  const loadHint = `Check that ${interpreter} can import it, or set BROWSESAFE_PYTHON to another interpreter.`;
  return { module, path, command: pythonHost(interpreter), loadHint };
}

function ambiguous(module: string, first: string, second: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', `${module} could be ${first} or ${second}`, {
    hint: 'Give the path of the file that you mean, with its extension.',
  });
}
