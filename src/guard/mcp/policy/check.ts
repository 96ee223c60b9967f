import type { FirewallGuard } from '../../create-guard.ts';
import { Policy, type ToolRule } from '../../firewall/policy.ts';
import { acceptance, Definitions, PROBLEMS } from '../definitions.ts';
import { SeenTools } from '../seen-tools.ts';
import type { McpTool } from './list-tools.ts';
import { argumentsOf, isPlaywright, suggest } from './suggest.ts';

export interface PolicyFinding {
  /** A problem is a rule that cannot work as written, or a tool that the proxy would withhold. */
  level: 'problem' | 'note';
  tool: string | null;
  message: string;
  /** For a tool that would be withheld, what to read before accepting it. */
  definition?: McpTool;
}

/**
 * Compares a guard's policy with a server's tools. `seenTools` is as for `proxyMcp`, and is only read.
 * @example
 * const findings = await checkPolicy(createGuard({ policy: 'browsesafe.yaml' }), await listMcpTools(server));
 */
export async function checkPolicy(
  guard: FirewallGuard,
  tools?: readonly McpTool[],
  { seenTools }: { seenTools?: string } = {},
): Promise<PolicyFinding[]> {
  const { policy } = guard.conversation();
  const findings: PolicyFinding[] = [];
  const note = (tool: string | null, message: string): unknown => findings.push({ level: 'note', tool, message });
  const entries = Object.entries(policy.data.tools ?? {});
  if (policy.mode === 'monitor') note(null, 'The mode is monitor, so nothing is stopped.');
  for (const [name, { decision }] of entries)
    if (decision === 'allow') note(name, 'decision: allow also lets its calls carry secrets anywhere.');
  if (!tools) return findings;

  const covers = (entry: string, { name }: McpTool): boolean =>
    new Policy({ version: 1, tools: { [entry]: { decision: 'deny' } } }).ruleFor(name).decision !== undefined;
  for (const [entry] of entries)
    if (!entry.includes('/') && !tools.some((tool) => covers(entry, tool))) note(entry, 'The server has no such tool.');

  const first = new SeenTools(seenTools, {});
  const definitions = new Definitions(guard, policy, { get: (name) => first.get(name), add() {} }, {});
  for (const tool of tools) {
    const { name } = tool;
    const rule = policy.ruleFor(name);
    const objection = await definitions.review(name, tool, 'tools/list', true);
    if (objection) {
      const message = `It is withheld, because ${PROBLEMS[objection.kind]}. ${acceptance(objection)}`;
      findings.push({ level: 'problem', tool: name, message, definition: tool });
    }
    // A pattern may name the targets of several tools.
    for (const target of Object.hasOwn(policy.data.tools ?? {}, name) ? rule.targets : []) {
      if (hasKey(tool.inputSchema, target.toLowerCase().split('.').at(-1) as string)) continue;
      const message = `The target ${target} is none of its arguments (${argumentsOf(tool).join(', ') || 'it has none'}).`;
      findings.push({ level: 'problem', tool: name, message });
    }
    const isListed = entries.some(([entry]) => covers(entry, tool));
    const doubt = isPlaywright(tools) && name.startsWith('browser_') ? undefined : doubtAbout(tool, rule);
    if (doubt || !isListed)
      note(name, [!isListed && 'It is not listed, and so is a write.', doubt].filter(Boolean).join(' '));
  }
  return findings;
}

/** Where the rule is looser than a draft's would be. */
function doubtAbout(tool: McpTool, { decision, effect, targets }: ToolRule): string | undefined {
  const { rule, why } = suggest(tool, true);
  if (decision) return undefined;
  if (rule.decision) return `Consider decision: ask, since ${why}.`;
  if (rule.effect === 'irreversible' && effect !== 'irreversible')
    return `Consider effect: irreversible, since ${why}.`;
  const missing = targets.length === 0 && effect !== 'read' ? rule.targets : undefined;
  return missing && `Consider targets: [${missing.join(', ')}].`;
}

function hasKey(schema: unknown, key: string): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  const { properties } = schema as { properties?: object };
  const isHere = Object.keys(properties ?? {}).some((name) => name.toLowerCase() === key);
  return isHere || Object.values(schema).some((member) => hasKey(member, key));
}
