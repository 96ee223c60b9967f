import { join } from 'node:path';
import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import type { ScanSummary } from '../../report/scan/summary.ts';
import { alignColumns, type Colours, printable } from './terminal.ts';
import { visible } from './verdict.ts';

const GROUPS_SHOWN = 5;

export function showScanSummary(summary: ScanSummary, output: string | undefined, { bold, dim }: Colours): string {
  const { reasons, checked, flagRate } = summary;
  const counts = {
    Clean: reasons.clean,
    Flagged: reasons.detected,
    Uncertain: reasons.uncertain,
    'Not read in full': reasons.partial,
    Failed: reasons.failed,
  };
  const commonest = summary.groups
    .filter(({ reason }) => reason === 'detected')
    .slice(0, output ? GROUPS_SHOWN : 0)
    .map(({ count, passage }) => `  ${formatCount(count).padStart(6)}  ${clip(visible(passage), 68)}`);
  return [
    ...(output ? [] : ['']),
    `${bold(`${percent(flagRate)} flagged`)}: ${formatCount(reasons.detected)} of ${plural(checked, 'checked item')}`,
    ...alignColumns(Object.entries(counts).map(([name, count]) => [name, formatCount(count)])),
    ...(commonest.length > 0 ? ['', dim('The commonest flagged passages'), ...commonest] : []),
    '',
    output
      ? `Report: ${printable(join(output, 'report.html'))}`
      : dim('Clean items are not listed. --output writes a report.'),
  ].join('\n');
}
