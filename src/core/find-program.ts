import { delimiter, isAbsolute, join } from 'node:path';
import { statOf } from './locations.ts';

/** The first of `names` that is on the path. Relative and empty entries are skipped: they name the working folder. */
export function findProgram(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter).filter((folder) => isAbsolute(folder)) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => statOf(path)?.isFile());
}
