import { existsSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { BrowseSafeError } from '../../core/errors.ts';
import { writeError } from '../../core/files.ts';
import { expandHome } from '../../core/locations.ts';
import { listOf, plural } from '../../core/wording.ts';
import type { PolicyFinding } from '../../guard/mcp/policy/check.ts';
import type { McpTool } from '../../guard/mcp/policy/list-tools.ts';
import {
  type Colours,
  note,
  printable,
  printableLine,
  printLine,
  printNote,
  printResult,
} from '../display/terminal.ts';
import { EXIT } from '../exit.ts';
import { type GlobalFlags, nonEmpty } from '../flags/common.ts';
import { addServerFlags, openServer, type ServerFlags } from '../flags/mcp-server.ts';

interface Flags extends GlobalFlags, ServerFlags {
  output?: string;
  trustHints?: boolean;
}

const DRAFT_EXAMPLE = `
Example:
  browsesafe policy draft --output browsesafe.yaml -- npx @playwright/mcp`;

const CHECK_EXAMPLES = `
Exits 1 if there is a problem, and 2 if the file is not a valid policy.

Examples:
  browsesafe policy check browsesafe.yaml
  browsesafe policy check browsesafe.yaml -- npx @playwright/mcp`;

export function define(command: Command): void {
  command.description("Draft a policy from an MCP server's tools, or check one.");
  command.addHelpText('after', `${DRAFT_EXAMPLE}\n  browsesafe policy check browsesafe.yaml`);
  const drafting = command
    .command('draft')
    .description("Write a first policy for an MCP server's tools.")
    .option('--output <file>', 'a new file for it (default: stdout)', nonEmpty)
    .option('--trust-hints', 'give effect: read to the tools that the server calls read-only');
  addServerFlags(drafting)
    .addHelpText('after', DRAFT_EXAMPLE)
    .action((words: string[]) => draft(words, drafting.optsWithGlobals()));
  const checking = command
    .command('check')
    .description("Check a policy and, given a server, compare it with the server's tools.")
    .argument('<file>', 'the policy');
  addServerFlags(checking)
    .addHelpText('after', CHECK_EXAMPLES)
    .action((file: string, words: string[]) => check(file, words, checking.optsWithGlobals()));
}

async function toolsOf(words: string[], flags: Flags): Promise<McpTool[]> {
  const { listMcpTools } = await import('../../guard/mcp/policy/list-tools.ts');
  const { server, exited } = await openServer(words, flags, {});
  return listMcpTools(server).finally(() => exited);
}

async function draft(words: string[], flags: Flags): Promise<void> {
  const { draftPolicy } = await import('../../guard/mcp/policy/draft.ts');
  const output = flags.output && expandHome(flags.output);
  if (output && existsSync(output))
    throw new BrowseSafeError('output_exists', `${output} already exists`, { hint: 'Choose another --output.' });
  const tools = await toolsOf(words, flags);
  const { yaml, policy, loosened, claimReadOnly, skipped } = draftPolicy(tools, flags);
  if (output) {
    try {
      writeFileSync(output, yaml, { flag: 'wx' });
    } catch (cause) {
      throw writeError(output, cause);
    }
    printNote(`Wrote rules for ${plural(tools.length - skipped.length, 'tool')} to ${output}. Read them before use.\n`);
  }
  if (flags.json) await printLine(JSON.stringify(policy, null, 2));
  else if (!output) await printLine(printable(yaml).trimEnd());
  if (loosened.length > 0) note('warning', `These are reads, and so may follow any link: ${listOf(loosened)}.`);
  if (claimReadOnly.length > 0) {
    const message = `These stay writes, although the server says that they only read: ${listOf(claimReadOnly)}.`;
    note('warning', message, 'Change the ones that you believe, or add --trust-hints.');
  }
  if (skipped.length > 0)
    note('warning', `These names cannot be used in a policy, so their tools count as writes: ${listOf(skipped)}.`);
}

async function check(file: string, words: string[], flags: Flags): Promise<void> {
  const { createGuard } = await import('../../guard/create-guard.ts');
  const { checkPolicy } = await import('../../guard/mcp/policy/check.ts');
  const { seenToolsFile } = await import('../../guard/mcp/seen-tools.ts');
  const guard = createGuard({ policy: file });
  try {
    const tools = words.length > 0 || flags.url !== undefined ? await toolsOf(words, flags) : undefined;
    if (tools) await guard.ready();
    const findings = await checkPolicy(guard, tools, { seenTools: seenToolsFile(expandHome(file)) });
    const problems = findings.filter(({ level }) => level === 'problem').length;
    const against = tools ? `. Against ${plural(tools.length, 'tool')}: ${plural(problems, 'problem')}` : '';
    const show = (colours: Colours): string =>
      [
        ...findings.map((finding) => showFinding(finding, colours)),
        printable(`${file} is a valid policy${against}.`),
      ].join('\n');
    await printResult({ file, tools: tools?.length ?? null, problems, findings }, show, flags.json);
    if (problems > 0) process.exitCode = EXIT.answerIsNo;
  } finally {
    await guard.close();
  }
}

function showFinding({ level, tool, message, definition }: PolicyFinding, { red, yellow, dim }: Colours): string {
  const text = printableLine(`${tool === null ? '' : `${tool}: `}${message}`);
  // Characters that a terminal does not show are the ones to see here.
  const shown = JSON.stringify(definition, null, 2)?.replace(
    /[\p{Cf}\p{Co}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
  const heading = (level === 'problem' ? red : yellow)(`${level}:`);
  return `${heading} ${text}${shown ? `\n${dim(printable(shown).replace(/^/gm, '    '))}` : ''}`;
}
