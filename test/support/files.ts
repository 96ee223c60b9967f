import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder that holds these files. It is removed with the test file's own temporary folder. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'f-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

export function readLines(...path) {
  return existsSync(join(...path))
    ? readFileSync(join(...path), 'utf8')
        .split('\n')
        .filter(Boolean)
    : [];
}

export const readJsonLines = (...path) => readLines(...path).map((line) => JSON.parse(line));

/** Metrics without their timings, which differ from run to run. */
export const untimed = ({ analysis, ...metrics }) => ({ ...metrics, analysis: { ...analysis, latency_ms: null } });

/** A saved report without its timings. */
export function readReport(...path) {
  return {
    manifest: readJson(...path, 'manifest.json'),
    metrics: untimed(readJson(...path, 'metrics.json')),
    predictions: readJsonLines(...path, 'predictions.jsonl').map(({ latency_ms: _, ...row }) => row),
  };
}
