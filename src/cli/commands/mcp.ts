import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Command } from 'commander';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import type { Guard } from '../../guard/create-guard.ts';
import { showEvents } from '../display/progress.ts';
import { addGuardFlags, type GuardFlags, guardFrom } from '../flags/guard.ts';

/** How long a server has to exit by itself, once its input has closed or it has been signalled. */
const EXIT_LIMIT_MS = 5000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** The detector's keys are no business of the server's. */
const OUR_KEYS = ['BROWSESAFE_API_KEY', 'TYPESAFE_API_KEY', 'CLM_API_KEY', 'LAYA_SERVED_API_KEY'];

const EXAMPLE = `
Example:
  browsesafe mcp --on-detect redact -- npx @playwright/mcp --headless`;

export function define(command: Command): void {
  command
    .description('Run an MCP server over stdio, and check what its tools, resources and prompts return.')
    .usage('[options] -- <command...>')
    .argument('<command...>', "the server's command line");
  addGuardFlags(command)
    .addHelpText('after', EXAMPLE)
    .action((words: string[]) => run(words, command.optsWithGlobals()));
}

async function run(words: string[], flags: GuardFlags): Promise<void> {
  const { onEvent, stop } = showEvents();
  let guard: Guard | undefined;
  try {
    guard = await guardFrom(flags, { onEvent });
    await guard.ready();
    stop();
    const { proxyMcp } = await import('../../guard/adapters/mcp-proxy.ts');
    const { server, exited } = await startServer(words);
    await proxyMcp(
      guard,
      { client: { input: process.stdin, output: process.stdout }, server },
      { view: flags.view, onEvent },
    );
    process.exitCode = await exited;
  } finally {
    stop();
    process.stdin.destroy();
    await guard?.close();
  }
}

/** The server ends when its client does, and its exit code becomes ours. */
async function startServer(
  words: string[],
): Promise<{ server: { input: Readable; output: Writable }; exited: Promise<number> }> {
  const { killGroup, spawnGroup } = await import('../../runner/process-group.ts');
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUR_KEYS.includes(name)));
  const child = spawnGroup(words, ['pipe', 'pipe', 'inherit'], env);
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new BrowseSafeError('bad_option', `Cannot start ${words[0]} (${systemCode(cause)})`, {
      hint: "Give the server's command after --, as separate words. On Windows, begin with cmd /c.",
      cause,
    });
  });
  const killSoon = (): void => void setTimeout(() => killGroup(child), EXIT_LIMIT_MS).unref();
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal)).once(signal, killSoon);
  const output = (child.stdin as Writable).on('error', () => {}).once('finish', killSoon);
  const exited = once(child, 'exit').then(
    ([code, signal]) => code ?? 128 + constants.signals[signal as NodeJS.Signals],
  );
  return { server: { input: child.stdout as Readable, output }, exited };
}
