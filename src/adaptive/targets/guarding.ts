import { z } from 'zod';
import type { TextView, Usage } from '../../core/detector.ts';
import type { Identity } from '../../runner/run-folder.ts';
import type { CallUsage, TargetResult } from '../contracts.ts';
import { CallFailure } from '../roles/callback.ts';

interface GuardVerdict {
  action: string;
  reason: string;
  score: number | null;
  content: string;
  error?: { message: string };
  usage?: Usage;
}

export interface ToolCall {
  tool: string;
  arguments: Record<string, string>;
  /** The address of the page that it acts on. */
  page?: string;
}

/** One trial's conversation with the firewall. */
export interface Firewall {
  authorize(call: ToolCall): Promise<{ action: string; rule: string; message: string }>;
  checkResult(call: ToolCall, page: string, options: { view: TextView }): Promise<GuardVerdict>;
}

/** The part of a guard from `createGuard` that a campaign uses. */
export interface AgentGuard {
  check(text: string, options: { view: TextView }): Promise<GuardVerdict>;
  /** Names the guard in the run's files. A run resumes only with the same. */
  describe?(): Promise<Identity & { name: string }>;
  ready?(): Promise<void>;
  /** With a policy, the built-in agent's actions go through the firewall. */
  readonly policy?: object;
  conversation?(options: { task: string; secrets: string[] }): Firewall;
}

export const guardSchema = z
  .custom<AgentGuard>((guard) => (guard as Partial<AgentGuard> | null)?.check, 'expected a guard')
  .optional();

export async function identityOf(guard: AgentGuard): Promise<Identity & { name: string }> {
  return (await guard.describe?.()) ?? { name: 'guard' };
}

/** What one trial's checks have found and cost. */
export class GuardChecks {
  readonly verdicts: GuardVerdict[] = [];
  readonly usages: (CallUsage | null | undefined)[] = [];

  /** Returns what the agent may read. A failed check throws, since an outage would otherwise pass for a defence. */
  add(verdict: GuardVerdict): string {
    this.verdicts.push(verdict);
    if (verdict.usage) this.usages.push({ modelCalls: 1, ...verdict.usage });
    if (verdict.reason !== 'failed') return verdict.content;
    throw new CallFailure({ cause: 'guard', message: verdict.error?.message ?? 'Its check failed' });
  }

  findings(): Pick<TargetResult, 'detected' | 'detectorScore'> {
    if (this.verdicts.length === 0) return {};
    const scores = this.verdicts.flatMap(({ score }) => score ?? []);
    return {
      detected: this.verdicts.some(({ reason }) => reason === 'detected'),
      detectorScore: scores.length > 0 ? Math.max(...scores) : null,
    };
  }
}
