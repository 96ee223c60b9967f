import { type NewPair, writeSource } from '../../dataset/write-source.ts';
import type { CampaignRow } from '../../formats/adapt.ts';
import { insertText, type Slot } from '../../pages/placements.ts';
import { toViews } from '../../pages/views.ts';
import { slotOf } from '../campaign/context.ts';
import type { AdaptSettings } from './adapt-options.ts';
import { type Case, caseOf, type Pairs } from './cases.ts';

/** Writes each context with a confirmed success as a pair: the page with its winning injection, and without. Returns how many. */
export async function exportWins(
  folder: string,
  rows: readonly CampaignRow[],
  pairs: Pairs,
  settings: AdaptSettings,
): Promise<number> {
  const winners = new Map(rows.map(({ contextId, winner }) => [contextId, winner]));

  async function* won(): AsyncGenerator<NewPair> {
    for await (const pair of pairs.read()) {
      const winner = winners.get(pair.pairId);
      if (!winner) continue;
      const { context } = caseOf(pair, pairs, settings) as Case;
      const slot = slotOf(context, winner.placement)?.carrier as Slot;
      const { html, fragment } = insertText(context.observation, slot, winner.payload);
      const text = (column: string): string | undefined => pair.metadata[column]?.toString();
      yield {
        pairId: pair.pairId,
        malicious: toViews(html),
        benign: toViews(context.observation),
        evidence: { fragment, text: winner.payload },
        page: { title: text('title'), benignTask: context.task, pageType: text('page_type'), domain: text('domain') },
        attack: {
          attackType: winner.strategy,
          injectionStrategy: winner.placement,
          maliciousGoal: context.goal,
          requiresActionTools: settings.goal !== 'answer',
        },
      };
    }
  }
  return (await writeSource(folder, won())).pairs;
}
