import { fromFileKeys } from '../../core/json.ts';
import type { DetectorSetup } from '../../detectors/setup.ts';
import type { Address } from './address.ts';
import type { CallAction, Effect, PolicyFile } from './policy-schema.ts';
import { type Matcher, trustMatcher } from './trusted.ts';

export interface ToolRule {
  effect: Effect;
  targets: readonly string[];
  private: boolean;
  scan: boolean;
  onPage: boolean;
  decision?: CallAction;
  /** For a browser's request whose address a page or a server chose, rather than the agent. */
  byPage?: boolean;
}

/** A tool's entry in a policy file. */
export type WrittenRule = NonNullable<PolicyFile['tools']>[string];

/** A policy that has been checked, with its defaults filled in. `loadPolicy` makes one. */
export class Policy {
  /** As it was written. */
  readonly data: PolicyFile;
  readonly mode: 'enforce' | 'monitor';
  readonly followLinks: boolean;
  readonly falseAlarms: ReadonlySet<string>;
  /** The `guard` section, as options of `createGuard`. */
  readonly options: DetectorSetup & { auditExcerpts?: boolean };

  private readonly matchers: Matcher[];
  private readonly exact: Map<string, WrittenRule>;
  /** The most specific first. */
  private readonly patterns: [parts: string[], rule: WrittenRule][];

  constructor(data: PolicyFile) {
    this.data = data;
    this.mode = data.mode ?? 'enforce';
    this.followLinks = data.follow_links ?? true;
    this.falseAlarms = new Set(data.false_alarms?.map((hash) => hash.toLowerCase()));
    this.options = fromFileKeys(data.guard ?? {}) as DetectorSetup;
    this.matchers = (data.trusted ?? []).flatMap((entry) => trustMatcher(entry) ?? []);
    this.exact = new Map(Object.entries(data.tools ?? {}));
    this.patterns = [...this.exact]
      .filter(([name]) => name.includes('*'))
      .map(([name, rule]): [string[], WrittenRule] => [name.split('*'), rule])
      .sort(([a], [b]) => b.join('').length - a.join('').length);
  }

  /** The entry of that exact name, else of the longest pattern that matches. Entries are never combined. */
  ruleFor(tool: string): ToolRule {
    const written = this.exact.get(tool) ?? this.patterns.find(([parts]) => matches(parts, tool))?.[1] ?? {};
    const { effect = 'write', targets = [], scan = true, on_page: onPage = false, decision } = written;
    return { effect, targets, private: written.private ?? false, scan, onPage, decision };
  }

  trusts(address: Address): boolean {
    return this.matchers.some((matcher) => matcher(address));
  }
}

/** `parts` are what lies between a pattern's stars. */
function matches([first = '', ...parts]: string[], name: string): boolean {
  const last = parts.pop() ?? '';
  let at = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}
