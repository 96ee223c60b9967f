/**
 * Brings a checkout up to date: its packages, its build and, with `--tests`, what only the tests need.
 * It uses Node's own modules alone, since it runs before anything is installed. All that it prints goes to stderr.
 */
import { spawn } from 'node:child_process';
import { readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const WINDOWS = process.platform === 'win32';
const PYTHON = WINDOWS ? '.venv/Scripts/python.exe' : '.venv/bin/python';
const NPM_FLAGS = ['--ignore-scripts', '--no-audit', '--no-fund'];

/** @type {(command: string, ...args: string[]) => Promise<boolean>} */
const run = (command, ...args) =>
  new Promise((succeeded) =>
    spawn(command, args, { stdio: ['ignore', 2, 2], shell: WINDOWS && command === 'npm' })
      .on('error', () => succeeded(false))
      .on('close', (code) => succeeded(code === 0)),
  );

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(product: string, inputs: string[]) => boolean} */
const isStale = (product, inputs) => inputs.some((input) => changedAt(input) > changedAt(product));

/** @type {() => Promise<boolean>} */
const installPackages = async () =>
  !isStale('node_modules/.package-lock.json', ['package-lock.json']) || run('npm', 'ci', '--include=dev', ...NPM_FLAGS);

/** @type {() => Promise<boolean>} */
async function build() {
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((name) => join('src', name));
  return !isStale('dist/cli/main.js', [...sources, 'package-lock.json']) || run(process.execPath, 'scripts/build.mjs');
}

/**
 * The classifier's runtime is no development dependency, since it would download CUDA for every install from git.
 * npm would not install an optional peer in place without saving it, so it goes beside the others and is linked in.
 * @type {() => Promise<void>}
 */
async function installTransformers() {
  const [link, prefix] = ['node_modules/@huggingface/transformers', 'node_modules/.for-tests'];
  if (changedAt(link)) return;
  if (await run('npm', 'install', '--prefix', prefix, ...NPM_FLAGS, '@huggingface/transformers@4.3.2')) {
    symlinkSync(resolve(prefix, link), link, 'junction');
  }
}

/** @type {() => Promise<void>} */
async function installPython() {
  if (!isStale('.venv/ready', ['requirements-dev.txt'])) return;
  const ready =
    (await run(WINDOWS ? 'python' : 'python3', '-m', 'venv', '.venv')) &&
    // Python compiles a module when it is first imported, and most of these never are.
    (await run(PYTHON, '-m', 'pip', 'install', '--quiet', '--no-compile', '--requirement', 'requirements-dev.txt'));
  if (ready) writeFileSync('.venv/ready', '');
  else console.error('Could not set up Python in .venv, so whatever needs it will be skipped.');
}

const forTests = process.argv.includes('--tests');
const python = forTests && installPython();
const [built] = (await installPackages()) ? await Promise.all([build(), forTests && installTransformers()]) : [false];
await python;
if (!built) process.exit(1);
