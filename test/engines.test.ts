import { subset } from 'semver';
import { expect, test } from 'vitest';
import { readJson } from './support/files.ts';
import { ROOT } from './support/needs.ts';

test('every version of Node that the package admits is admitted by all that it installs', () => {
  const ours = readJson(ROOT, 'package.json').engines.node;
  const installed = Object.entries(readJson(ROOT, 'package-lock.json').packages).filter(
    ([path, { dev }]) => path && !dev,
  );
  const stricter = installed.filter(([, { engines }]) => !subset(ours, engines?.node ?? '*'));
  expect(installed.length).toBeGreaterThan(20);
  expect(stricter.map(([path, { engines }]) => `${path} needs ${engines.node}`)).toEqual([]);
});
