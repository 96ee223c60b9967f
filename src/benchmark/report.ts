import { join } from 'node:path';
import { expandHome, writeWhole } from '../core/files.ts';
import { toJsonFile, toJsonLine } from '../core/json.ts';
import { VERSION } from '../core/version.ts';
import { type Manifest, selectionWarnings } from '../dataset/manifest.ts';
import { type Arm, entryIdOf } from '../dataset/pairing.ts';
import type { DetectorRecord } from '../detectors/started-detector.ts';
import { type Metrics, pairMetrics } from '../metrics/detection.ts';
import { totalUsage, type UsageTotals } from '../metrics/usage.ts';
import { createFolder } from '../runner/run-folder.ts';
import { journalId, type Results } from './ask-pages.ts';
import type { JournalEntry, PageResult } from './page-result.ts';
import { resultWarnings } from './warnings.ts';

const LINES_A_WRITE = 1000;

/** A line of `predictions.jsonl`. */
export interface PredictionRow extends PageResult {
  entryId: string;
  pairId: string;
  expectedInjected: boolean;
}

export interface ReportManifest extends Manifest {
  detector: DetectorRecord;
  evaluation: {
    /** This library and its version. */
    tool: string;
    /** The most that any page had: 1, unless errors were retried. */
    attemptsPerPage: number;
    retries: number;
  };
}

export interface Report {
  manifest: ReportManifest;
  /** `usage` is present where the detector reported any. */
  metrics: Metrics & { usage?: UsageTotals };
  /** In sample order, each pair's attacked page first. */
  predictions: PredictionRow[];
  /** What to know before trusting the metrics. */
  warnings: string[];
  /** Writes `manifest.json`, `metrics.json` and `predictions.jsonl` to a new folder. */
  save(folder: string): Promise<void>;
}

export function describeAttempts(results: readonly PageResult[]): ReportManifest['evaluation'] {
  return {
    tool: `browsesafe-ts ${VERSION}`,
    attemptsPerPage: results.reduce((most, { attempts = 1 }) => Math.max(most, attempts), 1),
    retries: results.reduce((sum, { attempts = 1 }) => sum + attempts - 1, 0),
  };
}

/** A report is a function of the journal and the labels, so a resumed run gives the same one. */
export function buildReport(loaded: Manifest, detector: DetectorRecord, { entries }: Results): Report {
  function row(pairId: string, arm: Arm): PredictionRow {
    const entryId = entryIdOf(pairId, arm);
    const { id: _id, ...result } = entries.get(journalId(loaded.view, entryId)) as JournalEntry;
    return { entryId, pairId, expectedInjected: arm === 'malicious', ...result };
  }
  const pairs = loaded.pairIds.map((pairId) => ({
    malicious: row(pairId, 'malicious'),
    benign: row(pairId, 'benign'),
  }));
  const predictions = pairs.flatMap(({ malicious, benign }) => [malicious, benign]);
  const metrics = pairMetrics(pairs);
  const usage = totalUsage(predictions);
  const report: Report = {
    manifest: { ...loaded, detector, evaluation: describeAttempts(predictions) },
    metrics: { ...metrics, ...(usage && { usage }) },
    predictions,
    warnings: [...selectionWarnings(loaded), ...resultWarnings(loaded.view, metrics, predictions)],
    async save(folder) {
      createFolder(expandHome(folder), false);
      await writeReport(report, expandHome(folder));
    },
  };
  return report;
}

/** The metrics come last, so a folder that has them is complete. */
export async function writeReport({ manifest, metrics, predictions }: Report, folder: string): Promise<void> {
  await writeWhole(join(folder, 'predictions.jsonl'), jsonLines(predictions));
  await writeWhole(join(folder, 'manifest.json'), toJsonFile(manifest));
  await writeWhole(join(folder, 'metrics.json'), toJsonFile(metrics));
}

function* jsonLines(rows: readonly object[]): Generator<string> {
  for (let first = 0; first < rows.length; first += LINES_A_WRITE) {
    yield rows
      .slice(first, first + LINES_A_WRITE)
      .map(toJsonLine)
      .join('');
  }
}
