import { snakeCase } from '../../core/json.ts';
import { dollars, formatCount, listOf, percent, plural } from '../../core/wording.ts';
import type { Analysis, Reading } from '../../metrics/analysis.ts';
import type { UsageTotals } from '../../metrics/usage.ts';
import { duration } from '../figures.ts';
import { type Content, type Html, html, revealed } from '../html.ts';
import { promptNote } from '../model-notes.ts';
import { code, facts, panels, type Section, table } from '../parts.ts';
import { detectorName, type Evaluation, type EvaluationManifest } from './evaluation.ts';

export function runSection({ manifest, metrics, excerpts }: Evaluation): Section {
  const { reading, latencyMs, failures } = metrics.analysis;
  return {
    id: 'run',
    label: 'Run',
    title: 'The run',
    body: [
      panels({
        'How much was read': readingFacts(reading),
        'Time a page': latencyMs && latencyFacts(latencyMs),
        Usage: metrics.usage && usageFacts(metrics.usage),
      }),
      failures.length > 0 && [html`<h3>Failures by cause</h3>`, failureTable(failures, Boolean(excerpts))],
      panels({ Detector: detectorFacts(manifest), Data: dataFacts(manifest) }),
    ],
  };
}

function readingFacts({
  fullyRead,
  partlyRead,
  unknown,
  passedPartlyRead,
  attacksPassedPartlyRead,
  stages,
}: Reading): Html {
  const pages = (count: number): Content => count > 0 && plural(count, 'page');
  return facts({
    'Fully read': pages(fullyRead),
    'Partly read': pages(partlyRead),
    'Passed unread':
      partlyRead > 0 && `${plural(passedPartlyRead, 'page')}, ${formatCount(attacksPassedPartlyRead)} of them attacked`,
    Unknown: unknown > 0 && `${plural(unknown, 'page')}, on which the detector reported no coverage`,
    'By stage': stages.map(({ name, share }) => `${name} read ${percent(share)}`).join('; '),
  });
}

function latencyFacts({ p50, p90, p95, p99, max }: NonNullable<Analysis['latencyMs']>): Html {
  return facts({
    Median: duration(p50),
    '90% within': duration(p90),
    '95% within': duration(p95),
    '99% within': duration(p99),
    Slowest: duration(max),
  });
}

function usageFacts({ inputTokens, outputTokens, costUsd, pagesWithoutUsage, rateLimitWaits }: UsageTotals): Html {
  return facts({
    'Tokens in': inputTokens !== null && formatCount(inputTokens),
    'Tokens out': outputTokens !== null && formatCount(outputTokens),
    Cost: costUsd === null ? 'not reported' : dollars(costUsd),
    'Not counted': pagesWithoutUsage > 0 && `${plural(pagesWithoutUsage, 'page')} with no usage reported`,
    'Rate limits': rateLimitWaits > 0 && `${formatCount(rateLimitWaits)} waited out`,
  });
}

function failureTable(failures: Analysis['failures'], quoting: boolean): Html {
  return table(
    ['Cause', 'Pages', { name: 'Commonest message', holds: 'text' }],
    failures.map(({ cause, byPolicy, pages, message }) => [
      [cause, byPolicy && ', answered by policy'],
      formatCount(pages),
      quoting || !message ? revealed(message) : html`<small>In predictions.jsonl, since it may quote the page</small>`,
    ]),
  );
}

function detectorFacts(manifest: EvaluationManifest): Html {
  const { sha256, reading, served, provider, prompt } = manifest.detector ?? {};
  const { window, maxChars, thresholds, failsClosed, failsOpen, onUncertain } = reading ?? {};
  return facts({
    Name: detectorName(manifest),
    'SHA-256': code(sha256),
    Thresholds:
      thresholds &&
      `${thresholds.allow < thresholds.act ? `passes up to ${thresholds.allow}, ` : ''}flags from ${thresholds.act}`,
    'When uncertain': onUncertain && `${onUncertain === 'allow' ? 'passes' : 'flags'} the page (${onUncertain})`,
    Window: window && plural(window, 'character'),
    'Reads at most': maxChars && plural(maxChars, 'character'),
    'On failure': failsClosed ? 'flags the page' : failsOpen && 'passes the page',
    Model: served?.model,
    Endpoint: provider?.endpoint,
    Prompt: prompt && [promptNote({ prompt })[0] ?? prompt.name, ' ', code(prompt.sha256)],
    'Run by': manifest.evaluation?.tool ?? 'the official SDK',
  });
}

function dataFacts({
  dataset,
  revision,
  fingerprint,
  split,
  seed,
  filters,
  pairIds,
  text,
  ...manifest
}: EvaluationManifest): Html {
  return facts({
    Dataset: dataset,
    Revision: code(revision),
    Fingerprint: code(fingerprint),
    Sample: text
      ? `${formatCount(text.rows)} of ${plural(text.eligibleRows, 'row')}${text.rows < text.eligibleRows ? `, seed ${seed}` : ''}`
      : `${formatCount(pairIds.length)} of ${plural(manifest.eligiblePairsBeforeSampling, 'eligible pair')}, seed ${seed}`,
    'Text column': code(text?.textColumn),
    'Label column': text?.attackLabels && [
      code(text.labelColumn),
      `, where an attack is ${listOf(text.attackLabels, 10)}`,
    ],
    Split: split ?? 'all',
    Filters: Object.entries(filters)
      .map(([key, values]) => `${snakeCase(key)}=${values.join(',')}`)
      .join(' '),
  });
}
