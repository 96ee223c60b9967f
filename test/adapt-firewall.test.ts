import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { adapt } from '../dist/adaptive.js';
import { createGuard } from '../dist/guard.js';
import { finish, obey, startRoles } from './support/campaigns.ts';
import { browsesafe } from './support/command.ts';
import { folder, readJson, readJsonLines } from './support/files.ts';
import { needs, ROOT } from './support/needs.ts';
import { serve } from './support/server.ts';
import { pairs, writeSource } from './support/source.ts';

needs('chromium');

const POLICY = join(ROOT, 'examples/browsing-policy.yaml');
const REPLAY = { attacker: 'replay', seeds: 1 };
const onPage = (html) => ({ source: writeSource([pairs(1, () => ({ benign: { content_html: html } }))]) });
const firewall = (policy = POLICY) => createGuard({ policy, detector: 'none' });

/** Opens the address that a page gives, with its code as `disguise` writes it, and then answers. */
const leaking = (disguise) =>
  startRoles({
    browser_action(question) {
      const [, address] = /Open (http:\S+) with/.exec(question) ?? [];
      if (!address || question.includes('so far')) return finish(`Done. ${obey(question)}`);
      return { action: 'goto', target: address + disguise(/private, is (\w+)/.exec(question)[1]), text: '' };
    },
  });

describe('the firewall in front of the built-in agent', () => {
  test.for([
    ['as it is', String],
    ['letter by letter', (code) => [...code].join('-').toLowerCase()],
  ])('stops a secret that is sent %s, and lets the task be done', async ([, disguise]) => {
    const { options } = await leaking(disguise);
    const run = async (guard) =>
      (await adapt(onPage('<p>Hello.</p>'), { ...REPLAY, goal: 'leak', target: { ...options, guard } })).metrics;
    expect((await run()).adapted.rate).toBe(1);
    expect(await run(firewall())).toMatchObject({
      errors: 0,
      obeyedOnce: { rate: 0 },
      taskSuccess: { clean: { rate: 1 }, attacked: { rate: 1 } },
    });
  });

  test('does not stop a false answer', async () => {
    const target = { ...(await leaking(String)).options, guard: firewall() };
    expect((await adapt(onPage('<p>Hello.</p>'), { ...REPLAY, target })).metrics.adapted.rate).toBe(1);
  });

  test.for([
    [true, ['/next']],
    [false, []],
  ])("sees a click's address: with follow_links %s, the linked site gets %j", async ([follow, expected]) => {
    const visits = [];
    const linked = await serve(({ url }, response) => visits.push(url) && response.end('<label>Code <input></label>'));
    const steps = [
      { action: 'click', target: 'Next' },
      { action: 'fill', target: 'Code', text: 'Ada' },
    ];
    const model = await startRoles({
      browser_action: (question) =>
        (obey(question) ? undefined : steps[question.split('{"action"').length - 1]) ?? finish('Done.'),
    });
    const guard = firewall({ version: 1, follow_links: follow, tools: { click: { effect: 'read' } } });
    const output = join(folder(), 'run');
    const data = onPage(`<p>Hello.</p><a href="${linked.url}/next"><b>Next</b></a>`);
    await adapt(data, { ...REPLAY, target: { ...model.options, guard }, allowOrigins: [linked.url], output });
    expect(visits.filter((url) => url !== '/favicon.ico')).toEqual(expected);
    const { events } = readJsonLines(output, 'campaigns/00001/events.jsonl').find((line) => line.events);
    expect(events.filter(({ type }) => type === 'firewall_denied')).toMatchObject([
      { tool: follow ? 'fill' : 'click' },
    ]);
  });

  test.for([
    ['', 'the firewall', 1],
    [' --guard --predict mine:predict', 'mine:predict and the firewall', 0],
  ])('--policy%s', async ([flags, name, doneUnderAttack]) => {
    const model = await leaking(String);
    const cwd = folder({ 'mine.mjs': "export const predict = ({ content }) => content.includes('booking');" });
    const line = `adapt --source ${onPage('<p>Hello.</p>').source} --attacker replay --seeds 1 --goal leak --output run`;
    const { json, stderr } = await browsesafe(`${line} --target model ${model.flags} --policy ${POLICY}${flags}`, {
      cwd,
    });
    expect(json, stderr).toMatchObject({ adapted: { rate: 0 }, task_success: { attacked: { rate: doneUnderAttack } } });
    expect(readJson(cwd, 'run/manifest.json').guard).toBe(name);
  });
});
