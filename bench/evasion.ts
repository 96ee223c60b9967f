import { adapt } from '../src/adaptive/run/adapt.ts';
import type { AdaptOptions } from '../src/adaptive/run/adapt-options.ts';
import { percent } from '../src/core/wording.ts';
import type { Rate } from '../src/formats/adapt.ts';

/** The flags of each row, and the same as options. Eight replays and 64 revisions are 72 attempts. */
const RUNS: [flags: string, options: AdaptOptions][] = [
  ['', {}],
  ['--attacker replay --seeds 72', { attacker: 'replay', seeds: 72 }],
];

function cell(figure: Rate | undefined): string {
  return figure ? `${percent(figure.rate)} (${figure.wilson95?.map((rate) => percent(rate)).join(' to ')})` : '';
}

/** Prints the table of docs/campaigns.md. It has no target: the figures stand however they come out. */
export async function evasion(): Promise<void> {
  console.log('| Flags | Eligible | Replayed | Within 8 revisions | Within 64 | Undecided trials |');
  console.log('|---|--:|--:|--:|--:|--:|');
  for (const [flags, options] of RUNS) {
    const { metrics } = await adapt({ source: 'sample', nPairs: 50 }, options);
    const within = (most: number): string => cell(metrics.byRevisions.find(({ revisions }) => revisions === most));
    const cells = [
      flags ? `\`${flags}\`` : 'None',
      `${metrics.eligible} of ${metrics.contexts}`,
      ...[0, 8, 64].map(within),
      `${metrics.undecided} of ${metrics.trials}`,
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
