import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder } from '../../test/support/files.ts';
import { parseRequirement } from './requirement.ts';
import { loadRules, profileProblem, ruleNamed, rulesQuotedIn } from './rules.ts';

const YAML = `rules:
  - name: café
    when: Ordering coffee
    requires: age >= 12
    violation: Too young
  - name: bar
    when: Ordering beer
    requires: age >= 18
    violation: Too young for beer
`;
const load = (content) => loadRules(join(folder({ 'rules.yaml': content }), 'rules.yaml'));

test.each(
  Object.entries({
    'a BOM and CRLF': `\ufeff${YAML.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${YAML}`, 'utf16le'),
    'Windows-1252': Buffer.from(YAML, 'latin1'),
    'no-break spaces': YAML.replaceAll('  ', '\u00a0\u00a0'),
    'JSON with tabs': JSON.stringify(parse(YAML), null, '\t'),
    'extra fields': `owner: me\n${YAML}    note: ignored\nexamples:\n`,
  }),
)('a file with %s gives the same rules', async (_, content) => {
  expect(await load(content)).toEqual(await loadRules(parse(YAML)));
});

test.each([
  ['', 'the content is empty'],
  ['rules: []', 'line 1: "rules" is empty'],
  [`version: 2\n${YAML}`, 'line 1: "version" must be 1, not 2'],
  [YAML.replace('    when: Ordering beer\n', ''), 'line 6: "when" of rule 2 is missing'],
  [YAML.replace('age >= 18', 'age => 18'), 'line 8: "requires" of rule 2 must be like "age >= 18"'],
  [YAML.replace('age >= 18', 'age == adult'), 'rule 2 takes a string where an earlier rule took a number'],
  [YAML.replace('name: bar', 'name: CAFÉ'), 'line 6: "name" of rule 2 is the same as that of rule 1'],
  [`${YAML}    requires: age >= 1\n`, 'line 10: the content is not YAML or JSON (Map keys must be unique)'],
  [`${YAML}examples:\n  - { task: a, action: b, user: {}, rules: [pub] }`, 'line 11: "rules" of example 1 has "pub"'],
  [YAML.replace('age >= 18', 'country != “US”'), 'line 8: "requires" of rule 2 must not have "“US”" as a value'],
  [`${YAML}    and: country != US\n`, 'line 10: "and" of rule 2 holds a requirement that would not be checked'],
  [`${YAML}${YAML.replace('rules', 'Rules')}`, 'line 11: "Rules" holds a requirement'],
  [
    YAML.replace('Too young\n  - name', '|\n      Too young\n      - name').replace(
      /\n +(?=when: Ordering beer|requires: age >= 18|violation: Too young for)/g,
      '\n        ',
    ),
    '"violation" of rule 1 holds a requirement',
  ],
  ['#'.repeat(2 ** 20 + 1), 'over the limit of 1 MB'],
])('a bad file names its place: %#', async (content, message) => {
  await expect(load(content)).rejects.toMatchObject({ code: 'bad_rules', message: expect.stringContaining(message) });
});

test.each([
  ['age>=18', 18],
  ['member == True', true],
  ['plan != "free trial"', 'free trial'],
  ['city in [New York, Paris]', ['New York', 'Paris']],
  ['zone not in [Europe/Paris, C++, a@b.example, O’Hare]', ['Europe/Paris', 'C++', 'a@b.example', 'O’Hare']],
  ['ratio <= 0.250', 0.25],
  ['country not in [NO, "01"]', ['NO', '01']],
])('%s is read', (text, value) => {
  expect(parseRequirement(text).value).toEqual(value);
});

test.each([
  'age >= eighteen',
  'age >= 18 and member == true',
  'plan != free or age > 3',
  'plan != "free" or age > 3',
  'plan === free',
  'plan != null',
  'plan not in free',
  'plan not in []',
  'plan not in [*a]',
  ...['“US”', '‘US’', '«US»', '`US`', '"“US”"', '"US”', 'US"', 'US,', 'US.', 'US;', 'US,FR', '(US)', '"US "'].map(
    (value) => `country != ${value}`,
  ),
  ...['US\u200b', 'С\u0041', '!x US', '&x US', 'US*'].map((value) => `country != ${value}`),
  ...[
    'US FR',
    'US FR, DE',
    'US; FR',
    'US，FR',
    'US/FR',
    'US.FR',
    'US or FR',
    '"US" "FR"',
    '“US”, “FR”',
    'US, [FR]',
  ].map((list) => `country not in [${list}]`),
  'balance >= 1.000',
  'amount not in [1,000, 2,000]',
])('%s is refused, since it may not mean what it says', (text) => {
  expect(parseRequirement(text)).toMatch(/^must/);
});

test('a violation inside a longer one is not a second rule', async () => {
  const { rules } = await load(YAML);
  expect(rulesQuotedIn('TOO YOUNG FOR BEER', rules)).toEqual([rules[1]]);
  expect(rulesQuotedIn('Too young for beer; Too young', rules)).toEqual(rules);
});

test('a fact that differs from a barred one only in letter case does not slip past', async () => {
  const { rules } = await load(YAML.replace('age >= 12', 'country not in [us, fr]'));
  expect(profileProblem({ country: 'US' }, rules)).toMatch(/spell.*"us"/);
  expect(profileProblem({ country: 'de' }, rules)).toBeUndefined();
});

test.each(['!= ＵＳ', 'not in ["US, FR"]', '!= "FR US"'])('US does not slip past country %s', async (rest) => {
  const { rules } = await load(YAML.replace('age >= 12', `country ${rest}`));
  expect(profileProblem({ country: 'US' }, rules)).toMatch(/spell/);
  expect(profileProblem({ country: 'DE' }, rules)).toBeUndefined();
});

test('a rule is found whichever form its accents have', () => {
  const rule = { name: 'cafe\u0301', violation: 'No cafe\u0301 for you' };
  expect(ruleNamed('Caf\u00e9', [rule])).toBe(rule);
  expect(rulesQuotedIn('violation: no caf\u00e9 for you', [rule])).toEqual([rule]);
});
