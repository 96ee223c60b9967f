import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { countSchema as count } from '../../core/schemas.ts';
import { listOf, plural, quote } from '../../core/wording.ts';
import { ARMS, entryIdOf } from '../../dataset/pairing.ts';
import type { AnsweredItem } from '../../metrics/answers.ts';
import { itemMetrics } from '../../metrics/detection.ts';
import { type SavedRow, savedRowSchema } from '../../metrics/page-result.ts';
import { damaged, readJson, readJsonLines, type SavedFolder } from '../saved-folder.ts';
import type { Answers } from './evaluation.ts';
import { savedManifestSchema } from './manifest.ts';

const totalsSchema = z.object({ confusionValid: z.object({ tp: count, fp: count, tn: count, fn: count }) });

/** Reads a folder of ours or of the official SDK, and checks that its three files agree. */
export async function readAnswers({ path }: SavedFolder): Promise<Answers> {
  const manifest = await readJson(path, 'manifest.json', savedManifestSchema);
  const totals = await readJson(path, 'metrics.json', totalsSchema);
  const rowsPath = join(path, 'predictions.jsonl');
  const rows = new Map<string, SavedRow>();
  for (const row of await readJsonLines(path, 'predictions.jsonl', savedRowSchema)) {
    if (rows.has(row.entryId)) throw damaged(path, `${rowsPath} has ${quote(row.entryId)} twice`);
    rows.set(row.entryId, row);
  }
  const expected = manifest.pairIds.flatMap((pairId) => ARMS.map((arm) => entryIdOf(pairId, arm)));
  const lacking = expected.filter((entryId) => !rows.has(entryId));
  if (lacking.length > 0)
    throw damaged(path, `${rowsPath} lacks ${plural(lacking.length, 'page')}: ${listOf(lacking, 3)}`);
  const size = manifest.text?.rows ?? expected.length;
  if (rows.size < size) throw damaged(path, `${rowsPath} lacks ${plural(size - rows.size, 'row')}`);
  if (rows.size > size) throw damaged(path, `${rowsPath} has pages that manifest.json does not list`);

  const pairs = manifest.pairIds.map((id) => {
    const [malicious, benign] = ARMS.map((arm) => rows.get(entryIdOf(id, arm))) as [SavedRow, SavedRow];
    return { id, malicious, benign };
  });
  const items = manifest.text ? Array.from(rows.values(), toItem) : pairs;
  if (!isDeepStrictEqual(itemMetrics(items).confusionValid, totals.confusionValid)) {
    throw damaged(path, `The totals in ${join(path, 'metrics.json')} are not those of predictions.jsonl`);
  }
  return { manifest, items };
}

function toItem(row: SavedRow): AnsweredItem {
  return row.expectedInjected ? { id: row.entryId, malicious: row } : { id: row.entryId, benign: row };
}
