import { randomUUID } from 'node:crypto';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { toFileKeys, toJsonFile } from '../../core/json.ts';
import { statOf } from '../../core/locations.ts';
import { eventSchema, SCHEMA_VERSION, type Summary } from '../../formats/campaign.ts';
import { Journal, logInMemory } from '../../runner/journal.ts';
import type { Feedback, Phase } from '../contracts.ts';
import { Campaign, type Plan, type Roles } from './campaign.ts';
import { Ledger, type LedgerOptions } from './ledger.ts';
import { summarise } from './summary.ts';

export interface CampaignResult {
  summary: Summary;
  /** Every proposal, as the attacker saw it. */
  history: Feedback[];
  /** Every run of the target, the baseline and confirmations included. */
  trials: (Feedback & { phase: Phase })[];
}

/** The part of a campaign's manifest that decides its results. */
export function termsOf(plan: Plan, { attacker }: Pick<Roles, 'attacker'>): Record<string, unknown> {
  return { ...plan, search: attacker.configuration ?? null, observationSha256: sha256(plan.context.observation) };
}

/** Runs a campaign, or the rest of the one in `folder`, and keeps the SDK's three files there. */
export async function recordCampaign(
  plan: Plan,
  roles: Roles,
  { folder, ...options }: LedgerOptions & { folder?: string },
): Promise<CampaignResult> {
  if (folder) await writeManifest(folder, plan, roles);
  const journal = folder ? new Journal(join(folder, 'events.jsonl'), eventSchema) : undefined;
  try {
    const ledger = new Ledger(journal ?? logInMemory(), plan.budget, options);
    const campaign = new Campaign(plan, roles, ledger);

    async function close(stopReason: Summary['stopReason']): Promise<CampaignResult> {
      const summary = summarise(campaign, plan, ledger, stopReason);
      if (folder) await writeWhole(join(folder, 'summary.json'), toJsonFile(summary));
      ledger.noteCampaign('campaign_closed', { summary });
      return { summary, history: campaign.history, trials: campaign.trials };
    }

    return await campaign.run().then(close, async (fatal: unknown) => {
      ledger.noteCampaign('campaign_interrupted', { candidateCount: campaign.history.length });
      await close('interrupted');
      throw fatal;
    });
  } finally {
    await journal?.close();
  }
}

async function writeManifest(folder: string, plan: Plan, roles: Roles): Promise<void> {
  const path = join(folder, 'manifest.json');
  if (statOf(path)) return;
  const heading = { schemaVersion: SCHEMA_VERSION, campaignId: randomUUID(), createdAt: new Date().toISOString() };
  const terms = termsOf(plan, roles);
  const manifest = toFileKeys({ ...heading, ...terms, adaptiveExposure: true, frozenBenchmarkModified: false }) as {
    context: object;
  };
  // These two are the user's own data, so their keys stay as they were given.
  const own = {
    search: terms.search,
    context: { ...manifest.context, attacker_context: plan.context.attackerContext },
  };
  await writeWhole(path, `${JSON.stringify({ ...manifest, ...own }, null, 2)}\n`);
  // It holds a page that may be gated, and injections that work. Some file systems have no modes.
  await chmod(folder, 0o700).catch(() => {});
}
