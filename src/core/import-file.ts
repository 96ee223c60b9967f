/** Some edge tools refuse any computed import, so the `browser` field of package.json leaves this file out of bundles. */
export function importFile<Module>(url: string): Promise<Module> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ url);
}
