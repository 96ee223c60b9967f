import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { envText, expandHome } from '../../core/locations.ts';
import type { Guard } from '../../guard/create-guard.ts';
import type { Containment } from '../../guard/mcp/browser/contain.ts';
import { showEvents } from '../display/progress.ts';
import { nonEmpty, repeated } from '../flags/common.ts';
import { addGuardFlags, appendTo, auditFrom, type GuardFlags, guardFrom } from '../flags/guard.ts';
import { addServerFlags, checkServerFlags, openServer, type ServerFlags, secretFrom } from '../flags/mcp-server.ts';

interface Flags extends GuardFlags, ServerFlags {
  task?: string;
  secretEnv?: string[];
  record?: string;
  playwright?: boolean;
}

/** Playwright's server, started on this machine, where it can load a file of ours. */
const LOCAL_PLAYWRIGHT = {
  launcher: /(^|[\\/])(node|npx|pnpm|pnpx|yarn|bunx|cmd|playwright-mcp)(\.\w+)?$/i,
  word: /@playwright[\\/]mcp\b|(^|[\\/])playwright-mcp(\.cmd)?$/,
};

const EXAMPLES = `
Examples:
  browsesafe mcp --playwright --on-detect redact -- npx @playwright/mcp --headless
  browsesafe mcp --policy browsesafe.yaml --secret-env SHOP_PASSWORD -- npx @playwright/mcp
  browsesafe mcp --url https://example.com/mcp --header-env Authorization=MCP_AUTHORIZATION`;

export function define(command: Command): void {
  command
    .description(
      'Stand between an MCP client and a server. Check all that the server says and, with a policy, each call.',
    )
    .usage('[options] (--url <url> | -- <command...>)');
  addServerFlags(command)
    .optionsGroup('Firewall:')
    .option('--task <text>', "the user's words, whose addresses are trusted (default: BROWSESAFE_TASK)")
    .option('--secret-env <variable>', 'a variable whose value must not leave (repeatable)', repeated)
    .option('--record <file>', 'append each call and its result, for browsesafe replay', nonEmpty)
    .option(
      '--playwright',
      "guard the browser of Playwright's server too (default: with a policy, if it is recognised)",
    )
    .option('--no-playwright', "leave the server's command as it is");
  addGuardFlags(command)
    .addHelpText('after', EXAMPLES)
    .action((words: string[]) => run(words, command.optsWithGlobals()));
}

async function run(words: string[], flags: Flags): Promise<void> {
  checkServerFlags(words, flags);
  if (flags.playwright && flags.url !== undefined) {
    const hint = "Give the server's command after --, so that the proxy starts it.";
    throw new BrowseSafeError('bad_option', '--playwright cannot reach into a remote server', { hint });
  }
  const secrets = (flags.secretEnv ?? []).map((variable) => secretFrom(variable, '--secret-env', 'SHOP_PASSWORD'));
  const { onEvent, stop } = showEvents();
  let guard: Guard | undefined;
  let browser: Containment | undefined;
  try {
    const { proxyMcp } = await import('../../guard/mcp/proxy.ts');
    const { seenToolsFile } = await import('../../guard/mcp/seen-tools.ts');
    const firewall = await guardFrom(flags, { onEvent });
    guard = firewall;
    const record = flags.record === undefined ? undefined : recorder(flags.record);
    await guard.ready();
    stop();
    const isPlaywright =
      LOCAL_PLAYWRIGHT.launcher.test(words[0] ?? '') && words.some((w) => LOCAL_PLAYWRIGHT.word.test(w));
    if (flags.playwright ?? (firewall.policy && isPlaywright)) {
      const { containBrowser } = await import('../../guard/mcp/browser/contain.ts');
      browser = containBrowser(firewall.policy, { audit: auditFrom(flags), onEvent });
    }
    const { server, exited } = await openServer([...words, ...(browser?.args ?? [])], flags, {
      env: browser?.env,
      onEvent,
    });
    const task = flags.task ?? (firewall.policy || record ? envText('BROWSESAFE_TASK') : undefined);
    const seenTools = flags.policy && seenToolsFile(expandHome(flags.policy));
    const client = { input: process.stdin, output: process.stdout };
    const options = { view: flags.view, task, secrets, record, seenTools, browser, onEvent };
    await proxyMcp(guard, { client, server }, options).finally(() => server.output.end());
    process.exitCode = await exited;
  } finally {
    stop();
    process.stdin.destroy();
    browser?.close();
    await guard?.close();
  }
}

/** The file is tried at once. Only its owner may read a new one, since traces hold whatever the tools returned. */
function recorder(file: string): (trace: object) => void {
  appendTo(file, '', 0o600);
  return (trace) => appendTo(file, `${JSON.stringify(trace)}\n`, 0o600);
}
