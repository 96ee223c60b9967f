import { countCodePoints } from '../../core/code-points.ts';
import type { TextView } from '../../core/detector.ts';
import type { TextPage } from '../../pages/segments/sentences.ts';
import type { Answer, Backend, KindSettings } from '../backend.ts';
import { openScanner, type TimedScan } from '../builtin-scanner.ts';
import { trainedOnOf } from '../training-record.ts';

const DEFAULT_TIMEOUT = 60;

export function builtinDetector(choice: string, settings: KindSettings): Backend {
  const scanner = openScanner(choice, settings);
  const { name, path } = scanner;
  const { timeout = DEFAULT_TIMEOUT, threads = 0 } = settings;
  return {
    name,
    traits: { timeout, scoresOnly: true, free: true, concurrency: Math.max(16, 2 * threads) },
    describe: async () => ({ identity: { detector: name, detectorSha256: scanner.sha256 } }),
    async ready() {
      await scanner.ready();
      const trainedOn = path && trainedOnOf(path, scanner.sha256);
      return { name, sha256: scanner.sha256, ...(trainedOn && { trainedOn }) };
    },
    async ask({ view, content }) {
      const page = { view: view as TextView, content: content.toString() };
      return toAnswer(await scanner.scan(page), page);
    },
    close: scanner.close,
  };
}

/** From the first passage that the second stage had no room for, the page counts as unread. */
function toAnswer({ score, spans, unjudged, latencyMs }: TimedScan, { content }: TextPage): Answer {
  const findings = spans.map(({ start, end, score }) => ({ start, end, score }));
  const inspected = unjudged.reduce((first, { start }) => Math.min(first, start), content.length);
  const coverage = unjudged.length > 0 ? { inspected, total: countCodePoints(content) } : undefined;
  return { outcome: { status: 'ok', value: { injected: null, score, findings, coverage } }, latencyMs };
}
