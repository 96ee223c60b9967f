import { join } from 'node:path';
import type { DetectorRecord } from '../core/detector-record.ts';
import { requireNewFolder, writeWhole } from '../core/files.ts';
import { toJsonFile, toJsonLine } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { VERSION } from '../core/version.ts';
import type { Manifest } from '../dataset/manifest.ts';
import { ARMS } from '../dataset/pairing.ts';
import type { AnalysedMetrics } from '../metrics/analysis.ts';
import { type AnsweredItem, type AnsweredPage, entryIdIn, pagesOf } from '../metrics/answers.ts';
import type { PageResult, PredictionRow } from '../metrics/page-result.ts';
import { toEvaluation } from '../report/evaluation/evaluation.ts';
import { type SourcePage, withExcerpts } from '../report/evaluation/excerpts.ts';
import type { RunRecord } from '../report/evaluation/manifest.ts';
import { evaluationPage } from '../report/evaluation/page.ts';
import { writePage } from '../report/page.ts';
import type { Results } from './ask-pages.ts';
import type { PageFeed } from './run-pages.ts';

const LINES_A_WRITE = 1000;

export interface ReportManifest extends Manifest, RunRecord {}

/** One view of a run's data, with the detector's answers. */
export interface AnsweredView {
  manifest: Manifest;
  items: Iterable<AnsweredItem>;
  /** For excerpts, since which passage matters is known only once the detector has answered. */
  readAgain(): AsyncIterable<SourcePage>;
}

export interface LabelledFeed extends PageFeed {
  /** Call once every page has been asked about. */
  views(results: Results): AnsweredView[];
}

/** On labelled text it is a `Report<null>`, in which the figures on pairs and each row's `pairId` are null. */
export interface Report<Unpaired extends null = never> {
  manifest: ReportManifest;
  metrics: AnalysedMetrics<Unpaired>;
  /** In sample order, each pair's attacked page first. */
  predictions: PredictionRow<Unpaired>[];
  /** What to know before trusting the metrics. */
  warnings: string[];
  /** Writes `manifest.json`, `metrics.json`, `predictions.jsonl` and `report.html` to a new folder. */
  save(folder: string): Promise<void>;
}

export function describeAttempts(results: Iterable<AnsweredPage>): ReportManifest['evaluation'] {
  let [attemptsPerPage, retries] = [1, 0];
  for (const { attempts = 1 } of results) {
    attemptsPerPage = Math.max(attemptsPerPage, attempts);
    retries += attempts - 1;
  }
  return { tool: `browsesafe-ts ${VERSION}`, attemptsPerPage, retries };
}

function* rowsOf(items: Iterable<AnsweredItem>): Generator<PredictionRow<null>> {
  for (const item of items) {
    const pairId = item.malicious && item.benign ? item.id : null;
    for (const arm of ARMS) {
      const result = item[arm] as PageResult | undefined;
      if (result) yield { entryId: entryIdIn(item, arm), pairId, expectedInjected: arm === 'malicious', ...result };
    }
  }
}

/** A report is a function of the journal and the labels, so a resumed run gives the same one. */
export async function buildReport(
  { manifest: loaded, items, readAgain }: AnsweredView,
  detector: DetectorRecord,
  excerpts: boolean,
): Promise<{ report: Report<null>; write(folder: string): Promise<void> }> {
  const manifest = { ...loaded, detector, evaluation: describeAttempts(pagesOf(items)) };
  const plain = toEvaluation({ manifest, items });
  const evaluation = excerpts ? await withExcerpts(plain, readAgain()) : plain;
  const { metrics, warnings } = evaluation;

  /** The metrics come last, so a folder that has them is complete. */
  async function write(folder: string): Promise<void> {
    await writeWhole(join(folder, 'predictions.jsonl'), jsonLines(rowsOf(items)));
    await writeWhole(join(folder, 'manifest.json'), toJsonFile(manifest));
    await writePage(folder, evaluationPage(evaluation));
    await writeWhole(join(folder, 'metrics.json'), toJsonFile(metrics));
  }
  async function save(folder: string): Promise<void> {
    requireNewFolder(folder);
    await write(expandHome(folder));
  }
  let predictions: PredictionRow<null>[] | undefined;
  const report = {
    manifest,
    metrics,
    // As objects, a million rows would take more memory than all the rest of the run.
    get predictions(): PredictionRow<null>[] {
      predictions ??= [...rowsOf(items)];
      return predictions;
    },
    set predictions(rows) {
      predictions = rows;
    },
    warnings,
    save,
  };
  return { report, write };
}

function* jsonLines(rows: Iterable<object>): Generator<string> {
  const lines: string[] = [];
  for (const row of rows) if (lines.push(toJsonLine(row)) === LINES_A_WRITE) yield lines.splice(0).join('');
  yield lines.join('');
}
