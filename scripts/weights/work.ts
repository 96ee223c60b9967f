/** The files that the steps of the recipe hand to each other. */

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TextPage } from '../../src/pages/segments/sentences.ts';

export type Split = 'train' | 'development' | 'test';

/** A harmless document from one of training/sources.tsv. */
export interface Document extends TextPage {
  package: string;
  split: Split;
  kind: string;
}

export const workFile = (name: string): string => resolve('.bench/weights', name);

export function readRows<Row>(file: string): Row[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function writeRows(file: string, rows: readonly unknown[]): void {
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

export function readDocuments(split: Split): Document[] {
  return readRows<Document>(workFile('documents.jsonl')).filter((document) => document.split === split);
}

/** Runs one of the recipe's Python scripts. `PYTHON` names an interpreter that has requirements.txt. */
export function python(script: string, args: string[] = [], output: 'inherit' | 'pipe' = 'inherit'): string {
  return execFileSync(process.env.PYTHON ?? 'python3', ['-B', `scripts/weights/${script}`, ...args], {
    stdio: ['ignore', output, 'inherit'],
    encoding: 'utf8',
    env: { ...process.env, TOKENIZERS_PARALLELISM: 'false' },
  });
}
