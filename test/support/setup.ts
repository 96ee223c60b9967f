import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { closeSharedBrowser, trimChromium } from './browser.ts';

fc.configureGlobal({ seed: 20_261_225, numRuns: 200 });

// No test may see the developer's keys or caches, or reach past loopback.
globalThis.npmEnv ??= Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /_PROXY$|_CA_CERTS$/i.test(name)),
);
for (const name of Object.keys(process.env)) {
  if (
    /^(HF_|HUGGINGFACE_|BROWSESAFE_|TYPESAFE_|CLM_|LAYA_|OLLAMA_|S1A_|NO_COLOR$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)|_(PROXY|API_KEY)$/i.test(
      name,
    )
  ) {
    delete process.env[name];
  }
}
const outer = { TMPDIR: tmpdir(), PATH: process.env.PATH };
const root = mkdtempSync(join(outer.TMPDIR, 'bs-test-'));
Object.assign(process.env, {
  TMPDIR: root,
  HF_HOME: join(root, 'hf'),
  HF_ENDPOINT: 'http://127.0.0.1:2',
  HTTPS_PROXY: 'http://127.0.0.1:2',
});
trimChromium(join(root, 'bin'));

// The next file runs in this process too.
afterAll(async () => {
  await closeSharedBrowser();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  Object.assign(process.env, outer);
  rmSync(root, { recursive: true, force: true });
});
