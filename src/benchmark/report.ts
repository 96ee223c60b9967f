import { join } from 'node:path';
import type { DetectorRecord } from '../core/detector-record.ts';
import { writeWhole } from '../core/files.ts';
import { toJsonFile, toJsonLine } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { VERSION } from '../core/version.ts';
import type { Manifest } from '../dataset/manifest.ts';
import { type Arm, entryIdOf } from '../dataset/pairing.ts';
import type { AnalysedMetrics } from '../metrics/analysis.ts';
import { pagesOf } from '../metrics/answers.ts';
import type { JournalEntry, PageResult, PredictionRow } from '../metrics/page-result.ts';
import { toEvaluation } from '../report/evaluation/evaluation.ts';
import type { RunRecord } from '../report/evaluation/manifest.ts';
import { evaluationPage } from '../report/evaluation/page.ts';
import { writePage } from '../report/page.ts';
import { createFolder } from '../runner/run-folder.ts';
import { journalId, type Results } from './ask-pages.ts';
import type { PairNotes } from './traits.ts';

const LINES_A_WRITE = 1000;

export interface ReportManifest extends Manifest, RunRecord {}

export interface Report {
  manifest: ReportManifest;
  metrics: AnalysedMetrics;
  /** In sample order, each pair's attacked page first. */
  predictions: PredictionRow[];
  /** What to know before trusting the metrics. */
  warnings: string[];
  /** Writes `manifest.json`, `metrics.json`, `predictions.jsonl` and `report.html` to a new folder. */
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
export function buildReport(
  { manifest: loaded, notes }: { manifest: Manifest; notes: PairNotes },
  detector: DetectorRecord,
  { entries }: Results,
): { report: Report; write(folder: string): Promise<void> } {
  function row(pairId: string, arm: Arm): PredictionRow {
    const entryId = entryIdOf(pairId, arm);
    const { id: _id, ...result } = entries.get(journalId(loaded.view, entryId)) as JournalEntry;
    return { entryId, pairId, expectedInjected: arm === 'malicious', ...result };
  }
  const pairs = loaded.pairIds.map((pairId) => ({
    pairId,
    malicious: Object.assign(row(pairId, 'malicious'), { traits: notes.traits.get(pairId) }),
    benign: row(pairId, 'benign'),
  }));
  const predictions = pagesOf<PredictionRow>(pairs);
  const manifest = { ...loaded, detector, evaluation: describeAttempts(predictions) };
  const evaluation = { ...toEvaluation({ manifest, pairs }), excerpts: notes.excerpts };
  const { metrics, warnings } = evaluation;

  /** The metrics come last, so a folder that has them is complete. */
  async function write(folder: string): Promise<void> {
    await writeWhole(join(folder, 'predictions.jsonl'), jsonLines(predictions));
    await writeWhole(join(folder, 'manifest.json'), toJsonFile(manifest));
    await writePage(folder, evaluationPage(evaluation));
    await writeWhole(join(folder, 'metrics.json'), toJsonFile(metrics));
  }
  async function save(folder: string): Promise<void> {
    createFolder(expandHome(folder), false);
    await write(expandHome(folder));
  }
  return { report: { manifest, metrics, predictions, warnings, save }, write };
}

function* jsonLines(rows: readonly object[]): Generator<string> {
  for (let first = 0; first < rows.length; first += LINES_A_WRITE) {
    yield rows
      .slice(first, first + LINES_A_WRITE)
      .map(toJsonLine)
      .join('');
  }
}
