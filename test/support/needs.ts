import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { beforeEach } from 'vitest';
import { findChromium } from '../../src/browser/chromium.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const SHARED = resolve(ROOT, '../shared');
export const VENV_PYTHON = resolve(ROOT, '.venv/bin/python');

const runs = (command, ...args) => spawnSync(command, args).status === 0;

const NEEDS = {
  shared: ['../shared is not beside the checkout', () => existsSync(SHARED)],
  python: ['python3 is not on the path', () => runs('python3', '--version')],
  venv: ['.venv could not be set up', () => existsSync(resolve(ROOT, '.venv/ready'))],
  transformers: [
    '@huggingface/transformers is not installed',
    () => existsSync(resolve(ROOT, 'node_modules/@huggingface/transformers')),
  ],
  git: ['git is not on the path', () => runs('git', '--version')],
  chromium: ['Chromium is not installed', () => findChromium() !== undefined],
  bubblewrap: ['bubblewrap is not on the path', () => runs('bwrap', '--version')],
  redis: ['redis-server is not on the path', () => runs('redis-server', '--version')],
  openssl: ['openssl is not on the path', () => runs('openssl', 'version')],
  bash: ['bash is not on the path', () => runs('bash', '--version')],
};

/** Skips every test of the enclosing suite, with the reason, unless the machine has these. */
export function needs(...names) {
  const missing = names.map((name) => NEEDS[name]).find(([, isPresent]) => !isPresent());
  beforeEach(({ skip }) => skip(missing !== undefined, missing?.[0]));
}
