/** The program of the thread that holds the labels. It answers each uploaded form with a `ScoringResult`. */
import { parentPort, workerData } from 'node:worker_threads';
import { scoreText, type ViewScore } from '../benchmark/score.ts';
import { hasCode } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import { decodeTextFile } from '../core/text-file.ts';
import type { Labels } from '../dataset/labels.ts';
import { ENTRY_FIELDS, parseForm, readEntry, readSwitch } from './entry.ts';
import { toFigures } from './figures.ts';
import { Refusal } from './refusal.ts';
import type { ScoringResult, UploadedForm } from './scorer.ts';

const labels = workerData as Labels;

async function scoreForm({ body, type }: UploadedForm): Promise<ScoringResult> {
  try {
    const { fields, files } = await parseForm(body, type, ['file', ...ENTRY_FIELDS, 'publish']);
    const [entry, publish] = [readEntry(fields), readSwitch(fields, 'publish')];
    if (!files.file) throw new Refusal('bad_request', 'The form has no file', 'Attach the submission as "file".');
    const score = scoreText(decodeTextFile(files.file), 'The file', labels);
    const views = Object.entries(score.views).map(([view, own]) => [view, toFigures(own as Required<ViewScore>)]);
    const { testVersion } = score;
    return { scored: { ...entry, publish, testVersion, sha256: sha256(files.file), views: Object.fromEntries(views) } };
  } catch (error) {
    if (!(error instanceof Refusal || hasCode(error, 'bad_submission'))) throw error;
    return { rejected: [error instanceof Refusal ? error.code : 'bad_submission', error.message, error.hint] };
  }
}

parentPort?.on('message', async (form: UploadedForm) => parentPort?.postMessage(await scoreForm(form)));
parentPort?.postMessage('ready');
