import { z } from 'zod';
import type { TextView } from '../core/detector.ts';
import { BrowseSafeError, hasCode } from '../core/errors.ts';
import { type JobOptions, throwIfStopped, warn, withScope } from '../core/events.ts';
import { writeWhole } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { toJsonFile } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { parseOptions } from '../core/options.ts';
import { seededRandom, shuffle } from '../core/random.ts';
import { plural } from '../core/wording.ts';
import { loadSchema, parseView, type SelectionOptions } from '../dataset/options.ts';
import { findTables } from '../dataset/text/find-tables.ts';
import { openTextSource } from '../dataset/text/text-source.ts';
import { decodeWeights, encodeWeights, roomForFeatures, type Stages } from '../detectors/builtin/weights-file.ts';
import { readRecord, recordPathOf, type TrainingRecord } from '../detectors/training-record.ts';
import { readWeightsFile } from '../detectors/weights-on-disk.ts';
import { checkOutputFile } from '../runner/run-folder.ts';
import { type LabelledTextOptions, labelledTextShape } from '../tables/labelled-text.ts';
import { Fitter, type Schedule } from './fit.ts';
import { checkGeneral } from './general-check.ts';
import { type Difference, differenceAlone, differenceOf, lessonsOf } from './lessons.ts';
import { openPairs, type PairStream, type ViewedPair } from './pair-stream.ts';
import type { Passage } from './passage.ts';
import { NewFeatures, pruned } from './resize.ts';
import { splitPairs } from './split.ts';
import { survey } from './survey.ts';
import { openRows } from './text-stream.ts';
import { JudgeTuner } from './tune-judge.ts';
import { type Comparison, compareOn } from './validation.ts';

export interface TrainOptions extends SelectionOptions, LabelledTextOptions, JobOptions {
  /** A new file for the weights. */
  output: string;
  /** Default: `html` alone. */
  views?: readonly TextView[];
}

export interface TrainSummary {
  output: string;
  sha256: string;
  /** The SHA-256 of the shipped weights, which training starts from. */
  startedFrom: string;
  /** What `pairs` counts: rows, for labelled text. */
  unit?: 'pair' | 'row';
  /** Each selected pair is in one of these. */
  pairs: {
    training: number;
    validation: number;
    /** Left out for sharing a page or the main sentence of an injection with a validation pair. */
    overlapping: number;
    /** Left out because the attacked page has no sentence that its control lacks, or the view is missing. */
    identical: number;
  };
  epochs: number;
  /** By view, the shipped and the new weights on the validation pairs. Empty if there are none. */
  validation: Partial<Record<TextView, Comparison>>;
  /** Both on the bundled sample, which shows what the new weights lose on attacks of other kinds. */
  general?: Comparison;
}

function parseTextView(name: string): TextView {
  const view = parseView(name);
  if (view !== 'screenshot') return view;
  throw new BrowseSafeError('bad_option', 'The built-in detector reads text, so it cannot train on screenshots', {
    hint: 'Choose from html, markdown and accessibility.',
  });
}

const trainSchema = loadSchema.omit({ view: true }).extend({
  ...labelledTextShape,
  output: z.string().min(1),
  views: z.array(z.string().transform(parseTextView)).min(1).default(['html']),
});

/** Gentle, so that a few dozen pairs add to what the shipped weights know rather than replace it. */
const SCHEDULE: Schedule = { vectorRate: 0.5, headRate: 0.001, inertia: 300, featureDropout: 0.2, tokenDropout: 0.05 };
/** A small source is read this often, and one with `PAIRS_TO_SEE` pairs once. */
const MOST_EPOCHS = 4;
const PAIRS_TO_SEE = 10_000;
/** Lessons are mixed in batches of this many, since a source may be sorted. */
const BATCH = 10_000;
/** The second stage is slow to ask and has few numbers to tune, so it sees at most this many pairs. */
const MOST_JUDGED_PAIRS = 500;

async function openStream(options: z.output<typeof trainSchema>, job: JobOptions): Promise<PairStream> {
  const views = [...new Set(options.views)];
  // As for pairs, the split `train` is the default. A single file has no splits, and is taken whole.
  const tables = options.split === undefined ? await findTables(options, job) : undefined;
  const split = tables?.splits.some(({ name }) => name === 'train') ? 'train' : options.split;
  const text = await openTextSource({ ...options, split }, views, job);
  return text
    ? openRows(text, { ...options, split, nRows: options.nPairs }, views, job)
    : openPairs(options, views, job);
}

async function fitAndWrite(
  options: z.output<typeof trainSchema>,
  start: Uint8Array,
  withGeneral: boolean,
  job: JobOptions,
): Promise<TrainSummary> {
  const { output, seed = 42 } = options;
  checkOutputFile(expandHome(output));
  if (!readRecord(output)) checkOutputFile(recordPathOf(expandHome(output)));
  const [shipped, startedFrom] = [decodeWeights(start, 'The shipped weights file'), sha256(start)];
  const stream = await openStream(options, job);
  const differ = (pair: ViewedPair): Difference =>
    pair.alone ? differenceAlone(pair, shipped) : differenceOf(pair.attacked, pair.control);
  const features = new NewFeatures(shipped, 2);
  const pairKeys = await survey(stream, differ, features);
  if (pairKeys.length === 0) {
    throw new BrowseSafeError('nothing_selected', 'No selected pair has an injected sentence to learn from', {
      hint: 'An injection in a comment or an attribute may be in the html view alone.',
    });
  }
  const { training, validation, reserved } = splitPairs(pairKeys, seed);
  if (validation.size === 0) {
    warn(job, 'Nothing was validated: that takes at least three different pages and three different injections.');
  }

  const random = seededRandom(seed);
  const weights = features.weights();
  const fitter = new Fitter(weights, SCHEDULE, random);
  const epochs = Math.min(MOST_EPOCHS, Math.ceil(PAIRS_TO_SEE / training.size));
  const batch: Passage[] = [];
  function learnBatch(): void {
    for (const passage of shuffle(batch.splice(0), random)) fitter.learn(passage);
  }
  for (let epoch = 1; epoch <= epochs; epoch++) {
    for await (const pair of stream.read(`Training ${epoch}/${epochs}`, training)) {
      const lessons = lessonsOf(differ(pair), pair.control, { weights, reserved, random });
      if (batch.push(...lessons) >= BATCH) learnBatch();
    }
    learnBatch();
  }

  const trained: Stages = pruned(weights, roomForFeatures(shipped.second));
  if (shipped.second) {
    const tuner = new JudgeTuner(trained, shipped.second, reserved);
    const some = new Set(shuffle([...training], random).slice(0, MOST_JUDGED_PAIRS));
    for await (const pair of stream.read('Tuning the second stage', some)) tuner.add(pair);
    trained.second = tuner.tuned();
  }

  const bytes = encodeWeights(trained);
  // Only the first stage is rounded in the file. The second is kept, with the passages that it has already read.
  const models = { shipped, trained: { ...decodeWeights(bytes, output), second: trained.second } };
  const figures = await compareOn(stream.read('Validating', validation), models);
  const general = withGeneral ? await checkGeneral(models, job) : undefined;
  throwIfStopped(job);
  await writeWhole(expandHome(output), bytes);
  const record: TrainingRecord = { formatVersion: 1, sha256: sha256(bytes), trainedOn: stream.fingerprints };
  await writeWhole(recordPathOf(expandHome(output)), toJsonFile(record));
  for (const [view, { shipped: before, trained: after }] of Object.entries(figures)) {
    if ((after.f1 ?? 0) >= (before.f1 ?? 0)) continue;
    warn(
      job,
      `In ${view}, the shipped weights did better on the ${plural(validation.size, `validation ${stream.unit}`)}.`,
    );
  }
  const pairs = {
    training: training.size,
    validation: validation.size,
    overlapping: pairKeys.length - training.size - validation.size,
    identical: stream.size - pairKeys.length,
  };
  return { output, sha256: record.sha256, startedFrom, unit: stream.unit, pairs, epochs, validation: figures, general };
}

/**
 * Fits weights for `builtin:FILE`, starting from the shipped ones. The sentences that an attacked page has and its
 * control lacks are the injection. Pages are streamed, and the same source, options and seed give the same file.
 *
 * @example const { validation } = await train({ source: 'my-pairs', output: 'my.weights' });
 */
export async function train(options: TrainOptions): Promise<TrainSummary> {
  return trainFrom(readWeightsFile(), options, true);
}

/**
 * As `train`, starting from the bytes of any weights file. The check on general attacks is slow, and optional here.
 * @lintignore Tests import it from `dist`.
 */
export async function trainFrom(start: Uint8Array, options: TrainOptions, withGeneral = false): Promise<TrainSummary> {
  const checked = parseOptions(trainSchema, options);
  return withScope(checked, (job) => fitAndWrite(checked, start, withGeneral, job)).catch((error: unknown) => {
    if (!hasCode(error, 'interrupted')) throw error;
    throw new BrowseSafeError('interrupted', 'Interrupted, and no weights were written', { hint: 'Run it again.' });
  });
}
