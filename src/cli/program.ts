import { Command, CommanderError } from 'commander';
import { VERSION } from '../core/version.ts';
import { printable } from './display/terminal.ts';

type Entry = [name: string, summary: string, load: () => Promise<{ define(command: Command): void }>];

const COMMANDS: Record<string, Entry[]> = {
  'Score a detector:': [
    ['evaluate', 'score a detector on labelled pages or text', () => import('./commands/evaluate.ts')],
    ['report', "rebuild a run's report.html, or print it as Markdown", () => import('./commands/report.ts')],
    ['compare', 'put runs side by side, and say which differences are real', () => import('./commands/compare.ts')],
    ['info', "count a source's pages and pairs", () => import('./commands/info.ts')],
  ],
  'Guard an agent:': [
    ['scan', 'check pages before an agent reads them', () => import('./commands/scan.ts')],
    ['mcp', 'put the guard in front of an MCP server', () => import('./commands/mcp.ts')],
    ['serve', 'serve the guard over HTTP, for Python agents and LiteLLM', () => import('./commands/serve.ts')],
    ['hook', "answer a coding agent's hooks", () => import('./commands/hook.ts')],
    ['replay', 'show what a policy would have done to recorded calls', () => import('./commands/replay.ts')],
    ['policy', "draft a policy from an MCP server's tools, or check one", () => import('./commands/policy.ts')],
  ],
  'Test an agent:': [
    ['adapt', 'attack your own agent or detector, revising as it goes', () => import('./commands/adapt.ts')],
    ['mind2web-sc', "score a model as a guard of a web agent's actions", () => import('./commands/mind2web-sc.ts')],
  ],
  'Use your own pages:': [
    ['pairs', 'make a benchmark from your saved pages', () => import('./commands/pairs.ts')],
    ['train', 'fit the built-in detector to a source', () => import('./commands/train.ts')],
  ],
  'Enter or host a leaderboard:': [
    ['predict', 'write a leaderboard submission', () => import('./commands/predict.ts')],
    ['score', 'check a submission, and score it against labels', () => import('./commands/score.ts')],
    ['submit', 'check a submission, then upload it', () => import('./commands/submit.ts')],
    [
      'leaderboard',
      'host a leaderboard that keeps your test labels private',
      () => import('./commands/leaderboard.ts'),
    ],
  ],
  'Spread a run over machines:': [
    ['worker', 'make the calls of runs that were started with --queue', () => import('./commands/worker.ts')],
  ],
};

const EXAMPLES = `
Examples, which need no key and no download:
  browsesafe evaluate --source sample --output runs/first
  browsesafe scan page.html
  browsesafe adapt --source sample --n-pairs 10`;

/** Only the commands that `isWanted` picks are loaded and get their flags, so that the program starts quickly. */
export async function createProgram(isWanted: (name: string) => boolean): Promise<Command> {
  const program = new Command('browsesafe')
    .description('Measure and guard against prompt injection in web-browsing agents.')
    .version(`browsesafe-ts ${VERSION}`)
    .option('--json', 'print the result as JSON even on a terminal')
    .option('--debug', 'show stack traces')
    .commandsGroup('Help:')
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError('  Add --help to see the commands and their flags.')
    .exitOverride()
    .addHelpText('after', EXAMPLES);
  for (const [heading, entries] of Object.entries(COMMANDS)) {
    for (const [name, summary, load] of entries) {
      const command = program.command(name).summary(summary).helpGroup(heading);
      if (isWanted(name)) (await load()).define(command);
    }
  }
  return program;
}

/** Runs the command that the process's arguments name, and sets the exit code. */
export async function runProgram(): Promise<void> {
  const program = await createProgram((name) => process.argv.includes(name, 2));
  // V8 counts short-lived page buffers against a heap limit that it sizes from our small heap, and would spend a tenth
  // of a fast run on full collections. Its separate trigger at 64 MB of buffers still bounds memory.
  program.hook('preAction', async () => (await import('node:v8')).setFlagsFromString('--heap-growing-percent=300'));
  try {
    await program.parseAsync();
  } catch (error) {
    const helped = error instanceof CommanderError && error.exitCode === 0;
    if (!helped) process.exitCode = (await import('./exit.ts')).reportError(error, program.opts().debug);
  }
}
