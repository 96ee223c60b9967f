import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { vi } from 'vitest';
import { ROOT } from './needs.ts';

export const BROWSESAFE = [process.execPath, join(ROOT, 'dist/cli/main.js')];

/** Starts a program. `done` gives its exit code and output, with `json` for a JSON result. */
export function start([command, ...args], { cwd, env } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const done = new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code) => {
      const result = { code, ...output };
      resolve(Object.defineProperty(result, 'json', { get: () => JSON.parse(output.stdout) }));
    });
  });
  return { child, output, done };
}

/** A string is split at its spaces; a list is taken as it is. */
export const words = (line) => (typeof line === 'string' ? line.split(' ') : line);

export const startBrowsesafe = (line, options) => start([...BROWSESAFE, ...words(line)], options);
export const browsesafe = (line, options) => startBrowsesafe(line, options).done;

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
