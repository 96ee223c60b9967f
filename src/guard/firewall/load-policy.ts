import type { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { snakeCase } from '../../core/json.ts';
import { expandHome } from '../../core/locations.ts';
import { nodeModule } from '../../core/runtime.ts';
import { listOf, oneLine, quote } from '../../core/wording.ts';
import { checkSetup } from '../../detectors/setup.ts';
import { Policy } from './policy.ts';
import { type PolicyText, readPolicyFile } from './policy-file.ts';
import { type PolicyFile, policySchema } from './policy-schema.ts';

/** The path of a YAML or JSON file, the same data as an object, or what `loadPolicy` returned. */
export type PolicySource = string | PolicyFile | Policy;

interface Fault {
  path: readonly PropertyKey[];
  problem: string;
}

const MOST_SHOWN = 20;
const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  string: 'text',
};

/**
 * Checks a policy, and refuses it with the line of every fault.
 * @example
 * loadPolicy('browsesafe.yaml').ruleFor('send_email').effect; // 'write'
 */
export function loadPolicy(source: PolicySource): Policy {
  if (source instanceof Policy) return source;
  const { data, placeOf }: PolicyText =
    typeof source === 'string' ? readPolicyFile(source) : { data: source, placeOf: () => 'The policy' };
  const parsed = policySchema.safeParse(data ?? {}, { error: describeIssue });
  if (!parsed.success) refuse(parsed.error.issues.flatMap(faultsOf), placeOf);
  const policy = new Policy(parsed.data);
  const faults = optionFaults(policy);
  if (faults.length > 0) refuse(faults, placeOf);
  if (typeof source === 'string') resolvePaths(policy, source);
  return policy;
}

function refuse(faults: Fault[], placeOf: PolicyText['placeOf']): never {
  const lines = faults.slice(0, MOST_SHOWN).map(({ path, problem }) => {
    const name = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    return `${placeOf(path)}: ${oneLine(name.slice(1)) || 'the content'} ${problem}`;
  });
  const message = faults.length > 1 ? [`The policy has ${faults.length} faults:`, ...lines].join('\n  - ') : lines[0];
  throw new BrowseSafeError('bad_policy', message as string, {
    hint: 'Correct that and try again. "version: 1" alone is a valid policy, and docs/firewall.md has the rest.',
  });
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys')
    return `is not a key here. They are ${listOf(Object.keys((issue.inst as z.ZodObject).shape))}`;
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'too_small') return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'is empty';
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue.code === 'invalid_key') return 'has no name';
  if (issue.code === 'invalid_value') return `must be ${issue.values.join(' or ')}, not ${quote(issue.input)}`;
  if (issue.code === 'invalid_type') return `must be ${TYPE_NAMES[issue.expected] ?? 'keys with values'}`;
  return undefined;
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const { path, message: problem } = issue;
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => ({ path: [...path, key], problem }));
  if (issue.code !== 'invalid_union') return [{ path, problem }];
  // The one union is a detector's name or a chat model, whose faults say more.
  return (issue.errors.at(-1) ?? []).flatMap((inner) => faultsOf({ ...inner, path: [...path, ...inner.path] }));
}

/** The ranges that `createGuard` itself demands, found here so that they have a line. */
function optionFaults({ options: { auditExcerpts: _, ...setup } }: Policy): Fault[] {
  const problems: string[] = [];
  checkSetup(setup, problems);
  return problems.map((problem) => ({
    path: ['guard', snakeCase(/^\w+/.exec(problem)?.[0] ?? '')],
    problem: problem.replace(/^\w+ (\(--[\w-]+\) )?/, ''),
  }));
}

/** A path in a policy starts from the policy's folder, since a hook or an MCP server may be started from anywhere. */
function resolvePaths({ options }: Policy, file: string): void {
  const path = nodeModule?.('node:path');
  const beside = (name: string): string => path?.resolve(path.dirname(expandHome(file)), expandHome(name)) ?? name;
  const inName = (name: string): string => name.replace(/(?<=^builtin(?:-fast)?:).+|^\.\.?[/\\].+(?=:)/, beside);
  const { weights, prefilter, detector } = options;
  if (typeof weights === 'string') options.weights = beside(weights);
  if (prefilter) options.prefilter = inName(prefilter);
  if (typeof detector === 'string') options.detector = inName(detector);
  else if (typeof detector === 'object' && detector.promptFile) detector.promptFile = beside(detector.promptFile);
}
