/** The flags that name an MCP server, and how it is started or reached. */

import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Command } from 'commander';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { envText } from '../../core/locations.ts';
import type { McpEnd } from '../../guard/mcp/lines.ts';
import { STOP_SIGNALS } from '../exit.ts';
import { repeated } from './common.ts';

/** How long a server has to exit by itself, once its input has closed or it has been signalled. */
const EXIT_LIMIT_MS = 5000;
/** The detector's keys and the user's words are no business of the server's. */
const PRIVATE_VARIABLES = [
  'BROWSESAFE_API_KEY',
  'TYPESAFE_API_KEY',
  'CLM_API_KEY',
  'LAYA_SERVED_API_KEY',
  'BROWSESAFE_TASK',
];

export interface ServerFlags {
  url?: string;
  headerEnv?: string[];
}

export interface OpenServer {
  server: McpEnd;
  exited: Promise<number>;
}

export function addServerFlags(command: Command): Command {
  return command
    .argument('[command...]', "the server's command line, after --")
    .optionsGroup('A remote server:')
    .option('--url <url>', 'its streamable HTTP address, in place of a command')
    .option('--header-env <name=variable>', 'a header, with its value from this variable (repeatable)', repeated);
}

/** What was typed may be the secret itself, so it is repeated only if it looks like a variable's name. */
export function secretFrom(variable: string, flag: string, example: string): string {
  const value = envText(variable);
  if (value !== undefined) return value;
  const named = /^[A-Z_]{1,64}$/.test(variable) ? `${variable}, which` : 'a variable that';
  throw new BrowseSafeError('bad_option', `${flag} names ${named} is not set`, {
    hint: `Give the name of an environment variable and not its value, as in ${flag} ${example}.`,
  });
}

export function checkServerFlags(words: string[], { url, headerEnv }: ServerFlags): void {
  const hint = "Give the server's command after --, or its address with --url.";
  if (words.length > 0 && url !== undefined)
    throw new BrowseSafeError('bad_option', 'Both a command and --url were given', { hint });
  if (words.length === 0 && url === undefined) throw new BrowseSafeError('bad_option', 'No server was given', { hint });
  if (headerEnv && url === undefined) throw new BrowseSafeError('bad_option', '--header-env needs --url', { hint });
}

export async function openServer(
  words: string[],
  flags: ServerFlags,
  { env, ...job }: Pick<JobOptions, 'onEvent'> & { env?: Record<string, string> },
): Promise<OpenServer> {
  checkServerFlags(words, flags);
  if (flags.url === undefined) return startServer(words, env);
  const { connectMcp } = await import('../../guard/mcp/remote/connect.ts');
  const headers = (flags.headerEnv ?? []).map((pair) => {
    const [name = '', ...variable] = pair.split('=');
    return [name.trim(), secretFrom(variable.join('=').trim(), '--header-env', 'Authorization=MCP_AUTHORIZATION')];
  });
  return {
    server: connectMcp(flags.url, { headers: Object.fromEntries(headers), ...job }),
    exited: Promise.resolve(0),
  };
}

/** The server ends when its client does. */
async function startServer(words: string[], added?: Record<string, string>): Promise<OpenServer> {
  const { killGroup, spawnGroup } = await import('../../runner/process-group.ts');
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !PRIVATE_VARIABLES.includes(name)));
  const child = spawnGroup(words, ['pipe', 'pipe', 'inherit'], { ...env, ...added });
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new BrowseSafeError('bad_option', `Cannot start ${words[0]} (${systemCode(cause)})`, {
      hint: "Give the server's command after --, as separate words. On Windows, begin with cmd /c.",
      cause,
    });
  });
  const killSoon = (): void => void setTimeout(() => killGroup(child), EXIT_LIMIT_MS).unref();
  for (const signal of STOP_SIGNALS) process.on(signal, () => child.kill(signal)).once(signal, killSoon);
  const output = (child.stdin as Writable).on('error', () => {}).once('finish', killSoon);
  const exited = once(child, 'exit').then(
    ([code, signal]) => code ?? 128 + constants.signals[signal as NodeJS.Signals],
  );
  return { server: { input: child.stdout as Readable, output }, exited };
}
