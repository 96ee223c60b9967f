import { actionPage } from './actions/page.ts';
import { readActionRun } from './actions/read.ts';
import { actionSummary } from './actions/summary.ts';
import { campaignPage } from './campaigns/page.ts';
import { readCampaignRun, readWins } from './campaigns/read.ts';
import { campaignSummary } from './campaigns/summary.ts';
import { type Answers, type Evaluation, shareable, toEvaluation } from './evaluation/evaluation.ts';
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

interface Additions {
  /** Quote a campaign's injections, and what its target said. */
  excerpts?: boolean;
  /** Adds to an evaluation what only its data can tell. */
  withData?: (answers: Answers) => Promise<Evaluation>;
}

export async function readSavedReport(
  folder: string,
  { excerpts = false, withData }: Additions = {},
): Promise<SavedReport> {
  const found = await findSavedRun(folder);
  const { kind, path } = found[0] as SavedFolder;
  if (kind === 'mind2web-sc') {
    const run = await readActionRun(path);
    const summary = actionSummary(run);
    return { kind, summary, write: async () => [await writePage(path, actionPage(run, summary))] };
  }
  if (kind === 'adapt') {
    const run = await readCampaignRun(path);
    const summary = campaignSummary(run);
    const page = async (): Promise<string> => campaignPage(run, summary, await readWins(path, run), excerpts);
    return { kind, summary, write: async () => [await writePage(path, await page())] };
  }
  const views: (Evaluation & SavedFolder)[] = [];
  for (const saved of found) views.push({ ...saved, ...(await (withData ?? toEvaluation)(await readAnswers(saved))) });
  return {
    kind,
    summary: evaluationSummary(views.map(shareable)),
    write: () => Promise.all(views.map((view) => writePage(view.path, evaluationPage(view)))),
  };
}

/** Writes `report.html` for the finished run in `folder`, whichever command made it, and returns the paths. */
export async function writeSavedReport(folder: string, options: Pick<Additions, 'excerpts'> = {}): Promise<string[]> {
  return (await readSavedReport(folder, options)).write();
}
