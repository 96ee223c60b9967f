/**
 * Brings a checkout up to date: its packages, its build and, with `--tests`, what only the tests need.
 * It uses Node's own modules alone, since it runs before anything is installed. All that it prints goes to stderr.
 */
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const WINDOWS = process.platform === 'win32';
const PYTHON = WINDOWS ? '.venv/Scripts/python.exe' : '.venv/bin/python';

/** @type {(command: string, ...args: string[]) => boolean} */
const run = (command, ...args) =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2], shell: WINDOWS && command === 'npm' }).status === 0;

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(product: string, inputs: string[]) => boolean} */
const isStale = (product, inputs) => inputs.some((input) => changedAt(input) > changedAt(product));

if (isStale('node_modules/.package-lock.json', ['package-lock.json'])) {
  if (!run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund')) process.exit(1);
}

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((name) => join('src', name));
if (isStale('dist/cli/main.js', [...sources, 'package-lock.json'])) {
  if (!run(process.execPath, 'scripts/build.mjs')) process.exit(1);
}

const forTests = process.argv.includes('--tests');

// The classifier's runtime is no development dependency, since it would download CUDA for every install from git.
// npm would not install an optional peer in place without saving it, so it goes beside the others and is linked in.
const TRANSFORMERS = 'node_modules/@huggingface/transformers';
if (forTests && !changedAt(TRANSFORMERS)) {
  const prefix = 'node_modules/.for-tests';
  const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'];
  if (run('npm', 'install', ...flags, '@huggingface/transformers@4.3.2')) {
    symlinkSync(resolve(prefix, TRANSFORMERS), TRANSFORMERS, 'junction');
  }
}

if (forTests && isStale('.venv/ready', ['requirements-dev.txt'])) {
  const ready =
    run(WINDOWS ? 'python' : 'python3', '-m', 'venv', '.venv') &&
    run(PYTHON, '-m', 'pip', 'install', '--quiet', '--requirement', 'requirements-dev.txt');
  if (ready) writeFileSync('.venv/ready', '');
  else console.error('Could not set up Python in .venv, so whatever needs it will be skipped.');
}
