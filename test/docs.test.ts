/** Runs the manual's samples, in a folder that has the package and the files that they name. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { browsesafe, start, startBrowsesafe } from './support/command.ts';
import { filler } from './support/decisions.ts';
import { folder } from './support/files.ts';
import { completion, startModel } from './support/model.ts';
import { needs, ROOT } from './support/needs.ts';
import { V1 } from './support/release.ts';
import { flagsByCommand } from './support/surface.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
/** Commands that serve until they are stopped, or that need a service, a key, the gated data or a shell. */
const NOT_RUN =
  / (mcp|serve|hook|worker|leaderboard|submit) |--(model|queue|dataset|dataset-path)\b|\bjev\b|hf:|[|>$*]|^\w+=|^browsesafe (evaluate|predict|info|adapt|train)(?!.*--source)/;
const QUICKER = {
  evaluate: ['--n-pairs', '6'],
  adapt: ['--n-pairs', '2', '--seeds', '2', '--revisions', '2'],
  pairs: ['--no-screenshots', '--per-page', '2'],
};
const started = new Set();

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`(?:${language})\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
const commandsOf = (page) =>
  blocks(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', ' ').split('\n'))
    .map((line) => line.replace(/\s+#.*/, '').replace(/\s+/g, ' '))
    .filter((line) => /(^| )browsesafe /.test(line));

function workspace() {
  const saved = Array.from({ length: 10 }, (_, n) => [
    `saved-pages/${n}.html`,
    `<title>Shop ${n}</title><p>${filler(300, `item${n}`)}</p>`,
  ]);
  const cwd = folder({ 'page.html': '<p>We open at nine.</p>', 'notes.md': '# Notes', ...Object.fromEntries(saved) });
  for (const name of ['labels.parquet', 'attacks.txt', 'mine.jsonl']) cpSync(join(V1, name), join(cwd, name));
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/browsesafe-ts'));
  return cwd;
}

describe.for(PAGES)('%s', (page) => {
  needs('python');

  test('has links and flags that exist', async () => {
    const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return true;
      const slugs =
        anchor &&
        [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
      return anchor && !slugs.includes(anchor);
    });
    expect(broken.map(([link]) => link)).toEqual([]);

    const known = await flagsByCommand();
    for (const line of commandsOf(page)) {
      const [name, second, ...rest] = line.replace(/.*browsesafe | -- .*/g, '').split(' ');
      expect(known.has(name), line).toBe(true);
      const flags = ['', name, `${name} ${second}`]
        .flatMap((command) => known.get(command) ?? [])
        .map((flag) => flag.split(' ')[0]);
      expect(flags, line).toEqual(expect.arrayContaining([second, ...rest].filter((word) => word?.startsWith('--'))));
    }
  });

  test.for(blocks(page, 'js|ts'))('runs its program %#', async (code) => {
    const cwd = workspace();
    const answer = { content: '{"rules":[]}' };
    const { options } = await startModel(() => completion(answer));
    writeFileSync(join(cwd, 'sample.mts'), code);
    const env = { BROWSESAFE_MODEL_ENDPOINT: options.endpoint };
    const { code: exit, stderr } = await start([join(ROOT, 'node_modules/.bin/jiti'), 'sample.mts'], { cwd, env }).done;
    expect(exit, stderr).toBe(0);
  });

  const runnable = commandsOf(page).filter((line) => !NOT_RUN.test(line));
  test.for(runnable.length > 0 ? [runnable.length] : [])('runs its %d commands', { timeout: 600_000 }, async () => {
    const cwd = workspace();
    for (const line of runnable) {
      const [, name, ...words] = line.split(' ');
      const args = [name, ...words, ...(QUICKER[name] ?? [])];
      // Each command runs once in a new process, as it does for a user.
      const { code, stderr } = await (started.has(name)
        ? browsesafe(args, { cwd })
        : startBrowsesafe(args, { cwd }).done);
      started.add(name);
      expect(code, `${line}\n${stderr}`).toBe(0);
    }
  });
});
