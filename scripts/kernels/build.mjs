/** Compiles each source into a module of the library, so that a bundle needs no other file. `--check` only compares. */
import { readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const TARGETS = {
  'scripts/kernels/kernels.as': 'src/detectors/builtin/judge/compiled-kernels.ts',
  'scripts/kernels/first-stage.as': 'src/detectors/builtin/compiled-kernels.ts',
  'scripts/kernels/segments.as': 'src/pages/segments/compiled-kernels.ts',
};

for (const [source, target] of Object.entries(TARGETS)) {
  const { error, stderr, binary } = await asc.compileString(readFileSync(source, 'utf8'), {
    optimizeLevel: 3,
    runtime: 'stub',
    enable: ['simd'],
    importMemory: true,
    noAssert: true,
  });
  if (error || !binary) throw new Error(`${source} does not compile:\n${stderr}`);

  const text = `// Written by "npm run kernels" from ${source}. Do not edit.
export const COMPILED_KERNELS: string =
  '${Buffer.from(binary).toString('base64')}';
`;
  if (!process.argv.includes('--check')) writeFileSync(target, text);
  else if (readFileSync(target, 'utf8') !== text) throw new Error(`${target} is out of date. Run "npm run kernels".`);
  console.log(`${target}: ${binary.length} bytes of WebAssembly`);
}
