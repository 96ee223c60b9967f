/** Compiles `src` into a fresh `dist`, with the Python files beside the modules that start them. */
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

// This is TypeScript 7. The `typescript` package is version 6, whose API the tests and linters need.
const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('@typescript/native/package.json')));

rmSync('dist', { recursive: true, force: true });
// `npm run typecheck` checks the types, so an install need not wait for that.
execFileSync(process.execPath, [compiler, '--project', 'tsconfig.build.json', '--noCheck'], {
  stdio: ['ignore', 2, 2],
});
// A report has its script inline, so each becomes one file.
buildSync({
  entryPoints: ['src/report/browser/*.ts'],
  outdir: 'dist/report/browser',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minifyWhitespace: true,
});
cpSync('src/python', 'dist/python', { recursive: true, filter: (path) => !/\.ts$|__pycache__/.test(path) });
chmodSync('dist/cli/main.js', 0o755);
