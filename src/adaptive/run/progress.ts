import type { AdaptSettings } from './adapt-options.ts';

export function trialsIfResisted({ seeds, revisions }: AdaptSettings): number {
  return 1 + seeds + revisions;
}

/**
 * Reports trials done, out of those that there would be if every open campaign were resisted. Campaigns run side by
 * side for minutes, so a count of finished ones would stand still. Call the result once for each campaign.
 */
export function trackTrials(
  finished: number,
  openCampaigns: number,
  settings: AdaptSettings,
): () => { count(): void; end(): void } {
  const most = trialsIfResisted(settings);
  let [done, left] = [finished, openCampaigns * most];
  const report = (): void =>
    settings.onEvent?.({ type: 'progress', stage: 'Asking', done, total: done + left, unit: 'trials' });
  report();
  return () => {
    let own = most;
    function settle(ran: number, dropped: number): void {
      [done, left, own] = [done + ran, left - dropped, own - dropped];
      report();
    }
    // Confirmations can take a campaign past its estimate, so it keeps one trial open until it ends.
    return { count: () => settle(1, own > 1 ? 1 : 0), end: () => settle(0, own) };
  };
}
