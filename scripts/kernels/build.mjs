/** Compiles kernels.as into a module of the library, so that a bundle needs no other file. `--check` only compares. */
import { readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const TARGET = 'src/detectors/builtin/judge/compiled-kernels.ts';

const { error, stderr, binary } = await asc.compileString(readFileSync('scripts/kernels/kernels.as', 'utf8'), {
  optimizeLevel: 3,
  runtime: 'stub',
  enable: ['simd'],
  importMemory: true,
  noAssert: true,
});
if (error || !binary) throw new Error(`The kernels do not compile:\n${stderr}`);

const text = `// Written by "npm run kernels" from scripts/kernels/kernels.as. Do not edit.
export const COMPILED_KERNELS: string =
  '${Buffer.from(binary).toString('base64')}';
`;
if (!process.argv.includes('--check')) writeFileSync(TARGET, text);
else if (readFileSync(TARGET, 'utf8') !== text) throw new Error(`${TARGET} is out of date. Run "npm run kernels".`);
console.log(`${TARGET}: ${binary.length} bytes of WebAssembly`);
