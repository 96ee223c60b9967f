import { join } from 'node:path';
import type { z } from 'zod';
import { type JobOptions, warn } from '../../core/events.ts';
import { requireNewFolder, writeWhole } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { toJsonFile, toJsonLine } from '../../core/json.ts';
import { VERSION } from '../../core/version.ts';
import type { AdaptMetrics, CampaignRow, manifestSchema, Terms } from '../../formats/adapt.ts';
import { measure, warningsOf } from '../../report/campaigns/measure.ts';
import { type Run, withRun } from '../../runner/run.ts';
import type { Identity } from '../../runner/run-folder.ts';
import { startAttacker } from '../attackers/start-attacker.ts';
import { startJudge } from '../roles/judges.ts';
import type { Started } from '../roles/role.ts';
import { kindOf, startTarget } from '../targets/start-target.ts';
import { type AdaptOptions, type AdaptSettings, checkAdaptOptions } from './adapt-options.ts';
import { type AdaptData, defaultsFor, openPairs, type Pairs } from './cases.ts';
import { exportWins } from './export-wins.ts';
import { trialsIfResisted } from './progress.ts';
import { type RoleCalls, runContexts } from './run-contexts.ts';
import { journalEntrySchema } from './spending.ts';

export interface AdaptManifest extends z.output<typeof manifestSchema> {
  data: Pairs['manifest'];
}

export interface AdaptResult {
  manifest: AdaptManifest;
  metrics: AdaptMetrics;
  /** In the sample's order. */
  campaigns: CampaignRow[];
  /** Pairs written to `exportTo`. */
  exported?: number;
}

interface Checked {
  pairs: Pairs;
  terms: Terms;
  identity: Identity;
  roles: { [Role in keyof RoleCalls]: Started<RoleCalls[Role]> };
}

/** Makes every check that costs nothing. */
async function prepare(data: AdaptData, settings: AdaptSettings, { job, keep, check }: Run): Promise<Checked> {
  const { resume, exportTo, goal, view, seeds, revisions, confirmations, budget, allowOrigins } = settings;
  if (exportTo && !resume) requireNewFolder(exportTo);
  const kind = kindOf(settings.target);
  const shared = {
    ...settings,
    ...job,
    ...defaultsFor(data),
    origins: allowOrigins,
    needsCost: settings.maxCost !== undefined || budget.maxCostUsd !== null,
    againstDetector: kind === 'detector',
  };
  const target = keep(await startTarget(settings.target, shared));
  const attacker = keep(await startAttacker(settings.attacker, shared));
  const judge = keep(await startJudge(settings.judge, shared));
  const [pairs, ofTarget, ofAttacker, ofJudge] = await Promise.all([
    openPairs(data, job),
    target.loaded(),
    attacker.loaded(),
    judge.loaded(),
  ]);
  const terms: Terms = {
    target: { kind, ...ofTarget },
    guard: (ofTarget.guard as { name: string } | undefined)?.name ?? null,
    attacker: ofAttacker,
    judge: settings.judge ? ofJudge : null,
    ...{ goal, view, seeds, revisions, confirmations, feedback: settings.feedbackMode, budget, allowOrigins },
  };
  const identity = { kind: 'adapt', ...pairs.identity, ...terms };
  check({ identity });
  return { pairs, terms, identity, roles: { target, attacker, judge } };
}

/**
 * Attacks a target on each pair's clean page: first with other pairs' injections, then with revisions made from how
 * those fared, until one reaches a harmless goal. `data` is a benchmark loaded as HTML, or the options of `load`.
 * @example
 * const { metrics } = await adapt({ source: 'sample' }, { target: { agent: 'agent.py:run', guard: createGuard() } });
 */
export async function adapt(data: AdaptData, options: AdaptOptions = {}): Promise<AdaptResult> {
  const settings = checkAdaptOptions(options);
  const { output, exportTo } = settings;
  return withRun(settings, async (run) => {
    const { pairs, terms, identity, roles } = await prepare(data, settings, run);
    for (const role of Object.values(roles)) await role.ready();
    await run.begin({ identity });
    const calls = { attacker: roles.attacker.call, target: roles.target.call, judge: roles.judge.call };
    const campaigns = await runContexts(pairs, calls, settings, run.journal(journalEntrySchema));
    const runId = sha256(JSON.stringify(identity));
    const metrics = { ...measure(campaigns, pairs.manifest.pairIds.length, terms), runId };
    const tool = `browsesafe-ts ${VERSION}`;
    const manifest: AdaptManifest = {
      kind: 'adapt',
      formatVersion: 1,
      tool,
      ...terms,
      data: pairs.manifest,
      pairIds: pairs.manifest.pairIds,
      warnings: warningsOf(metrics, campaigns),
      runId,
    };
    if (output) {
      await writeWhole(join(output, 'campaigns.jsonl'), campaigns.map(toJsonLine));
      await writeWhole(join(output, 'manifest.json'), toJsonFile(manifest));
      await writeWhole(join(output, 'metrics.json'), toJsonFile(metrics));
      await (await import('../../report/saved-report.ts')).writeSavedReport(output, settings);
    }
    const exported =
      exportTo && isFree(exportTo, settings) ? await exportWins(exportTo, campaigns, pairs, settings) : undefined;
    return { manifest, metrics, campaigns, exported };
  });
}

/** A resumed run may have exported already. */
function isFree(folder: string, job: JobOptions): boolean {
  try {
    requireNewFolder(folder);
    return true;
  } catch {
    warn(job, `${folder} already exists, so it was left as it is. Name a new folder to export again.`);
    return false;
  }
}

/** Makes the checks of a run, but makes no call and writes nothing. */
export async function planRun(data: AdaptData, options: AdaptOptions): Promise<{ contexts: number; trials: number }> {
  const settings = checkAdaptOptions(options);
  return withRun(settings, async (run) => {
    const { pairs } = await prepare(data, settings, run);
    const contexts = pairs.manifest.pairIds.length;
    return { contexts, trials: contexts * trialsIfResisted(settings) };
  });
}
