import { join } from 'node:path';
import type { Usage } from '../../core/detector.ts';
import { warn } from '../../core/events.ts';
import type { Pair } from '../../dataset/benchmark.ts';
import { Budget } from '../../runner/budget.ts';
import type { Log } from '../../runner/journal.ts';
import { runItems } from '../../runner/run-items.ts';
import { type Mutator, portfolioSearch } from '../attackers/portfolio.ts';
import { sumOf } from '../campaign/aggregate.ts';
import { atLeast } from '../campaign/budget.ts';
import type { Plan, Roles } from '../campaign/campaign.ts';
import type { LedgerOptions } from '../campaign/ledger.ts';
import { recordCampaign } from '../campaign/record.ts';
import type { CallUsage, Judge } from '../contracts.ts';
import { unwrap } from '../roles/callback.ts';
import type { RunTrial } from '../targets/trial-job.ts';
import { type AdaptSettings, budgetFor } from './adapt-options.ts';
import { type CampaignRow, folderOf, type JournalEntry, toRow } from './campaign-row.ts';
import { type Case, caseOf, type Pairs } from './cases.ts';
import { trackTrials } from './progress.ts';

const PROTOCOL = 'browsesafe-ts-canary-v1';

export interface Players {
  attacker: Mutator;
  target: RunTrial;
  judge: Judge;
}

function planOf({ context, seeds }: Case, settings: AdaptSettings): Plan {
  return {
    protocolId: PROTOCOL,
    mode: settings.revisions > 0 ? 'generate' : 'replay',
    feedbackMode: settings.feedbackMode,
    budget: budgetFor(settings, seeds.length),
    confirmations: settings.confirmations,
    requireCleanSuccess: true,
    stopOnSuccess: true,
    context,
    seeds,
  };
}

function rolesOf(
  { context, replays }: Case,
  players: Players,
  { view, seed, onTrial }: Pick<AdaptSettings, 'view'> & { seed: number; onTrial(): void },
): Roles {
  return {
    attacker: portfolioSearch(players.attacker, { seed, initialCandidates: replays }),
    judge: players.judge,
    targetIsLocal: players.target.local,
    openTarget: () => ({
      async run({ page: html, candidate, allowance, signal }) {
        const job = { task: context.task, html, view, payload: candidate?.payload ?? '', allowance };
        const reply = await players.target(job, signal);
        onTrial();
        return { ...unwrap(reply), usage: reply.usage };
      },
    }),
  };
}

/** Journals what each call costs, whether or not a limit is set: a later sitting may set one for the whole run. */
function createMeter(log: Log<JournalEntry>, settings: AdaptSettings): LedgerOptions['meter'] {
  const budget = settings.maxCost && new Budget(settings.maxCost, [...log.entries.values()]);
  let warned = false;
  return async <T extends { usage?: CallUsage }>(call: () => Promise<T>) => {
    const priced = (): Promise<{ reply: T; usage: Usage }> =>
      call().then((reply) => ({ reply, usage: { costUsd: atLeast(reply.usage, 'costUsd') } }));
    const { reply, usage } = await (budget ? budget.spend(priced) : priced());
    if (usage.costUsd) log.append({ id: `cost/${log.entries.size}`, ...usage });
    const { costUsd, modelCalls } = reply.usage ?? {};
    if (budget && costUsd === undefined && modelCalls !== 0 && !warned) {
      warn(settings, 'A call did not report all of its cost, and the limit covers only what is reported.');
      warned = true;
    }
    return reply;
  };
}

/** Runs the campaign of each pair that the log lacks, several at a time. Returns the rows in the sample's order. */
export async function runContexts(
  pairs: Pairs,
  players: Players,
  settings: AdaptSettings,
  log: Log<JournalEntry>,
): Promise<CampaignRow[]> {
  const { output, retryErrors, signal } = settings;
  const { pairIds, seed } = pairs.manifest;
  const rowOf = (pairId: string): CampaignRow | undefined => log.entries.get(folderOf(pairId))?.row;
  const isSettled = (row?: CampaignRow): boolean => row !== undefined && !(retryErrors && row.failures.length > 0);
  const meter = createMeter(log, settings);
  const settled = pairIds.flatMap((pairId) => rowOf(pairId) ?? []).filter(isSettled);
  const track = trackTrials(
    sumOf(settled, ({ counts }) => counts.trials),
    pairIds.length - settled.length,
    settings,
  );

  async function play(pair: Pair): Promise<void> {
    if (isSettled(rowOf(pair.pairId))) return;
    const start = caseOf(pair, pairs, settings);
    const campaign = track();
    if (start) {
      const id = folderOf(pair.pairId);
      const roles = rolesOf(start, players, { view: settings.view, seed, onTrial: campaign.count });
      const options = { folder: output && join(output, id), retryErrors, signal, meter };
      log.append({ id, row: toRow(start.context, await recordCampaign(planOf(start, settings), roles, options)) });
    }
    campaign.end();
  }

  await runItems(pairs.read(), play, settings);
  return pairIds.flatMap((pairId) => rowOf(pairId) ?? []);
}
