import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { stateFolder } from '../../service/conversations/state-folder.ts';

/** A shell changes these from one command to the next. */
const SET_BY_SHELL = /^(_|SHLVL|OLDPWD|PWD)$/;
/** Such as `--audit /dev/stderr` or `--policy <(…)`, which mean something else in another process. */
const OWN_DESCRIPTOR = /(^|[=:])\/(dev|proc)\//;

/**
 * Where the background process for this very command listens. It answers only for the arguments, folder, variables and
 * installation that it began with, so all of them are in the name. Undefined where there can be no such process.
 */
export function socketPath(): string | undefined {
  const args = process.argv.slice(2);
  if (process.platform === 'win32' || args.some((arg) => OWN_DESCRIPTOR.test(arg))) return undefined;
  const { values } = parseArgs({ args, strict: false, options: { 'state-dir': { type: 'string' } } });
  const variables = Object.entries(process.env).filter(([name]) => !SET_BY_SHELL.test(name));
  const { ino, ctimeMs } = statSync(new URL(import.meta.url));
  const command = [process.execPath, process.execArgv, args, process.cwd(), variables.sort(), ino, ctimeMs];
  const name = createHash('sha256').update(JSON.stringify(command)).digest('hex').slice(0, 16);
  return resolve(stateFolder(values['state-dir']?.toString()), 'run', `${name}.sock`);
}

/** Node silently cuts a socket's path at about 100 bytes, so `open` is given a short one, from inside its folder. */
export function byShortPath<T>(path: string, open: (short: string) => T): T {
  const home = process.cwd();
  process.chdir(dirname(path));
  try {
    return open(`./${basename(path)}`);
  } finally {
    process.chdir(home);
  }
}
