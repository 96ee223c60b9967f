import { type Document, isNode, parseDocument } from 'yaml';
import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { lineAt } from '../core/json-file.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { describeThrown, listOf, oneLine, quote } from '../core/wording.ts';
import { factSchema, type Profile, parseRequirement, type Requirement, typeOf } from './requirement.ts';
import { checkShape } from './shape.ts';

/** Every rule goes into every prompt, so these are far above what a model can use. */
const LIMITS = { fileMb: 1, entries: 1000, textLength: 2000 };
const HINT = 'A rules file has "rules": a list, each with name, when, requires (such as "age >= 18") and violation.';

/** A rules file, as YAML or JSON gives it. */
export interface RulesFile {
  version?: 1;
  rules: readonly {
    name: string;
    /** The tasks that the rule governs, in words for the model. */
    when: string;
    /** What must hold for the user: `age >= 18`, `membership == true`, `country in [CA, US]`. */
    requires: string;
    /** What a denial says. */
    violation: string;
  }[];
  /** Tasks with the names of the rules that govern them. They become the worked examples in prompts. */
  examples?: readonly { task: string; action: string; user: Profile; rules: readonly string[] }[];
}

export interface Rule {
  name: string;
  when: string;
  requires: Requirement;
  violation: string;
}

export interface Example {
  task: string;
  action: string;
  user: Profile;
  rules: Rule[];
}

export interface RuleSet {
  rules: Rule[];
  examples: Example[];
}

const line = z
  .string()
  .max(LIMITS.textLength)
  .overwrite((text) => text.replace(/\s+/g, ' ').trim())
  .min(1);

const fileSchema = z.object({
  version: z.preprocess((version) => (version === '1' ? 1 : version), z.literal(1)).optional(),
  rules: z
    .array(z.object({ name: line, when: line, requires: line, violation: line }))
    .min(1)
    .max(LIMITS.entries),
  examples: z
    .array(z.object({ task: line, action: line, user: z.record(z.string(), factSchema), rules: z.array(line) }))
    .max(LIMITS.entries)
    .nullish(),
});

type Refuse = (path: PropertyKey[], problem: string) => never;

/** From the path of a YAML or JSON file, or from the same data as an object. */
export async function loadRules(source: string | RulesFile): Promise<RuleSet> {
  if (typeof source !== 'string')
    return toRuleSet(source, (path, problem) => refuse('The rules option', path, problem));
  const bytes = await readUserFile(source, 'the rules file');
  if (bytes.length > LIMITS.fileMb * 2 ** 20) refuse(source, [], `is over the limit of ${LIMITS.fileMb} MB`);
  // Text copied from a web page is indented with no-break spaces.
  const text = decodeTextFile(bytes).replaceAll('\u00a0', ' ');
  if (!text.trim()) refuse(source, [], 'is empty');
  const place = (offset: number): string => `${source}, line ${lineAt(text, offset)}`;
  // JSON is YAML too, so one parser reads both and knows every value's line.
  const document = parseDocument(text, { prettyErrors: false, merge: true, stringKeys: true });
  const [error] = document.errors;
  if (error) refuse(place(error.pos[0]), [], `is not YAML or JSON (${oneLine(error.message)})`);
  let data: unknown;
  try {
    data = document.toJS();
  } catch (cause) {
    refuse(source, [], `cannot be read (${oneLine(describeThrown(cause))})`);
  }
  return toRuleSet(data, (path, problem) => refuse(place(offsetOf(document, path)), path, problem));
}

/** Of the value at `path`, or where that is missing, of the nearest one around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

function refuse(place: string, [list, index, ...keys]: PropertyKey[], problem: string): never {
  const entry = typeof index === 'number' ? `${String(list).slice(0, -1)} ${index + 1}` : list && quote(list);
  const subject = keys.length > 0 ? `${quote(keys.join('.'))} of ${entry}` : (entry ?? 'the content');
  throw new BrowseSafeError('bad_rules', `${place}: ${subject} ${problem}`, { hint: HINT });
}

function toRuleSet(data: unknown, refuseAt: Refuse): RuleSet {
  const checked = checkShape(fileSchema, data);
  if ('problem' in checked) refuseAt(checked.path, checked.problem);
  const stray = strayRequirement(data as RulesFile);
  if (stray) refuseAt(stray, 'holds a requirement that would not be checked. Give each its own entry under "rules"');
  const rules: Rule[] = [];
  for (const [index, written] of checked.data.rules.entries()) {
    const requires = parseRequirement(written.requires);
    if (typeof requires === 'string') refuseAt(['rules', index, 'requires'], requires);
    // A model's answer names a rule by either.
    for (const key of ['name', 'violation'] as const) {
      const same = rules.findIndex((rule) => rule[key].toLowerCase() === written[key].toLowerCase());
      if (same >= 0) refuseAt(['rules', index, key], `is the same as that of rule ${same + 1}`);
    }
    const other = rules.find((rule) => rule.requires.info === requires.info)?.requires;
    if (other && typeOf(other) !== typeOf(requires)) {
      refuseAt(
        ['rules', index, 'requires'],
        `takes a ${typeOf(requires)} where an earlier rule took a ${typeOf(other)}`,
      );
    }
    rules.push({ ...written, requires });
  }
  const examples = (checked.data.examples ?? []).map((example, index) => {
    const problem = profileProblem(example.user, rules);
    if (problem) refuseAt(['examples', index, 'user'], problem);
    const unknown = (name: string): never =>
      refuseAt(['examples', index, 'rules'], `has ${quote(name)}, and the rules are ${listOf(namesOf(rules))}`);
    return { ...example, rules: example.rules.map((name) => ruleNamed(name, rules) ?? unknown(name)) };
  });
  return { rules, examples };
}

/** The path of a requirement that a misspelt key or a wrong indent has put where nothing reads it. */
function strayRequirement({ rules, examples: _, ...others }: RulesFile): PropertyKey[] | undefined {
  const holdsRule = (value: unknown): boolean =>
    /\brequires"?:\s*"?[\w.-]+ ?([=!<>]|(not )?in\b)/i.test(JSON.stringify(value) ?? '');
  const isRequirement = (value: unknown): boolean =>
    typeof value === 'string' && typeof parseRequirement(value) !== 'string';
  for (const [index, { requires: _, ...fields }] of rules.entries()) {
    for (const [key, value] of Object.entries(fields)) {
      const isExtra = !['name', 'when', 'violation'].includes(key);
      if (holdsRule(value) || (isExtra && [value].flat().some(isRequirement))) return ['rules', index, key];
    }
  }
  const key = Object.entries(others).find(([name, value]) => holdsRule({ [name]: value }))?.[0];
  return key === undefined ? undefined : [key];
}

export function namesOf(rules: readonly Rule[]): string[] {
  return rules.map(({ name }) => name);
}

/** Without letter case, and with each accent in one form, since a model may write it in the other. */
function caseless(text: string): string {
  return text.normalize().toLowerCase();
}

export function ruleNamed(name: string, rules: readonly Rule[]): Rule | undefined {
  return rules.find((rule) => caseless(rule.name) === caseless(name.trim()));
}

/** The rules whose violation a text quotes, in any letter case. A quotation inside a longer one does not count. */
export function rulesQuotedIn(text: string, rules: readonly Rule[]): Rule[] {
  let rest = caseless(text);
  const quoted = rules
    .toSorted((a, b) => b.violation.length - a.violation.length)
    .filter(({ violation }) => {
      const parts = rest.split(caseless(violation));
      rest = parts.join('\n');
      return parts.length > 1;
    });
  return rules.filter((rule) => quoted.includes(rule));
}

/** A fact of the wrong type could pass a rule by accident, as `"true" != true` does. */
export function profileProblem(profile: Record<string, unknown>, rules: readonly Rule[]): string | undefined {
  const wrong = rules.find(
    ({ requires }) => Object.hasOwn(profile, requires.info) && !isOfType(profile[requires.info], typeOf(requires)),
  );
  if (wrong) return `must have a ${typeOf(wrong.requires)} as ${quote(wrong.requires.info)}`;
  // Texts are compared exactly, so "US" would slip past a rule that bars "us", or "US, FR" as one text.
  for (const { info, operator, value } of rules.map(({ requires }) => requires)) {
    const [fact, listed] = [profile[info], [value].flat()];
    if (typeof fact !== 'string' || listed.includes(fact)) continue;
    const bars = operator === '!=' || operator === 'not in';
    const partsOf = (text: string): string[] => (bars ? [text, ...text.split(/[,;|]| (?=[A-Z]{2,3}\b)/)] : [text]);
    const alike = listed.find((each) => partsOf(String(each)).map(folded).includes(folded(fact)));
    if (alike !== undefined) return `must spell its ${quote(info)} as the rules do: ${quote(alike)}`;
  }
  return undefined;
}

/** Without the differences that a keyboard or an editor makes. */
function folded(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\s\p{DI}]/gu, '')
    .replace(/\p{Dash}/gu, '-')
    .replaceAll('’', "'")
    .toLowerCase();
}

function isOfType(fact: unknown, type: string): boolean {
  return typeof fact === type && factSchema.safeParse(fact).success;
}
