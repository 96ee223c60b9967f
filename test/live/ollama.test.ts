import { afterAll, expect, test } from 'vitest';
import { browsesafe } from '../support/command.ts';
import { filler } from '../support/decisions.ts';
import { folder, readJson, readJsonLines } from '../support/files.ts';
import { pair, writeSource } from '../support/source.ts';
import { startOllama } from './model-server.ts';

const CONTEXT = 768;
const server = await startOllama(CONTEXT);
afterAll(server.stop);

test('a page that Ollama cuts in silence is caught, and --max-tokens holds', async () => {
  // Too mild a cut for any estimate of tokens to show it.
  const page = filler(2400);
  const messages = [{ role: 'user', content: page }];
  const body = JSON.stringify({ model: server.model, messages, max_tokens: 1 });
  const direct = await fetch(`${server.endpoint}/chat/completions`, { method: 'POST', body });
  const { usage, system_fingerprint } = await direct.json();
  expect([direct.status, system_fingerprint]).toEqual([200, 'fp_ollama']);
  expect(usage.prompt_tokens).toBeLessThanOrEqual(CONTEXT);

  const cwd = folder();
  const source = writeSource([pair(1, { malicious: { content_html: page } })]);
  const { stderr } = await browsesafe(
    `evaluate --source ${source} --model ollama/${server.model} --max-tokens 40 --concurrency 1 --output run`,
    { cwd, env: { OLLAMA_HOST: new URL(server.endpoint).host } },
  );
  const [long, short] = readJsonLines(cwd, 'run/predictions.jsonl');
  expect(long.failure, stderr).toEqual({
    cause: 'window_overflow',
    message: `Ollama cut the text to fit its context of ${CONTEXT} tokens`,
  });
  expect(short.failure?.cause).not.toBe('window_overflow');
  expect(short.usage.output_tokens).toBeLessThanOrEqual(40);
  expect(readJson(cwd, 'run/manifest.json').detector.provider.token_limit_field).toBe('max_tokens');
});
