import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath, statOf } from '../../core/locations.ts';
import { othersCanWrite } from '../../service/conversations/state-folder.ts';
import type { HookFlags } from './answer.ts';
import { socketPath } from './socket-path.ts';

/** For one state folder. Each has the model in memory, and an agent's session needs one for each folder that it works in. */
const MOST_PROCESSES = 4;

/** Leaves a process to answer the next calls of this command, unless there is one. */
export function startBackground(flags: HookFlags): void {
  const path = socketPath();
  if (!path || flags.keepAlive === 0 || existsSync(path)) return;
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (othersCanWrite(folder)) return;

  // A process ends when its socket is removed.
  const lastUsed = (file: string): number => statOf(file)?.mtimeMs ?? 0;
  const sockets = readdirSync(folder).flatMap((name) => (name.endsWith('.sock') ? join(folder, name) : []));
  const newestFirst = sockets.sort((a, b) => lastUsed(b) - lastUsed(a));
  for (const old of newestFirst.slice(MOST_PROCESSES - 1)) rmSync(old, { force: true });

  const args = [...process.execArgv, packagePath('dist/cli/hook/background-process.js'), path, JSON.stringify(flags)];
  spawn(process.execPath, args, { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
