import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

const SAMPLE_MS = 100;

export interface Measured {
  seconds: number;
  /** The peak resident memory of every process in the tree, added up: an upper bound. NaN without Linux's /proc. */
  megabytes: number;
  stdout: string;
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function notePeaks(pid: string, peaks: Map<string, number>): void {
  const kilobytes = /VmHWM:\s+(\d+)/.exec(readProc(`${pid}/status`))?.[1];
  if (kilobytes) peaks.set(pid, Number(kilobytes));
  for (const child of readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []) notePeaks(child, peaks);
}

/** Runs a command to its end, and throws unless it succeeds. */
export async function measure([command, ...args]: string[], env: Record<string, string> = {}): Promise<Measured> {
  const startedAt = performance.now();
  const child = spawn(command as string, args, { env: { ...process.env, ...env } });
  const peaks = new Map<string, number>();
  const sampler = setInterval(() => notePeaks(String(child.pid), peaks), SAMPLE_MS);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${[command, ...args].join(' ')} exited with ${code}:\n${stderr}`);
  const kilobytes = peaks.size > 0 ? [...peaks.values()].reduce((sum, peak) => sum + peak) : Number.NaN;
  return { seconds: (performance.now() - startedAt) / 1000, megabytes: (kilobytes * 1024) / 1e6, stdout };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/** Prints a figure beside its target. A miss fails the run. */
export function check(name: string, value: number, bound: 'at most' | 'at least', target: number, unit = ''): void {
  const met = bound === 'at most' ? value <= target : value >= target;
  console.log(
    `  ${met ? 'met   ' : 'MISSED'} ${name}: ${Number(value.toPrecision(3))}${unit} (${bound} ${target}${unit})`,
  );
  if (!met) process.exitCode = 1;
}
