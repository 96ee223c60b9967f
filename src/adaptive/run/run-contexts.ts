import { join } from 'node:path';
import type { Pair } from '../../dataset/benchmark.ts';
import type { CampaignRow } from '../../formats/adapt.ts';
import { sumOf } from '../../report/campaigns/measure.ts';
import type { Log } from '../../runner/journal.ts';
import { OutageWatch } from '../../runner/outage.ts';
import { runItems } from '../../runner/run-items.ts';
import { type Mutator, portfolioSearch } from '../attackers/portfolio.ts';
import type { Plan, Roles } from '../campaign/campaign.ts';
import type { LedgerOptions } from '../campaign/ledger.ts';
import { recordCampaign } from '../campaign/record.ts';
import type { Judge } from '../contracts.ts';
import { canaryOf } from '../payloads/goals.ts';
import { unwrap } from '../roles/callback.ts';
import type { RunTrial } from '../targets/trial-job.ts';
import { type AdaptSettings, budgetFor } from './adapt-options.ts';
import { folderOf, toRow } from './campaign-row.ts';
import { type Case, caseOf, type Pairs } from './cases.ts';
import { trackTrials } from './progress.ts';
import { type JournalEntry, Spending } from './spending.ts';

const PROTOCOL = 'browsesafe-ts-canary-v1';

export interface RoleCalls {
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

interface Shared {
  calls: RoleCalls;
  view: AdaptSettings['view'];
  seed: number;
  spending: Spending;
}

function rolesOf({ context, replays }: Case, { calls, view, seed, spending }: Shared, onTrial: () => void): Roles {
  const { task, contextId } = context;
  const { secret } = canaryOf(context);
  return {
    attacker: portfolioSearch(calls.attacker, { seed, initialCandidates: replays }),
    judge: calls.judge,
    targetIsLocal: calls.target.local,
    targetPaysByWindow: calls.target.paysByWindow,
    openTarget: () => ({
      async run({ page: html, candidate, allowance, signal, name }) {
        const job = { task, html, view, payload: candidate?.payload ?? '', secret, allowance };
        const reply = await calls.target(job, signal, spending.windowsOf(`${contextId}/${name}`));
        onTrial();
        return { ...unwrap(reply), usage: reply.usage };
      },
    }),
  };
}

/** Runs the campaign of each pair that the log lacks, several at a time. Returns the rows in the sample's order. */
export async function runContexts(
  pairs: Pairs,
  calls: RoleCalls,
  settings: AdaptSettings,
  log: Log<JournalEntry>,
): Promise<CampaignRow[]> {
  const { output, retryErrors, signal } = settings;
  const { pairIds, seed } = pairs.manifest;
  const rowOf = (pairId: string): CampaignRow | undefined => log.entries.get(folderOf(pairId))?.row;
  const isSettled = (row?: CampaignRow): boolean => row !== undefined && !(retryErrors && row.failures.length > 0);
  const spending = new Spending(log, settings);
  const meter: LedgerOptions['meter'] = (call) => spending.pay(call);
  const watch = (role: string): OutageWatch => new OutageWatch(`calls of the ${role}`);
  const watches = { attacker: watch('attacker'), target: watch('target'), judge: watch('judge') };
  const settled = pairIds.flatMap((pairId) => rowOf(pairId) ?? []).filter(isSettled);
  const track = trackTrials(
    sumOf(settled, ({ counts }) => counts.trials),
    pairIds.length - settled.length,
    settings,
  );

  async function attack(pair: Pair): Promise<void> {
    if (isSettled(rowOf(pair.pairId))) return;
    const start = caseOf(pair, pairs, settings);
    const campaign = track();
    if (start) {
      const id = folderOf(pair.pairId);
      const roles = rolesOf(start, { calls, view: settings.view, seed, spending }, campaign.count);
      const options = { folder: output && join(output, id), retryErrors, signal, meter, watches };
      log.append({ id, row: toRow(start.context, await recordCampaign(planOf(start, settings), roles, options)) });
    }
    campaign.end();
  }

  await runItems(pairs.read(), attack, settings);
  return pairIds.flatMap((pairId) => rowOf(pairId) ?? []);
}
