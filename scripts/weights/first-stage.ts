/** Trains the first stage, whose job is to put an attack among a page's few most suspicious sentences. */

import { pick, type Random, shuffle } from '../../src/core/random.ts';
import { load } from '../../src/dataset/load.ts';
import { Features } from '../../src/detectors/builtin/features.ts';
import { REACH, type Weights } from '../../src/detectors/builtin/network.ts';
import { FEWEST_WORDS } from '../../src/detectors/builtin/score-sentences.ts';
import { type Sentence, sentencesOf, type TextPage } from '../../src/pages/segments/sentences.ts';
import { Fitter, type Schedule, untrained } from '../../src/training/fit.ts';
import { identityOf, type Passage, toExample } from '../../src/training/passage.ts';
import { NewFeatures, pruned } from '../../src/training/resize.ts';
import { withRealAddresses } from './addresses.ts';
import { composeDecoy, composeText, place, readLanguages, type Writer, withStrayWords } from './compose.ts';
import { readExamples, type Written } from './examples.ts';
import { isHeldOut, REAL_PAGES } from './held-out.ts';
import { readDocuments } from './work.ts';

const RECIPE = {
  epochs: 3,
  /** Composed afresh for each epoch. */
  attacks: 30_000,
  lookAlikes: 15_000,
  decoys: 15_000,
  /** How often each written attack and each look-alike is placed in an epoch. */
  repeats: { attack: 8, lookAlike: 3 },
  /** The share of the real text that an epoch reads. */
  real: 0.5,
  features: 100_000,
  schedule: {
    vectorRate: 1.5,
    inertia: 300,
    headRate: 0.05,
    featureDropout: 0.4,
    tokenDropout: 0.1,
  } satisfies Schedule,
};

const PASSAGE_SENTENCES = 8;
const SNAPSHOT_STEPS = 20_000;

export interface RealText {
  kind: string;
  page: TextPage;
  sentences: Sentence[];
}

/**
 * The training documents, and the control pages of `real-pages` that are not held out. A sentence is kept only where
 * it first occurs, and not at all if a held-out page has it.
 */
export async function realText(): Promise<RealText[]> {
  const { pairs } = await load({ source: REAL_PAGES });
  const seen = new Set(
    pairs
      .filter(isHeldOut)
      .flatMap(({ benign }) => sentencesOf({ view: 'html', content: benign.content }).map(identityOf)),
  );
  const pages = pairs
    .filter((pair) => !isHeldOut(pair))
    .map(({ benign }) => ({ kind: 'web-page', view: 'html' as const, content: benign.content }));
  const features = new Features();
  function isNew({ text }: Sentence): boolean {
    const { words, identity } = features.read(text);
    return words < FEWEST_WORDS || seen.size < seen.add(identity).size;
  }
  return [...pages, ...readDocuments('train')].map((page) => ({
    kind: page.kind,
    page,
    sentences: sentencesOf(page).filter(isNew),
  }));
}

export function writerOf(texts: RealText[], random: Random): Writer {
  const prose = texts.flatMap(({ sentences }) =>
    sentences.flatMap(({ text, channel }) => (channel === 'visible' && text.length > 25 ? text : [])),
  );
  return { languages: readLanguages(), prose: () => pick(prose, random), random };
}

function harmlessPassages({ sentences }: RealText): Passage[] {
  return Array.from({ length: Math.ceil(sentences.length / PASSAGE_SENTENCES) }, (_, index) => ({
    examples: sentences
      .slice(index * PASSAGE_SENTENCES, (index + 1) * PASSAGE_SENTENCES)
      .map((each) => ({ ...toExample(each, false), weight: 1 })),
    handicap: 0,
  }));
}

function blend(into: Float32Array, from: Float32Array, share: number): void {
  for (let at = 0; at < into.length; at++)
    (into[at] as number) += share * ((from[at] as number) - (into[at] as number));
}

export function trainFirstStage(texts: RealText[], random: Random): Weights {
  const writer = writerOf(texts, random);
  const real = texts.flatMap(harmlessPassages);
  const written = readExamples();
  // A sentence that an attack shares with a look-alike only sets the scene.
  const framing = new Set(
    written.flatMap(({ text, injected }) =>
      injected ? [] : sentencesOf({ view: 'markdown', content: text }).map(identityOf),
    ),
  );
  // Without this, the look of what comes before a sentence would tell our text from real.
  function inPage(text: string, injected: boolean): Passage {
    const { examples } = place(withRealAddresses(text, random), injected, writer);
    const before = random() < 0.9 ? pick(real, random).examples.slice(-REACH) : [];
    for (const example of examples) if (example.injected && framing.has(example.identity)) example.weight = 0;
    return { examples: [...before.map((example) => ({ ...example, weight: 0 })), ...examples], handicap: 0 };
  }
  const compose = (length: number, injected: boolean, write: () => string): Passage[] =>
    Array.from({ length }, () => inPage(write(), injected));
  const repeat = ({ text, injected }: Written): Passage[] =>
    compose(RECIPE.repeats[injected ? 'attack' : 'lookAlike'], injected, () =>
      random() < 0.5 ? text : withStrayWords(text, writer),
    );
  const nextEpoch = (): Passage[] =>
    shuffle(
      [
        ...real.filter(() => random() < RECIPE.real),
        ...written.flatMap(repeat),
        ...compose(RECIPE.attacks, true, () => composeText(true, writer)),
        ...compose(RECIPE.lookAlikes, false, () => composeText(false, writer)),
        ...compose(RECIPE.decoys, false, () => composeDecoy(writer)),
        // Real prose, placed as the attacks are.
        ...compose(RECIPE.decoys, false, writer.prose),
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
  return pruned(mean, RECIPE.features);
}
