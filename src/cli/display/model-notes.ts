import type { DetectorRecord } from '../../core/detector-record.ts';
import type { UsageTotals } from '../../metrics/usage.ts';
import { promptNote, usageNote } from '../../report/model-notes.ts';
import { printable } from './terminal.ts';

/** The lines under a table that say which prompt was used, and what the run consumed over all its views. */
export function modelNotes(detector: DetectorRecord, usages: readonly (UsageTotals | undefined)[]): string[] {
  return [...promptNote(detector), ...usageNote(usages)].map(printable);
}
