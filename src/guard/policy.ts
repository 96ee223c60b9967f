import type { TextView } from '../core/detector.ts';
import { addUsage } from '../core/usage.ts';
import type { Action } from '../detectors/reading/bands.ts';
import type { Reading } from '../detectors/reading/page-reading.ts';
import { actionFor, type Policy } from '../detectors/wrappers/policy.ts';
import type { Material } from './material.ts';
import { blockNotice, reasonOf, redactionNotice, toError, type Verdict } from './verdict.ts';

export interface Ruling {
  verdict: Verdict;
  /** What the agent may have, in the shape of the input if any of it passed. */
  value: unknown;
  model?: string;
}

type Read = (text: string, pinpoint: boolean) => Promise<Reading>;

/** Reads the input and, if parts of it are to be removed, what is left. */
export async function applyPolicy(input: Material, view: TextView, policy: Policy, read: Read): Promise<Ruling> {
  const first = await read(input.text, policy.onDetect === 'redact');
  const { readUpTo, coverage, findings } = first;
  const action = actionFor(first, policy);
  const withheld = coverage.total - readUpTo;
  if (action === 'block') return toRuling('block', first);
  if (action === 'allow' && withheld === 0) return toRuling('allow', first, input);

  const removed = action === 'redact' ? findings : [];
  const cut = { findings: removed, upTo: readUpTo, view, exact: first.exact };
  const passed = input.cut(cut, redactionNotice(removed.length, withheld));
  if (!passed) return toRuling('block', first);
  if (action === 'allow') return toRuling('redact', first, passed);

  // Our own notice is left out, since a detector might take it for an injection.
  const second = await read((input.cut(cut) as Material).text, false);
  // After a finding, an open policy gives no benefit of the doubt.
  const sound = actionFor(second, policy) === 'allow' && ['clean', 'uncertain'].includes(reasonOf(second));
  const both = { ...first, usage: addUsage(first.usage, second.usage) };
  const ruling = sound ? toRuling('redact', both, passed) : toRuling('block', both);
  if (second.failure) ruling.verdict.error ??= toError(second.failure);
  return ruling;
}

function toRuling(action: Action, reading: Reading, passed?: Material): Ruling {
  const { score, coverage, findings, failure, usage, model } = reading;
  const reason = reasonOf(reading);
  const content = passed?.text ?? blockNotice(reading);
  const verdict: Verdict = {
    action,
    reason,
    content,
    score: reason === 'failed' ? null : score,
    coverage,
    findings,
    ...(failure && { error: toError(failure) }),
    ...(usage && { usage }),
  };
  return { verdict, value: passed ? passed.value : content, model };
}
