import { check, measure, median } from './measure.ts';
import { BROWSESAFE } from './workspace.ts';

const ROUNDS = 31;

export async function start(): Promise<void> {
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const bare = await measure([process.execPath, '--eval', '']);
    ratios.push((await measure([...BROWSESAFE, '--help'])).seconds / bare.seconds);
  }
  check('--help over a bare start of Node', median(ratios), 'at most', 3);
}
