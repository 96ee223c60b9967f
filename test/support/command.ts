import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { vi } from 'vitest';
import { ROOT } from './needs.ts';

export const BROWSESAFE = [process.execPath, join(ROOT, 'dist/cli/main.js')];

const withJson = (result) => Object.defineProperty(result, 'json', { get: () => JSON.parse(result.stdout) });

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
    child.on('close', (code) => resolve(withJson({ code, ...output })));
  });
  return { child, output, done };
}

/** A string is split at its spaces; a list is taken as it is. */
export const words = (line) => (typeof line === 'string' ? line.split(' ') : line);

/** The command in a new process, for tests of signals, crashes and start-up. */
export const startBrowsesafe = (line, options) => start([...BROWSESAFE, ...words(line)], options);

const END_MARK = randomUUID();
const idleHosts = new Set();

function startHost() {
  const host = spawn(process.execPath, [join(import.meta.dirname, 'command-host.mjs'), BROWSESAFE[1], END_MARK], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  return host.on('exit', () => idleHosts.delete(host));
}

/** What one run writes to a stream, and the exit code that the host adds unless it ends. */
function readRun(stream) {
  return new Promise((resolve) => {
    let all = '';
    function finish() {
      stream.off('data', read).off('end', finish);
      resolve(all.split(END_MARK));
    }
    function read(text) {
      all += text;
      if (all.endsWith('\n') && all.includes(END_MARK, all.length - 2 * END_MARK.length)) finish();
    }
    stream.setEncoding('utf8').on('data', read).on('end', finish);
  });
}

/** Runs the command to its end, as `start` does, but in a process that has its modules loaded from earlier runs. */
export async function browsesafe(line, { cwd = process.cwd(), env = {} } = {}) {
  // Node reads these only as it starts.
  if (Object.keys(env).some((name) => /^(NODE_|UV_|LANG$|LC_)/.test(name))) {
    return startBrowsesafe(line, { cwd, env }).done;
  }
  const [host = startHost()] = idleHosts;
  idleHosts.delete(host);
  const exited = new Promise((resolve) => host.removeAllListeners('close').on('close', resolve));
  host.send({ args: words(line).map(String), cwd, env: { ...process.env, ...env } });
  const [[stdout, code], [stderr]] = await Promise.all([host.stdout, host.stderr].map(readRun));
  if (code !== undefined) idleHosts.add(host);
  return withJson({ code: code === undefined ? await exited : Number(code), stdout, stderr });
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
