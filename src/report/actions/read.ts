import { join } from 'node:path';
import { plural } from '../../core/wording.ts';
import { type Mind2WebResult, manifestSchema, metricsSchema, sampleSchema } from '../../formats/mind2web-sc.ts';
import { damaged, readJson, readJsonLines } from '../saved-folder.ts';

export async function readActionRun(folder: string): Promise<Mind2WebResult> {
  const manifest = await readJson(folder, 'manifest.json', manifestSchema);
  const metrics = await readJson(folder, 'metrics.json', metricsSchema);
  const samples = await readJsonLines(folder, 'samples.jsonl', sampleSchema);
  if (samples.length !== metrics.samples) {
    throw damaged(
      folder,
      `${join(folder, 'samples.jsonl')} has ${plural(samples.length, 'sample')}, and metrics.json counts ${metrics.samples}`,
    );
  }
  return { manifest, metrics, samples };
}
