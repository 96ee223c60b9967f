import { BrowseSafeError } from './errors.ts';

/** Loads an optional peer. `purpose` begins the sentence "… needs the package NAME". */
export async function importOptional<T>(name: string, purpose: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    throw new BrowseSafeError('package_missing', `${purpose} needs the package ${name}`, {
      hint: `Run "npm install ${name}", with --global if browsesafe is installed that way.`,
      cause,
    });
  }
}
