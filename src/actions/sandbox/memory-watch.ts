import { type ChildProcess, execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

const INTERVAL_MS = 200;

/** Zero where the system does not say, as on Windows. */
async function residentKb(pid: number | undefined): Promise<number> {
  if (process.platform === 'linux') {
    return Number(/VmRSS:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  }
  if (process.platform === 'win32') return 0;
  return Number((await promisify(execFile)('/bin/ps', ['-o', 'rss=', '-p', String(pid)])).stdout);
}

/** Calls `onOver` when the child is seen above the limit. Returns the function that ends the watch. */
export function watchMemory(child: ChildProcess, limitMb: number, onOver: () => void): () => void {
  const timer = setInterval(async () => {
    const size = await residentKb(child.pid).catch(() => 0);
    if (size > limitMb * 1024 && child.exitCode === null) onOver();
  }, INTERVAL_MS);
  return () => clearInterval(timer);
}
