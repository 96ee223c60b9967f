import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';

const POSIX = process.platform !== 'win32';

/**
 * Starts a child that Ctrl-C does not reach, so that its calls can drain, and that nothing it starts can outlive.
 *
 * A child stuck in a loop would not notice that this process was killed, so a shell waits on a pipe from here and
 * kills the child's group when the pipe closes. On Windows, Node's job object does the same.
 */
export function spawnGroup(
  [command, ...args]: readonly string[],
  stdio: StdioOptions,
  env?: NodeJS.ProcessEnv,
): ChildProcess {
  const child = spawn(command as string, args, { stdio, env, detached: POSIX, windowsHide: true });
  if (!POSIX || child.pid === undefined) return child;
  const reaper = spawn('/bin/sh', ['-c', 'read _; kill -9 "-$0"', String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  reaper.on('error', () => {}); // An image with no shell still works; it only loses this protection.
  child.once('exit', () => {
    killGroup(child);
    reaper.kill('SIGKILL');
  });
  return child;
}

export function killGroup(child: ChildProcess): void {
  try {
    if (POSIX && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // Nothing is left of the group.
  }
}
