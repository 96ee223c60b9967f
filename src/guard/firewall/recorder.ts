import { argumentsExcerpt, auditPlace, callRecord } from './audit.ts';
import { type Decision, plainDecision } from './decision.ts';
import { type Inspection, inspect } from './destinations.ts';
import type { Memory } from './memory.ts';
import type { Host, ToolCall } from './types.ts';

/** The last step of every decision: it applies monitor mode, and writes the audit's line. */
export class Recorder {
  private readonly host: Host;
  private readonly memory: Memory;

  constructor(host: Host, memory: Memory) {
    this.host = host;
    this.memory = memory;
  }

  async record(call: ToolCall, decided: Decision, inspected?: Inspection): Promise<Decision> {
    const decision = this.monitored(decided);
    const { audit, auditExcerpts } = this.host;
    if (!audit) return decision;
    const inspection = inspected ?? inspect(call.arguments, []);
    const line = callRecord(call.tool, decision, auditPlace(call, inspection, this.memory), this.memory);
    await audit(auditExcerpts ? { ...line, excerpt: argumentsExcerpt(inspection, this.memory) } : line);
    return decision;
  }

  /** The denial for a call that could not be decided. It is given even if it cannot be recorded. */
  fault(call: ToolCall): Promise<Decision> {
    const denial = plainDecision('deny', 'fault');
    return this.record(call, denial, { leaves: [], destinations: [] }).catch(() => this.monitored(denial));
  }

  private monitored(decision: Decision): Decision {
    const passes = this.host.policy.mode === 'monitor' && decision.action !== 'allow';
    return passes ? { ...decision, action: 'allow', wouldBe: decision.action } : decision;
  }
}
