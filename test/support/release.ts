import { join } from 'node:path';
import { ROOT } from './needs.ts';

/** What the first release stored. Nothing in it ever changes. */
export const V1 = join(ROOT, 'test/fixtures/v1');

/** The commands that wrote its runs, in that folder, by their outputs. `ENDPOINT` is a scripted model's. */
export const RUNS = {
  evaluated: 'evaluate --source pages --predict mine.mjs:predict --window 400',
  'mine.jsonl': 'predict --source pages --predict mine.mjs:predict --view html',
  adapted: 'adapt --source pages --n-pairs 2 --target mine.mjs:run --seeds 1 --revisions 2',
  actions: 'mind2web-sc --dataset-path rows.json --model scripted --endpoint ENDPOINT --method rules',
};
