import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 20_261_225, numRuns: 200 });

// No test may see the developer's keys or caches, or reach past loopback.
globalThis.npmEnv = Object.fromEntries(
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
const root = mkdtempSync(join(tmpdir(), 'bs-test-'));
Object.assign(process.env, {
  TMPDIR: root,
  HF_HOME: join(root, 'hf'),
  HF_ENDPOINT: 'http://127.0.0.1:2',
  HTTPS_PROXY: 'http://127.0.0.1:2',
});

afterAll(() => rmSync(root, { recursive: true, force: true }));
