import { delimiter, join, relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { findProgram } from './find-program.ts';

test('a program is never taken from a relative entry of the path', () => {
  const [planted, installed] = [folder({ chromium: '' }), folder({ chromium: '' })];
  vi.stubEnv('PATH', [relative('.', planted), '', installed].join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(findProgram('chrome', 'chromium')).toBe(join(installed, 'chromium'));
  expect(findProgram('package.json')).toBeUndefined();
});
