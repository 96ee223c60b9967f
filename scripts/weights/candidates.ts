/**
 * Prints the passages that the second stage would read, so that it can be trained and calibrated on them.
 * Each line of standard input is `{id, view, content}`. `--top N` takes the N best whatever their log-odds, and
 * `--judge` adds the second stage's. `length` is the page's handicap.
 */

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { CodePointIndex } from '../../src/core/code-point-index.ts';
import { pickPassages, tokenCount } from '../../src/detectors/builtin/passages.ts';
import { readPage } from '../../src/detectors/builtin/score-sentences.ts';
import { decodeWeights } from '../../src/detectors/builtin/weights-file.ts';
import type { Sentence, TextPage } from '../../src/pages/segments/sentences.ts';

const options = { top: { type: 'string' }, judge: { type: 'boolean' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [file] = positionals;
const stages = file ? decodeWeights(readFileSync(file), file) : undefined;
if (!stages?.second) throw new Error('Usage: candidates.ts TWO-STAGE.weights [--top N] [--judge] < pages.jsonl');

const { judge } = stages.second;
const top = { floor: -Infinity, suspicious: Infinity, usualPassages: Number(values.top), pageTokens: Infinity };
const calibration = { ...stages.second.calibration, ...(values.top && top) };

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  const page: TextPage & { id: unknown } = JSON.parse(line);
  const reading = readPage(stages, page);
  const points = new CodePointIndex(page.content);
  const { passages, unjudged } = pickPassages(reading, { judge, calibration });
  const candidates = passages.map((passage) => {
    const index = passage.members[0] as number;
    const { text, channel, start, end } = reading.sentences[index] as Sentence;
    return {
      text: passage.text,
      sentence: text,
      first: reading.logits[index],
      second: values.judge && judge.strongest(passage.windows).logit,
      tokens: tokenCount(passage),
      channel,
      start: points.toPoint(start),
      end: points.toPoint(end),
    };
  });
  console.log(JSON.stringify({ id: page.id, length: reading.handicap, unjudged: unjudged.length, candidates }));
}
