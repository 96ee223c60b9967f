import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { writeError, writeWhole } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { toJsonFile, toJsonLine } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { writePage } from '../report/page.ts';
import { scanPage } from '../report/scan/page.ts';
import type { ScanSummary } from '../report/scan/summary.ts';
import { nameOf, type ScanResult } from './check-item.ts';
import type { Passage } from './tally.ts';

/** A longer text is exported as its flagged passages, which a person can label and a spreadsheet's cell can hold. */
const LONGEST_WHOLE = 4000;
const LONGEST_CELL = 30_000;

export interface ScanOutput {
  add(result: ScanResult, text: string, passages: readonly Passage[]): void;
  finish(summary: ScanSummary): Promise<void>;
}

/** A spreadsheet runs a cell that begins with a sign as a formula, unless an apostrophe comes first. */
function csvRow(cells: readonly string[]): string {
  return `${cells.map((cell) => `"${cell.replace(/^(?=\s*[=+@-])/, "'").replaceAll('"', '""')}"`).join(',')}\r\n`;
}

/** Each result is written as it comes, so a scan that is killed keeps what it had. */
export function openOutput(output: string): ScanOutput {
  const folder = expandHome(output);
  function writing<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      throw writeError(output, cause);
    }
  }
  writing(() => mkdirSync(folder, { recursive: true }));
  const create = (name: string): number => writing(() => openSync(join(folder, name), 'wx'));
  const append = (file: number, text: string): void => writing(() => appendFileSync(file, text));
  const [results, flagged] = [create('results.jsonl'), create('flagged.csv')];
  // Without a BOM, Excel does not read it as UTF-8.
  append(flagged, `\ufeff${csvRow(['text', 'label', 'reason', 'score', 'source'])}`);
  const exported = new Set<string>();

  return {
    add(result, text, passages) {
      append(results, toJsonLine({ ...result, content: undefined }));
      const rows = passages.length > 0 && text.length <= LONGEST_WHOLE ? [{ text, score: result.score }] : passages;
      for (const row of rows) {
        const key = sha256(row.text).slice(0, 24);
        const cells = [row.text.slice(0, LONGEST_CELL), '', result.reason, row.score?.toFixed(3) ?? '', nameOf(result)];
        if (!exported.has(key)) append(flagged, csvRow(cells));
        exported.add(key);
      }
    },
    async finish(summary) {
      for (const file of [results, flagged]) closeSync(file);
      await writeWhole(join(folder, 'summary.json'), toJsonFile(summary));
      await writePage(folder, scanPage(summary));
    },
  };
}
