import { accessSync, constants, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { PARTIAL_SUFFIX, writeError, writeWhole } from '../core/files.ts';
import { toFileKeys, toJsonFile, tryParseJson } from '../core/json.ts';
import { statOf } from '../core/locations.ts';
import { decodeTextFile } from '../core/text-file.ts';
import { quote } from '../core/wording.ts';
import { lockFolder } from './lock.ts';

/** Covers `run.json` and the journals beside it. */
const FORMAT_VERSION = 1;
const RUN_FILE = 'run.json';
const RESUME_HINT = 'Choose a new output, or continue the run there with --resume.';

const runFileSchema = z.object({ format_version: z.number(), identity: z.record(z.string(), z.unknown()) });

/** What changes a run's results, and nothing about how it is carried out. */
export type Identity = Record<string, unknown>;

export interface Terms {
  identity: Identity;
  /** Keys of the saved identity that may differ this time. */
  mayChange?: readonly string[];
}

function outputExists(path: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('output_exists', `${path} already exists`, { hint });
}

/** Whether something is at `path`. If not, it must be possible to create it. */
function isTaken(path: string): boolean {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return true;
    let parent = resolve(path);
    while (!statOf(parent)) parent = dirname(parent);
    accessSync(parent, constants.W_OK);
    return false;
  } catch (cause) {
    throw writeError(path, cause);
  }
}

/** An existing file may be replaced only on resuming the run in `runFolder`, which wrote it. */
export function checkOutputFile(path: string, runFolder?: string, resume = false): void {
  if (!isTaken(path)) return;
  const ours = runFolder !== undefined && statOf(path)?.isFile() && statOf(join(runFolder, RUN_FILE));
  if (!(ours && resume)) throw outputExists(path, ours ? RESUME_HINT : 'Choose a new output.');
}

/** Refuses an output that a run could not use. It creates nothing, so a later refusal leaves nothing behind. */
export function checkRunFolder(folder: string, resume: boolean): void {
  if (!isTaken(folder)) return;
  const names = statOf(folder)?.isDirectory() ? readdirSync(folder) : undefined;
  if (names?.length === 0) return;
  const resumable = names?.includes(RUN_FILE) || names?.every((name) => name.endsWith(PARTIAL_SUFFIX));
  if (!resumable) throw outputExists(folder, 'It holds no run to resume. Choose a new or empty folder.');
  if (!resume) throw outputExists(folder, RESUME_HINT);
}

/** Creates the folder, or with `resume` continues whatever is there, and locks it. Returns the function that unlocks. */
export async function claimFolder(folder: string, resume: boolean, terms: Terms): Promise<() => void> {
  createFolder(folder);
  const unlock = await lockFolder(folder);
  try {
    // Another process may have begun a run here since the first check.
    checkRunFolder(folder, resume);
    checkIdentity(folder, terms);
    await writeWhole(join(folder, RUN_FILE), toJsonFile({ formatVersion: FORMAT_VERSION, identity: terms.identity }));
    removePartialFiles(folder);
    return unlock;
  } catch (error) {
    unlock();
    throw error;
  }
}

function createFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw writeError(folder, cause);
  }
}

/** A run that was killed while it wrote a file leaves the unfinished copy behind. */
function removePartialFiles(folder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith(PARTIAL_SUFFIX)) rmSync(join(folder, name), { force: true });
  }
}

/** The identity of the run in a folder, with its keys as the file has them. Undefined if there is none. */
export function savedIdentity(folder: string): Identity | undefined {
  const runFile = join(folder, RUN_FILE);
  if (!statOf(runFile)) return undefined;
  const { data: saved } = runFileSchema.safeParse(tryParseJson(decodeTextFile(readFileSync(runFile))));
  if (!saved) {
    throw new BrowseSafeError('run_damaged', `${runFile} is damaged`, {
      hint: 'Restore it from a copy, or choose a new output.',
    });
  }
  if (saved.format_version !== FORMAT_VERSION) {
    throw new BrowseSafeError('run_damaged', `${runFile} has format ${saved.format_version}, which is unknown here`, {
      hint: 'Upgrade browsesafe-ts to resume it.',
    });
  }
  return saved.identity;
}

/** Refuses a folder that holds another run. */
export function checkIdentity(folder: string, { identity, mayChange = [] }: Terms): void {
  const saved = savedIdentity(folder);
  if (!saved) return;
  const changes = differences(saved, JSON.parse(JSON.stringify(toFileKeys(identity))), mayChange);
  if (changes.length === 0) return;
  throw new BrowseSafeError('run_differs', `${folder} holds another run: ${changes.join('; ')}`, {
    hint: 'Resume with the data, settings and detector that it began with, or choose a new output.',
  });
}

function differences(saved: Identity, current: Identity, ignored: readonly string[]): string[] {
  return Object.keys({ ...saved, ...current })
    .filter((key) => !ignored.includes(key))
    .map((key) => ({ key, was: saved[key] ?? null, now: current[key] ?? null }))
    .filter(({ was, now }) => !isDeepStrictEqual(was, now))
    .map(({ key, was, now }) => `${key} was ${quote(was)} and is now ${quote(now)}`);
}
