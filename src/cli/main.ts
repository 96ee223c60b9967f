#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.ts';

const program = await createProgram((name) => process.argv.includes(name, 2));

// V8 counts short-lived page buffers against a heap limit that it sizes from our small heap, and would spend a tenth
// of a fast run on full collections. Its separate trigger at 64 MB of buffers still bounds memory.
program.hook('preAction', async () => (await import('node:v8')).setFlagsFromString('--heap-growing-percent=300'));

// A closed pipe, as after `| head`, must not end a run that is still being paid for.
process.stderr.on('error', () => {});
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const helped = error instanceof CommanderError && error.exitCode === 0;
  if (!helped) process.exitCode = (await import('./exit.ts')).reportError(error, program.opts().debug);
}
