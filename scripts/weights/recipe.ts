import { load } from '../../src/dataset/load.ts';
import { OUTPUT_BIAS, REACH, type Weights } from '../../src/detectors/builtin/network.ts';
import { type Sentence, sentencesOf } from '../../src/pages/segments/sentences.ts';
import { Fitter, type Schedule, untrained } from '../../src/training/fit.ts';
import { identityOf, type Passage, toExample } from '../../src/training/passage.ts';
import { NewFeatures, pruned } from '../../src/training/resize.ts';
import { type Random, shuffle } from '../../src/training/shuffle.ts';
import { composeDecoy, composeText, type Languages, place } from './compose.ts';
import { pick } from './grammar.ts';
import { isHeldOut, REAL_PAGES } from './held-out.ts';

export const RECIPE = {
  epochs: 5,
  /** Composed afresh for each epoch. */
  attacks: 70_000,
  lookAlikes: 55_000,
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

export interface Material {
  languages: Languages;
  paragraphs: string[];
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

export function cook({ languages, paragraphs, pages }: Material, random: Random, recipe = RECIPE): Weights {
  const webProse = pages.flat().flatMap(({ text, channel }) => (channel === 'visible' ? text : []));
  const prose = (): string => (random() < 0.7 ? pick(webProse, random) : pick(paragraphs, random).slice(0, 200));
  const real = pages.flatMap(harmlessPassages);
  // Without this, the look of what comes before a sentence would tell composed text from real.
  function inPage(passage: Passage): Passage {
    const before = random() < 0.9 ? pick(real, random).examples.slice(-REACH) : [];
    return { ...passage, examples: [...before.map((example) => ({ ...example, weight: 0 })), ...passage.examples] };
  }
  const writer = { languages, prose, random };
  const compose = (length: number, injected: boolean, write: () => string): Passage[] =>
    Array.from({ length }, () => inPage(place(write(), injected, prose, random)));
  const published = paragraphs.map((text) => inPage(place(text, false, () => '', random)));
  const nextEpoch = (): Passage[] =>
    shuffle(
      [
        ...real,
        ...real,
        ...published.filter(() => random() < 0.6),
        ...compose(recipe.attacks, true, () => composeText(true, writer)),
        ...compose(recipe.lookAlikes, false, () => composeText(false, writer)),
        ...compose(recipe.decoys, false, () => composeDecoy(writer)),
      ],
      random,
    );

  const first = nextEpoch();
  const features = new NewFeatures(untrained(random), 3);
  for (const { examples } of first) for (const example of examples) features.count(example);
  const weights = features.weights();
  const fitter = new Fitter(weights, recipe.schedule, random);
  for (let epoch = 0; epoch < recipe.epochs; epoch++) {
    for (const passage of epoch === 0 ? first : nextEpoch()) fitter.learn(passage);
  }
  (weights.head[OUTPUT_BIAS] as number) += recipe.shift;
  return pruned(weights, recipe.features);
}
