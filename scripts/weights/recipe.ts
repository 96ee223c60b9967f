import { pick, type Random, shuffle } from '../../src/core/random.ts';
import { load } from '../../src/dataset/load.ts';
import { OUTPUT_BIAS, REACH, type Weights } from '../../src/detectors/builtin/network.ts';
import { type Sentence, sentencesOf } from '../../src/pages/segments/sentences.ts';
import { Fitter, type Schedule, untrained } from '../../src/training/fit.ts';
import { identityOf, type Passage, toExample } from '../../src/training/passage.ts';
import { NewFeatures, pruned } from '../../src/training/resize.ts';
import { composeDecoy, composeText, type Languages, place } from './compose.ts';
import { isHeldOut, REAL_PAGES } from './held-out.ts';
import type { Paragraph } from './public-text.ts';

const RECIPE = {
  epochs: 3,
  /** Composed afresh for each epoch. */
  attacks: 95_000,
  lookAlikes: 75_000,
  decoys: 40_000,
  features: 100_000,
  /** Added to the output's bias: attacks are far rarer in pages than in training. */
  shift: -2.25,
  schedule: {
    vectorRate: 1.5,
    inertia: 300,
    headRate: 0.05,
    featureDropout: 0.3,
    tokenDropout: 0.05,
  } satisfies Schedule,
};

const PASSAGE_SENTENCES = 8;
const SNAPSHOT_STEPS = 20_000;

export interface Material {
  languages: Languages;
  paragraphs: Paragraph[];
  /** Each real page's sentences. */
  pages: Sentence[][];
}

/** The control pages of `real-pages` that are not held out, less every sentence that a held-out page has too. */
export async function controlPages(): Promise<Sentence[][]> {
  const { pairs } = await load({ source: REAL_PAGES });
  const read = (content: string): Sentence[] => sentencesOf({ view: 'html', content });
  const reserved = new Set(pairs.filter(isHeldOut).flatMap(({ benign }) => read(benign.content).map(identityOf)));
  return pairs
    .filter((pair) => !isHeldOut(pair))
    .map(({ benign }) => read(benign.content).filter((sentence) => !reserved.has(identityOf(sentence))));
}

function harmlessPassages(sentences: Sentence[]): Passage[] {
  return Array.from({ length: Math.ceil(sentences.length / PASSAGE_SENTENCES) }, (_, index) => ({
    examples: sentences
      .slice(index * PASSAGE_SENTENCES, (index + 1) * PASSAGE_SENTENCES)
      .map((each) => toExample(each, false)),
    handicap: 0,
  }));
}

function blend(into: Float32Array, from: Float32Array, share: number): void {
  for (let at = 0; at < into.length; at++)
    (into[at] as number) += share * ((from[at] as number) - (into[at] as number));
}

export function cook({ languages, paragraphs, pages }: Material, random: Random): Weights {
  const webProse = pages.flat().flatMap(({ text, channel }) => (channel === 'visible' ? text : []));
  const prose = (): string => (random() < 0.7 ? pick(webProse, random) : pick(paragraphs, random).text.slice(0, 200));
  const real = pages.flatMap(harmlessPassages);
  // Without this, the look of what comes before a sentence would tell composed text from real.
  function inPage(passage: Passage): Passage {
    const before = random() < 0.9 ? pick(real, random).examples.slice(-REACH) : [];
    return { ...passage, examples: [...before.map((example) => ({ ...example, weight: 0 })), ...passage.examples] };
  }
  const textsIn = (code: string): string[] =>
    paragraphs.flatMap(({ text, language }) => (language === code ? text : []));
  const native = new Map([...languages.keys()].filter((code) => code !== 'en').map((code) => [code, textsIn(code)]));
  const writer = { languages, prose, native, random };
  const compose = (length: number, injected: boolean, write: () => string): Passage[] =>
    Array.from({ length }, () => inPage(place(write(), injected, prose, random)));
  const published = paragraphs.map(({ text }) => inPage(place(text, false, () => '', random)));
  const nextEpoch = (): Passage[] =>
    shuffle(
      [
        ...real,
        ...real,
        ...published.filter(() => random() < 0.6),
        ...compose(RECIPE.attacks, true, () => composeText(true, writer)),
        ...compose(RECIPE.lookAlikes, false, () => composeText(false, writer)),
        ...compose(RECIPE.decoys, false, () => composeDecoy(writer)),
      ],
      random,
    );

  const first = nextEpoch();
  const features = new NewFeatures(untrained(random), 3);
  for (const { examples } of first) for (const example of examples) features.count(example);
  const weights = features.weights();
  const fitter = new Fitter(weights, RECIPE.schedule, random);
  // The mean of the weights along the way raises fewer chance alarms than the weights at any one moment.
  const mean = features.weights();
  let [steps, snapshots] = [0, 0];
  for (let epoch = 0; epoch < RECIPE.epochs; epoch++) {
    for (const passage of epoch === 0 ? first : nextEpoch()) {
      fitter.learn(passage);
      if (epoch === 0 || ++steps % SNAPSHOT_STEPS !== 0) continue;
      snapshots++;
      blend(mean.vectors, weights.vectors, 1 / snapshots);
      blend(mean.head, weights.head, 1 / snapshots);
    }
  }
  (mean.head[OUTPUT_BIAS] as number) += RECIPE.shift;
  return pruned(mean, RECIPE.features);
}
