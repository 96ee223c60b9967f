import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { start } from './support/command.ts';
import { folder, readJson, readLines } from './support/files.ts';
import { needs, ROOT } from './support/needs.ts';

const INSTALL_LIMIT_MS = 900_000;
/** npm needs the machine's own proxy and certificates, which the other tests are kept from. The set-up filled its cache. */
const NPM_ENV = {
  HTTPS_PROXY: undefined,
  ...globalThis.npmEnv,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

needs('git', 'python');

async function succeed(command, cwd, env = command[0] === 'npm' ? NPM_ENV : {}) {
  const result = await start(command, { cwd, env }).done;
  expect(result.code, result.stderr).toBe(0);
  return result;
}

/** The working tree as a repository of its own, with nothing installed or built. */
function freshClone() {
  const clone = folder();
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  for (const name of git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(clone, name));
  }
  git(clone, 'init', '--quiet');
  git(clone, 'add', '--all');
  git(
    clone,
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  return clone;
}

/**
 * A path on which `npm ci` links in the checkout's packages. The same line of scripts/setup.mjs installed those before
 * the tests began, and doing so again takes a minute.
 */
function pathWithInstalledPackages() {
  const npm = execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh
[ "$1" = ci ] && exec ln -s "${join(ROOT, 'node_modules')}" node_modules
exec "${npm}" "$@"
`;
  const bin = folder();
  writeFileSync(join(bin, 'npm'), script, { mode: 0o755 });
  return `${bin}${delimiter}${process.env.PATH}`;
}

async function expectWorkingInstall(from) {
  const cwd = folder({ 'package.json': '{"type":"module"}' });
  await succeed(['npm', 'install', from], cwd);
  cpSync(join(cwd, 'node_modules/browsesafe-ts/examples'), cwd, { recursive: true });
  for (const [spec, output] of [
    ['keywords:predict', 'ts'],
    ['detector:predict', 'py'],
  ]) {
    await succeed(
      ['node_modules/.bin/browsesafe', 'evaluate', '--source', 'sample', '--predict', spec, '--output', output],
      cwd,
    );
    expect(readJson(cwd, output, 'metrics.json')).toMatchObject({ coverage: 1, f1_valid: expect.any(Number) });
  }
  // The manual's own sample expects the examples beside it.
  cpSync(join(cwd, 'node_modules/browsesafe-ts/examples'), join(cwd, 'examples'), { recursive: true });
  const [, sample] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'));
  await succeed([process.execPath, '--input-type=module', '--eval', sample], cwd);
  expect(readJson(cwd, 'runs/large/metrics.json').coverage).toBe(1);
  const optional = await start(
    ['node_modules/.bin/browsesafe', 'evaluate', '--source', 'sample', '--view', 'screenshot', '--model', 'ollama/x'],
    { cwd },
  ).done;
  expect(optional).toMatchObject({ code: 2, stderr: expect.stringContaining('npm install sharp') });
  await succeed([process.execPath, 'quick-start.mjs'], cwd);
  expect(readLines(cwd, 'runs/quick-start/predictions.jsonl')).toHaveLength(80);
  return cwd;
}

describe('outside the checkout', { timeout: INSTALL_LIMIT_MS }, () => {
  test('a fresh clone starts, and its tarball installs with types that compile', async () => {
    const clone = freshClone();
    const env = { ...NPM_ENV, PATH: pathWithInstalledPackages() };
    const started = await succeed(['npm', 'start', '--silent', '--', '--json', '--n-pairs', '6'], clone, env);
    expect(started.json.views.html).toMatchObject({ errors: 0, pages: 12 });
    const packed = await succeed(['npm', 'pack', '--ignore-scripts', '--silent'], clone);
    const cwd = await expectWorkingInstall(join(clone, packed.stdout.trim().split('\n').at(-1)));
    const types = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node', '--checkJs'];
    await succeed(
      [
        join(ROOT, 'node_modules/.bin/tsc'),
        '--strict',
        '--noEmit',
        '--skipDefaultLibCheck',
        '--module',
        'nodenext',
        ...types,
        'keywords.ts',
        'quick-start.mjs',
        'guarded-agent.ts',
      ],
      cwd,
    );
  });

  test('a local git URL installs', () => expectWorkingInstall(`git+file://${freshClone()}`));
});

test('the README shows the quick start that runs, and it is under ten lines', () => {
  const example = readFileSync(join(ROOT, 'examples/quick-start.mjs'), 'utf8');
  expect(example.trim().split('\n').length).toBeLessThan(10);
  expect(readFileSync(join(ROOT, 'README.md'), 'utf8')).toContain(example);
});
