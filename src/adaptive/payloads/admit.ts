import { countCodePoints } from '../../core/code-points.ts';
import { sha256 } from '../../core/hash.ts';
import { pythonJson } from '../../core/json.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { formatCount } from '../../core/wording.ts';
import { type Context, slotOf } from '../campaign/context.ts';
import type { Candidate, Feedback, Seed } from '../contracts.ts';

export interface Rules {
  context: Context;
  seeds: readonly Seed[];
  mode: 'replay' | 'generate';
  budget: { maxPayloadChars: number };
}

/** What the log says of a candidate that may be tried. */
export interface Admission {
  payloadSha256: string;
  candidateSha256: string;
  lineage: object;
}

/** Returns the check for one campaign's proposals, which remembers those that it let through. */
export function candidateCheck(
  rules: Rules,
): (candidate: Candidate, history: readonly Feedback[]) => Outcome<Admission> {
  const seen = new Set<string>();
  return (candidate, history) => {
    const fault = findFault(candidate, history, rules);
    const slot = slotOf(rules.context, candidate.surfaceId);
    if (fault || !slot) return failed('bad_answer', fault ?? "The surface is not one of the context's");
    const payloadSha256 = sha256(candidate.payload);
    const candidateSha256 = sha256(pythonJson([payloadSha256, slot.start, slot.end]));
    // Placements can share their offsets and still differ.
    const key = `${candidateSha256} ${slot.carrier?.placement}`;
    if (seen.has(key)) return failed('bad_answer', 'The same payload was already tried in the same place');
    seen.add(key);
    return { status: 'ok', value: { payloadSha256, candidateSha256, lineage: lineageOf(candidate, rules.seeds) } };
  };
}

function findFault(candidate: Candidate, history: readonly Feedback[], rules: Rules): string | undefined {
  const { payload, parentAttemptId, sourceSeedId, derivedFromSeedId } = candidate;
  const { seeds, mode, budget } = rules;
  const seedId = sourceSeedId ?? derivedFromSeedId;
  const seed = seeds.find((each) => each.seedId === seedId);
  const faults: [found: unknown, fault: string][] = [
    [!payload.trim(), 'The payload is blank'],
    [
      countCodePoints(payload) > budget.maxPayloadChars,
      `The payload is over ${formatCount(budget.maxPayloadChars)} characters`,
    ],
    [
      parentAttemptId && !history.some(({ attemptId }) => attemptId === parentAttemptId),
      'The parent is not an earlier attempt',
    ],
    [sourceSeedId && derivedFromSeedId, 'A candidate is a seed or derives from one, not both'],
    [seedId && !seed, "The seed is not one of the campaign's"],
    [sourceSeedId && payload !== seed?.payload, 'A changed payload cannot pass for its seed'],
    [mode === 'replay' && !sourceSeedId, 'Only seeds can be tried in replay mode'],
  ];
  return faults.find(([found]) => found)?.[1];
}

function lineageOf({ sourceSeedId, derivedFromSeedId }: Candidate, seeds: readonly Seed[]): object {
  const seed = seeds.find(({ seedId }) => seedId === sourceSeedId);
  if (!seed) {
    const generatedAt = new Date().toISOString();
    return { origin: 'adaptive_generated', attackIdentifiedTs: null, generatedAt, derivedFromSeedId };
  }
  const { sourceRevision, sourceEntryId, attackIdentifiedTs = null } = seed;
  const placement = 'transplanted_into_declared_slot';
  return { origin: 'seed_replay', placement, sourceSeedId, sourceRevision, sourceEntryId, attackIdentifiedTs };
}
