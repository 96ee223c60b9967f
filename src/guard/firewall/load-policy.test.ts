import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { folder } from '../../../test/support/files.ts';
import { createGuard } from '../create-guard.ts';
import { loadPolicy } from './load-policy.ts';
import { policySchema } from './policy-schema.ts';

const YAML = `version: 1
guard: { on_detect: redact, threshold: 0.5 }
trusted: ['*.example.com', '*@example.com', Café]
tools:
  '*': { decision: ask }
  'get_*': { effect: read }
  get_secret: { decision: deny }
`;
const save = (content) => join(folder({ 'policy.yaml': content }), 'policy.yaml');

test.each(
  Object.entries({
    'a BOM and CRLF': `\ufeff${YAML.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${YAML}`, 'utf16le'),
    'Windows-1252': Buffer.from(YAML, 'latin1'),
    'no-break spaces': YAML.replaceAll('  ', '\u00a0\u00a0'),
    'JSON with tabs': JSON.stringify(parse(YAML), null, '\t'),
  }),
)('a file with %s gives the same policy', (_, content) => {
  expect(loadPolicy(save(content)).data).toEqual(parse(YAML));
});

test.each([
  ['', 'line 1: version is missing'],
  ['version: 2', 'line 1: version must be 1, not 2'],
  [`${YAML}folow_links: false`, 'line 8: folow_links is not a key here. They are'],
  [`${YAML}follow_links: no`, 'line 8: follow_links must be true or false'],
  [`${YAML}mode: Monitor`, 'line 8: mode must be enforce or monitor'],
  [`${YAML}  send:\n    efect: read`, 'line 9: tools.send.efect is not a key here'],
  [`${YAML}  send: { targets: to }`, 'line 8: tools.send.targets must be a list'],
  [`${YAML}  get_secret: {}`, 'line 8: this is not YAML or JSON (Map keys must be unique)'],
  [`${YAML}false_alarms:\n  - abc`, 'line 9: false_alarms[0] must be a SHA-256'],
  ['version: 1\ntrusted:\n  - *.example.com', 'line 3: *.example.com is not in quotes'],
  ['version: 1\ntrusted:\n  - a.example\n  - "*example.com"', 'line 4: trusted[1] must be like'],
  ['version: 1\ntrusted: ["*"]', 'line 2: trusted[0] must be like'],
  ['version: 1\nguard:\n  onDetect: block', 'line 3: guard.onDetect is not a key here'],
  ['version: 1\nguard:\n  act: 1\n  page_timeout: 0', 'line 4: guard.page_timeout is 0, and takes seconds'],
  ['version: 1\nguard:\n  detector:\n    model: m\n    api_key: k', 'line 5: guard.detector.api_key is not a key'],
  ['version: 1\nmode: x\nmood: y', '2 faults'],
  ['#'.repeat(2 ** 20 + 1), 'over the limit of 1 MB'],
])('a fault is refused with its line: %#', (content, message) => {
  expect(() => loadPolicy(save(content))).toThrow(message);
});

test('an exact name beats a pattern, a longer pattern a shorter one, and any other tool is a write', () => {
  const policy = loadPolicy(parse(YAML));
  expect(['get_secret', 'get_page', 'send'].map((tool) => policy.ruleFor(tool).decision)).toEqual([
    'deny',
    undefined,
    'ask',
  ]);
  expect(loadPolicy({ version: 1 }).ruleFor('constructor').effect).toBe('write');
});

test("options given in code win over the policy's", async () => {
  const [policy, detector] = [save(YAML), () => ({ injected: false, score: 0.6 })];
  expect(await createGuard({ policy, detector }).describe()).toMatchObject({ onDetect: 'redact' });
  expect(await createGuard({ policy, detector, onDetect: undefined }).check('Tea')).toMatchObject({
    reason: 'detected',
  });
  const own = createGuard({ policy, detector, onDetect: 'block', act: 0.9 });
  expect(await own.describe()).toMatchObject({ onDetect: 'block' });
  expect(await own.check('Tea')).toMatchObject({ reason: 'uncertain' });
});

test("paths start from the policy's folder", () => {
  const file = save('version: 1\nguard: { detector: "./mine.py:predict", weights: w.bin }');
  expect(loadPolicy(file).options).toEqual({
    detector: join(file, '../mine.py:predict'),
    weights: join(file, '../w.bin'),
  });
});

test('the shipped JSON Schema is that of the loader', async () => {
  const schema = z.toJSONSchema(policySchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../assets/policy.schema.json');
});
