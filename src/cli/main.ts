#!/usr/bin/env node

// A closed pipe, as after `| head`, must not end a run that is still being paid for.
process.stderr.on('error', () => {});
process.stdout.on('error', () => {});

// An agent waits for its hook around every tool call, so that is tried before anything else is loaded.
const isAnswered =
  process.argv[2] === 'hook' && (await (await import('./hook/ask-background.ts')).answerFromBackground());
if (!isAnswered) await (await import('./program.ts')).runProgram();
