import { statSync } from 'node:fs';
import { join } from 'node:path';
import { envPath, expandHome } from '../../core/locations.ts';

/** Where a hook keeps what outlasts one call. */
export function stateFolder(given?: string): string {
  return expandHome(given ?? join(envPath('XDG_STATE_HOME') ?? '~/.local/state', 'browsesafe', 'conversations'));
}

/** Whoever can write to a hook's state can grant approvals. */
export function othersCanWrite(folder: string): boolean {
  const { uid, mode } = statSync(folder);
  return process.getuid !== undefined && (uid !== process.getuid() || (mode & 0o022) !== 0);
}
