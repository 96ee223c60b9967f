import { Document, isMap, isScalar } from 'yaml';
import type { PolicyFile } from '../../firewall/policy-schema.ts';
import type { McpTool } from './list-tools.ts';
import { isPlaywright, suggest, suggestForBrowser } from './suggest.ts';

export interface PolicyDraft {
  policy: PolicyFile;
  /** The same, with a comment that gives the reason for each rule. */
  yaml: string;
  /** The tools that are reads, which is looser than a tool that is not listed. */
  loosened: string[];
  /** The tools that stay writes, although the server says that they only read. */
  claimReadOnly: string[];
  /** Names that a policy cannot hold, such as one with `*`, which would be a rule for other tools too. */
  skipped: string[];
}

const HEADER = ` A draft from a server's list of tools. Read every line: a tool's name and hints are the server's own claims.
 A tool that is not listed here is a write. Under trusted, list the hosts and addresses that may be sent anything.`;

/**
 * Drafts a policy for a server's tools. With `trustHints`, those that it calls read-only become reads.
 * @example
 * const { yaml } = draftPolicy(await listMcpTools(server));
 */
export function draftPolicy(tools: readonly McpTool[], { trustHints = false } = {}): PolicyDraft {
  const isUsable = ({ name }: McpTool): boolean => /^[!-~]+( [!-~]+)*$/.test(name) && !/\*|^(__proto__|<<)$/.test(name);
  const isBrowser = isPlaywright(tools);
  const rules = new Map(
    tools
      .filter(isUsable)
      .map((tool) => [tool.name, (isBrowser && suggestForBrowser(tool)) || suggest(tool, trustHints)]),
  );
  const policy: PolicyFile = {
    version: 1,
    mode: 'enforce',
    trusted: [],
    tools: Object.fromEntries([...rules].map(([name, { rule }]) => [name, rule])),
  };
  const document = new Document(policy, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  const written = document.get('tools', true);
  for (const { key, value } of isMap(written) ? written.items : []) {
    const why = isScalar(key) && rules.get(String(key.value))?.why;
    if (isMap(value)) Object.assign(value, { flow: true, comment: why ? ` ${why}` : undefined });
  }
  const reads = (name: string): boolean => rules.get(name)?.rule.effect === 'read';
  return {
    policy,
    yaml: document.toString({ lineWidth: 0 }),
    loosened: [...rules.keys()].filter(reads),
    claimReadOnly: [...rules].filter(([, { claimsReadOnly }]) => claimsReadOnly).map(([name]) => name),
    skipped: tools.filter((tool) => !isUsable(tool)).map(({ name }) => name),
  };
}
