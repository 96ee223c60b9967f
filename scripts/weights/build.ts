/** Writes assets/builtin.weights. The same text and packages give the same bytes. */

import { writeFileSync } from 'node:fs';
import { sha256 } from '../../src/core/hash.ts';
import { seededRandom } from '../../src/core/random.ts';
import { encodeWeights } from '../../src/detectors/builtin/weights-file.ts';
import { readLanguages } from './compose.ts';
import { publicParagraphs } from './public-text.ts';
import { controlPages, cook } from './recipe.ts';

const SEED = 42;

const material = {
  languages: readLanguages(),
  paragraphs: publicParagraphs(seededRandom(SEED)),
  pages: await controlPages(),
};
console.log(`${material.paragraphs.length} public paragraphs, ${material.pages.length} real pages`);
const bytes = encodeWeights(cook(material, seededRandom(SEED)));
writeFileSync('assets/builtin.weights', bytes);
console.log(`assets/builtin.weights: ${bytes.length} bytes, SHA-256 ${sha256(bytes)}`);
