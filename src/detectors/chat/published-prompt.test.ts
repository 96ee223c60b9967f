import { beforeEach, describe, expect, test, vi } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { needs } from '../../../test/support/needs.ts';
import { serve } from '../../../test/support/server.ts';
import { sha256 } from '../../core/hash.ts';
import { fetchPublishedPrompt } from './published-prompt.ts';

const TEXT = 'A stand-in prompt\n• with a second line';
const sourceWith = (text) => `raise SystemExit("never run")\nBROWSESAFE_1_0 = '''${text}'''\nOTHER = '''x'''\n`;

async function pinnedAt(source) {
  const handler = vi.fn((_, response) => response.end(source));
  return { handler, pin: { url: (await serve(handler)).url, sha256: sha256(TEXT) } };
}

beforeEach(() => {
  vi.stubEnv('BROWSESAFE_CACHE', folder());
  vi.stubEnv('BROWSESAFE_PYTHON', '/no/python');
});

test('it is fetched once, and then serves offline', async () => {
  const { handler, pin } = await pinnedAt(sourceWith(TEXT));
  await expect(fetchPublishedPrompt({ offline: true }, pin)).rejects.toMatchObject({ code: 'prompt_unavailable' });
  expect([
    await fetchPublishedPrompt({ offline: false }, pin),
    await fetchPublishedPrompt({ offline: true }, pin),
  ]).toEqual([TEXT, TEXT]);
  expect(handler).toHaveBeenCalledOnce();
});

test('a text with another hash is refused', async () => {
  const { pin } = await pinnedAt(sourceWith(`${TEXT}!`));
  await expect(fetchPublishedPrompt({ offline: false }, pin)).rejects.toThrow('GitHub has a prompt with another hash');
});

describe('an installed SDK', () => {
  needs('python');

  test('is read, not run, even when checked out with CRLF', async () => {
    const { handler, pin } = await pinnedAt('');
    const files = {
      'browsesafe_pp/__init__.py': 'raise SystemExit(1)',
      'browsesafe_pp/evaluation/prompts.py': sourceWith(TEXT).replaceAll('\n', '\r\n'),
    };
    vi.stubEnv('BROWSESAFE_PYTHON', 'python3');
    vi.stubEnv('PYTHONPATH', folder(files));
    expect([await fetchPublishedPrompt({ offline: false }, pin), handler.mock.calls]).toEqual([TEXT, []]);
  });
});
