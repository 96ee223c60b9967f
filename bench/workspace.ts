import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { measure } from './measure.ts';

export const SHARED = resolve('../shared');
export const PYTHON = resolve('.venv/bin/python');
export const BROWSESAFE = [process.execPath, resolve('dist/cli/main.js')];
export const KEYWORD = `${SHARED}/data/detectors/probes.mjs:keyword`;

const ROOT = resolve('.bench');

/** A path with nothing at it. */
export function emptied(name: string): string {
  const path = join(ROOT, name);
  mkdirSync(ROOT, { recursive: true });
  rmSync(path, { recursive: true, force: true });
  return path;
}

/** Variables that point every cache at an empty folder. */
export function emptyCaches(): Record<string, string> {
  const home = emptied('caches');
  return { HF_HOME: home, HF_HUB_CACHE: join(home, 'hub'), BROWSESAFE_CACHE: join(home, 'browsesafe') };
}

/** A source in the published layout, made once and kept. */
export async function scaledSource(pairs: number, screenshotKb = 0): Promise<string> {
  const path = join(ROOT, `source-${pairs}-${screenshotKb}`);
  if (!existsSync(path)) {
    const draft = emptied('draft');
    await measure([PYTHON, `${SHARED}/tools/make-scale.py`, draft, String(pairs), String(screenshotKb)]);
    renameSync(draft, path);
  }
  return path;
}
