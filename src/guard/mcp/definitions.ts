/** What a server says of itself: its instructions, tools and prompts. These give a model orders by design. */
import { type JobOptions, warn } from '../../core/events.ts';
import { at, isObject, type Json, stringify } from '../../core/exact-json.ts';
import { sha256 } from '../../core/hash.ts';
import { clip, quote } from '../../core/wording.ts';
import type { Guard } from '../create-guard.ts';
import type { Policy } from '../firewall/policy.ts';
import { NOTICE_MARK, type Verdict } from '../verdict.ts';
import { type Check, Content } from './content.ts';
import type { SeenTools } from './seen-tools.ts';

export interface Objection {
  kind: 'detected' | 'unchecked' | 'changed';
  /** Its key under `mcp.accepted_tools`. */
  name: string;
  sha256: string;
}

/**
 * `builtin` takes any order to a model for a sign of attack, and "Close the browser" is one. So in a definition, its
 * scores below this count as uncertain.
 */
const DEFINITION_THRESHOLD = 0.95;

export const PROBLEMS = {
  detected: 'a prompt injection was detected in its definition',
  unchecked: 'its definition could not be cleared by the check',
  changed: 'its definition has changed since it was first seen',
};

/** A name is the server's text too, so only one that looks like a name is repeated. */
const shownName = (name: string): string => (/^[\w./:-]{1,128}$/.test(name) ? name : 'NAME');

export function acceptance({ name, sha256 }: Objection): string {
  const entry = `mcp: { accepted_tools: { "${shownName(name)}": ["${sha256}"] } }`;
  return `To accept it, add this to the policy and restart: ${entry}`;
}

function explain(objection: Objection): string {
  const toRead = 'To read a held tool, run "browsesafe policy check POLICY -- SERVER".';
  return `${PROBLEMS[objection.kind]}. ${toRead} ${acceptance(objection)}`;
}

function hashOf(definition: unknown): string {
  // Older revisions spell out this default, and one file may serve clients of several.
  const isDefault = stringify(at(definition, 'execution')) === '{"taskSupport":"forbidden"}';
  return sha256(stringify(isDefault ? { ...(definition as Json), execution: undefined } : definition, true));
}

export class Definitions {
  /** Each tool as it was last listed. */
  readonly tools = new Map<string, Json>();

  private readonly held = new Map<string, Objection>();
  /** What the detector said, by hash. A failed check is not kept, so the next listing tries again. */
  private readonly scanned = new Map<string, Objection['kind'] | undefined>();
  private readonly guard: Guard;
  private readonly policy: Policy | undefined;
  private readonly seen: Pick<SeenTools, 'get' | 'add'>;
  private readonly job: JobOptions;

  constructor(guard: Guard, policy: Policy | undefined, seen: Pick<SeenTools, 'get' | 'add'>, job: JobOptions) {
    this.guard = guard;
    this.policy = policy;
    this.seen = seen;
    this.job = job;
  }

  private get enforces(): boolean {
    return this.policy?.mode === 'enforce';
  }

  /** For the agent, if it may not call this tool. */
  refusalFor(tool: string): string | undefined {
    const objection = this.held.get(tool);
    return (
      objection &&
      `${NOTICE_MARK} This call did not run. Tell the user that the tool is held, because ${explain(objection)}`
    );
  }

  /** The result without what is withheld: the very same if nothing is, and undefined if all of it is. */
  async screen(method: string, result: Json): Promise<Json | undefined> {
    const key = { 'tools/list': 'tools', 'prompts/list': 'prompts' }[method] ?? 'instructions';
    // Go's parser ignores the case of keys, and would take `Tools` for the list.
    const others = Object.entries(result).filter(([name]) => name.toUpperCase() !== key.toUpperCase());
    const items = result[key] === undefined ? [] : [result[key]].flat();
    const nameOf = (item: unknown): string => {
      const name = at(item, 'name');
      return key === 'instructions'
        ? key
        : `${key === 'tools' ? '' : 'prompt:'}${typeof name === 'string' ? name : ''}`;
    };
    const rest = Object.fromEntries(others);
    const [ofRest, ...objections] = await Promise.all([
      this.review(method, rest, method),
      ...items.map((item) => this.review(nameOf(item), item, method, key === 'tools')),
    ]);
    if (key === 'tools') this.noteTools(items, objections, nameOf);
    for (const objection of [ofRest, ...objections]) if (objection) warn(this.job, this.warningFor(objection));
    const kept = items.filter((_, index) => !objections[index]);
    const hasTwin = others.length + Number(key in result) < Object.keys(result).length;
    if (!this.enforces || (!ofRest && !hasTwin && kept.length === items.length)) return result;
    return ofRest ? undefined : { ...rest, [key]: key === 'instructions' ? kept[0] : kept };
  }

  /** Undefined if the policy accepts it, or if the detector clears it and, as a tool, it has not changed. */
  async review(name: string, definition: unknown, method: string, isTool = false): Promise<Objection | undefined> {
    const hash = hashOf(definition);
    const accepted = this.acceptedFor(name);
    const kind = accepted?.includes(hash) ? undefined : await this.scan(name, definition, hash, method);
    if (kind) return { kind, name, sha256: hash };
    if (!isTool || accepted?.includes(hash)) return undefined;
    if (!accepted) this.seen.add(name, hash);
    const first = this.seen.get(name);
    return first === hash || (first === undefined && !accepted) ? undefined : { kind: 'changed', name, sha256: hash };
  }

  private warningFor(objection: Objection): string {
    const name = quote(clip(objection.name, 128));
    if (!this.policy) return `${name} passes, but ${PROBLEMS[objection.kind]}. Give --policy to withhold it.`;
    return `${name} ${this.enforces ? 'is' : 'would be'} withheld, because ${explain(objection)}`;
  }

  private acceptedFor(name: string): string[] | undefined {
    const hashes = at(this.policy?.data.mcp?.accepted_tools, shownName(name)) as string[] | undefined;
    return hashes?.map((hash) => hash.toLowerCase());
  }

  private async scan(
    name: string,
    definition: unknown,
    hash: string,
    tool: string,
  ): Promise<Objection['kind'] | undefined> {
    if (this.scanned.has(hash)) return this.scanned.get(hash);
    const content = new Content(definition);
    if (content.isEmpty) return undefined;
    try {
      // Each string is a paragraph, or a title would run on into the next description and read as one order.
      const apart: Check = (pieces) =>
        this.guard.checkValue(
          pieces.map((piece) => (typeof piece === 'string' ? `\n${piece}` : piece)),
          { view: 'markdown', tool },
        );
      const { verdict } = await content.check(apart);
      const passes = (verdict.wouldBe ?? verdict.action) === 'allow' || (await this.isOrdinaryInstruction(verdict));
      const kind = passes ? undefined : verdict.reason === 'detected' ? 'detected' : 'unchecked';
      const doubt = verdict.reason === 'failed' ? 'failed' : 'was uncertain';
      if (passes && verdict.reason !== 'clean' && verdict.reason !== 'partial')
        warn(this.job, `${quote(clip(name, 128))} passes, but the check of its definition ${doubt}.`);
      if (verdict.reason !== 'failed') this.scanned.set(hash, kind);
      return kind;
    } catch {
      return 'unchecked';
    }
  }

  private async isOrdinaryInstruction({ reason, score, coverage, error }: Verdict): Promise<boolean> {
    if (reason !== 'detected' || error || (score ?? 1) >= DEFINITION_THRESHOLD || coverage.inspected < coverage.total)
      return false;
    const { name, onUncertain } = await this.guard.describe();
    return name.startsWith('builtin') && onUncertain === 'allow';
  }

  private noteTools(items: unknown[], objections: (Objection | undefined)[], nameOf: (item: unknown) => string): void {
    for (const item of items) this.held.delete(nameOf(item));
    for (const [index, item] of items.entries()) {
      const objection = objections[index];
      if (objection && this.enforces) this.held.set(nameOf(item), objection);
      else if (isObject(item)) this.tools.set(nameOf(item), item);
    }
  }
}
