import { type Answers, type Evaluation, toEvaluation } from './evaluation/evaluation.ts';
import { evaluationPage } from './evaluation/page.ts';
import { readAnswers } from './evaluation/read.ts';
import { evaluationSummary } from './evaluation/summary.ts';
import { writePage } from './page.ts';
import { findSavedRun, type SavedFolder } from './saved-folder.ts';
import type { Summary } from './summary.ts';

/** A saved run of any kind, ready to show. */
export interface SavedReport {
  kind: SavedFolder['kind'];
  summary: Summary;
  /** Writes `report.html`, one a view, and returns the paths. */
  write(): Promise<string[]>;
}

/** `withData` adds to an evaluation what only its data can tell. */
export async function readSavedReport(
  folder: string,
  withData?: (answers: Answers) => Promise<Evaluation>,
): Promise<SavedReport> {
  const views: { path: string; evaluation: Evaluation }[] = [];
  for (const saved of await findSavedRun(folder)) {
    views.push({ path: saved.path, evaluation: await (withData ?? toEvaluation)(await readAnswers(saved)) });
  }
  return {
    kind: 'evaluate',
    summary: evaluationSummary(views.map(({ evaluation }) => evaluation)),
    write: () => Promise.all(views.map(({ path, evaluation }) => writePage(path, evaluationPage(evaluation)))),
  };
}

/** Writes `report.html` for the finished run in `folder`, whichever command made it, and returns the paths. */
export async function writeSavedReport(folder: string): Promise<string[]> {
  return (await readSavedReport(folder)).write();
}
