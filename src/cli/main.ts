#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { VERSION } from '../core/version.ts';
import { addAdapt } from './adapt.ts';
import { addCompare } from './compare.ts';
import { addEvaluate } from './evaluate.ts';
import { EXIT, reportError } from './exit.ts';
import { addInfo } from './info.ts';
import { addLeaderboard } from './leaderboard.ts';
import { addMcp } from './mcp.ts';
import { addMind2WebSc } from './mind2web-sc.ts';
import { addPairs } from './pairs.ts';
import { addPredict } from './predict.ts';
import { addReport } from './report.ts';
import { addScan } from './scan.ts';
import { addScore } from './score.ts';
import { addSubmit } from './submit.ts';
import { printable } from './terminal.ts';
import { addTrain } from './train.ts';
import { addWorker } from './worker.ts';

// V8 counts short-lived page buffers against a heap limit that it sizes from our small heap, and would spend a tenth
// of a fast run on full collections. Its separate trigger at 64 MB of buffers still bounds memory.
setFlagsFromString('--heap-growing-percent=300');

const program = new Command('browsesafe')
  .description('Score prompt-injection detectors on the BrowseSafe++ benchmark.')
  .version(`browsesafe-ts ${VERSION}`)
  .option('--json', 'print the result as JSON even on a terminal')
  .option('--debug', 'show stack traces')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .showHelpAfterError('  Add --help to see the commands and their flags.')
  .exitOverride()
  .addHelpText('after', '\nExample:\n  browsesafe evaluate --source sample --predict detector.ts:predict');

const COMMANDS = {
  'Score a detector:': [addEvaluate, addReport, addCompare, addInfo],
  'Enter or host a leaderboard:': [addPredict, addScore, addSubmit, addLeaderboard],
  'Guard an agent:': [addScan, addMcp],
  'Use your own pages:': [addPairs, addTrain],
  'Test an agent:': [addAdapt, addMind2WebSc],
  'Spread a run over machines:': [addWorker],
};
for (const [heading, adders] of Object.entries(COMMANDS)) {
  program.commandsGroup(heading);
  for (const add of adders) add(program);
}

// A closed pipe, as after `| head`, must not end a run that is still being paid for.
process.stderr.on('error', () => {});
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else process.exitCode = reportError(error, program.opts().debug);
}
