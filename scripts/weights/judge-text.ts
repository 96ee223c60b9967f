/** Writes the text that the second stage learns from, cut into sentences as it is at run time. */

import type { Random } from '../../src/core/random.ts';
import type { Weights } from '../../src/detectors/builtin/network.ts';
import { readPage } from '../../src/detectors/builtin/score-sentences.ts';
import { type Sentence, sentencesOf } from '../../src/pages/segments/sentences.ts';
import { withRealAddresses } from './addresses.ts';
import { composeText } from './compose.ts';
import { readExamples } from './examples.ts';
import { type RealText, writerOf } from './first-stage.ts';
import { workFile, writeRows } from './work.ts';

const COMPOSED = 6000;
const VERSIONS = 4;

/** Each block's sentences. */
function blocksOf(sentences: Sentence[]): string[][] {
  const blocks: string[][] = [];
  for (const { text, opens } of sentences) {
    if (opens || blocks.length === 0) blocks.push([]);
    blocks.at(-1)?.push(text);
  }
  return blocks;
}

/** With other addresses each time, and once as a string of JSON, where sentences are cut differently. */
function versionsOf(text: string, count: number, random: Random): string[][][] {
  return Array.from({ length: count }, (_, index) => {
    const version = withRealAddresses(text, random);
    const content = index === VERSIONS - 1 ? JSON.stringify({ a: version }) : version;
    return blocksOf(sentencesOf({ view: 'markdown', content }));
  }).filter((blocks) => blocks.length > 0);
}

export function writeJudgeText(texts: RealText[], first: Weights, random: Random): void {
  const writer = writerOf(texts, random);
  const written = readExamples().map(({ text, ...rest }) => ({
    ...rest,
    versions: versionsOf(text, VERSIONS, random),
  }));
  const composed = Array.from({ length: COMPOSED }, (_, index) => ({
    injected: index % 2 === 0,
    kind: 'composed',
    versions: versionsOf(composeText(index % 2 === 0, writer), 1, random),
  }));
  writeRows(
    workFile('examples.jsonl'),
    [...written, ...composed].filter(({ versions }) => versions.length > 0),
  );

  const real = texts.flatMap(({ kind, page, sentences: kept }) => {
    const { sentences, logits } = readPage(first, page);
    const starts = new Set(kept.map(({ start }) => start));
    return sentences.flatMap(({ text, start, opens }, index) => {
      if (!starts.has(start)) return [];
      const next = sentences[index + 1];
      const [before, after] = [opens ? '' : (sentences[index - 1]?.text ?? ''), !next || next.opens ? '' : next.text];
      return { kind, first: Number((logits[index] as number).toFixed(2)), before, text, after };
    });
  });
  writeRows(workFile('real.jsonl'), real);
}
