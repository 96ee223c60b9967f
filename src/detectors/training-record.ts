import { z } from 'zod';
import { fromFileKeys, tryParseJson } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { nodeModule } from '../core/runtime.ts';

const recordSchema = z.object({
  formatVersion: z.literal(1),
  /** Of the weights, so that the record of an earlier file of the same name is not believed. */
  sha256: z.string(),
  /** The fingerprints of the data. */
  trainedOn: z.array(z.string()),
});

/** What `train` writes beside its weights. */
export type TrainingRecord = z.output<typeof recordSchema>;

export function recordPathOf(weights: string): string {
  return `${weights}.json`;
}

/** Undefined where none lies beside the weights. */
export function readRecord(weights: string): TrainingRecord | undefined {
  try {
    const text = nodeModule?.('node:fs').readFileSync(recordPathOf(expandHome(weights)), 'utf8') ?? '';
    return recordSchema.parse(fromFileKeys(tryParseJson(text)));
  } catch {
    return undefined;
  }
}

/** The fingerprints of the data that a weights file was trained on, if its record is beside it. */
export function trainedOnOf(weights: string, sha256: string): string[] | undefined {
  const record = readRecord(weights);
  return record?.sha256 === sha256 ? record.trainedOn : undefined;
}
