import type { Finding } from '../core/detector.ts';
import { addUsage } from '../core/usage.ts';
import { oneLine, withoutSecrets } from '../core/wording.ts';
import type { Answer } from '../detectors/backend.ts';
import type { Status } from '../metrics/detection.ts';
import type { PageResult } from '../metrics/page-result.ts';

export type { JournalEntry } from '../metrics/page-result.ts';

export function hasFailed({ status }: PageResult): boolean {
  return status === 'error' || status === 'invalid_prediction';
}

/** `earlier` is the failure that this answer replaces. What that cost still counts. */
export function toPageResult(answer: Answer, earlier: PageResult | undefined): PageResult {
  const { outcome, length = 0, latencyMs = 0, uncertain, explanation } = answer;
  const {
    injected = null,
    score = null,
    findings = [],
    coverage = answer.coverage ?? null,
  } = outcome.status === 'ok' ? outcome.value : {};
  const failure = outcome.status === 'ok' ? outcome.value.failure : outcome.failure;
  const usage = addUsage(earlier?.usage, answer.usage);
  const waits = (earlier?.waits ?? 0) + (answer.waits ?? 0);
  return {
    injected,
    score,
    status: statusOf(outcome),
    length,
    coverage,
    latencyMs: Math.round(latencyMs * 1000) / 1000,
    failure: failure ? { cause: failure.cause, message: oneLine(failure.message) } : null,
    ...(findings.length > 0 && { finding: strongest(findings) }),
    ...(usage && { usage }),
    ...(waits > 0 && { waits }),
    ...(uncertain && { uncertain }),
    ...(earlier && { attempts: (earlier.attempts ?? 1) + 1 }),
    ...(explanation !== undefined && { explanation: withoutSecrets(explanation) }),
  };
}

function strongest(findings: readonly Finding[]): PageResult['finding'] {
  const { start, end } = findings.reduce((best, each) => ((each.score ?? 0) > (best.score ?? 0) ? each : best));
  return { start, end };
}

function statusOf(outcome: Answer['outcome']): Status {
  if (outcome.status === 'ok') return outcome.value.injected === null ? 'abstained' : 'valid';
  return outcome.failure.cause === 'bad_answer' ? 'invalid_prediction' : 'error';
}
