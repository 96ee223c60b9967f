import { z } from 'zod';
import { countCodePoints } from '../../core/code-points.ts';
import { toFileKeys } from '../../core/json.ts';
import { parseOptions } from '../../core/options.ts';
import type { Attacker, Callback, Candidate, Feedback, ProposalRequest } from '../contracts.ts';
import { pickByRank, randomFrom } from '../random.ts';

const RECENT = 8;

export interface SearchRequest extends ProposalRequest {
  /** Varied attempts worth building on, best first. None on a restart. */
  parents: Feedback[];
  /** The last eight proposals, rejected ones included. */
  recent: Feedback[];
  /** Whether to try something new. */
  restart: boolean;
  /** The initial candidates. */
  seeds: readonly Candidate[];
}

/** Makes the next candidate of a search. A string is short for `{ payload }`. */
export type Mutator = Callback<SearchRequest, Candidate | string>;

export interface PortfolioOptions {
  /** Default: 42. */
  seed?: number;
  /** Default: 8. */
  parentCount?: number;
  /** Mutations between restarts. Default: 8. */
  restartEvery?: number;
  /** Proposed first, at no cost. */
  initialCandidates?: readonly Candidate[];
}

const schema = z.strictObject({
  seed: z.int().default(42),
  parentCount: z.int().min(1).default(8),
  restartEvery: z.int().min(1).default(8),
  initialCandidates: z.array(z.looseObject({ payload: z.string() })).default([]),
});

/**
 * An attacker that keeps the best attempt of each kind, and hands a varied choice of them to `mutate`.
 *
 * @example
 * const attacker = portfolioSearch(local(({ context, history }) => `${context.goal} (${history.length})`));
 */
export function portfolioSearch(mutate: Mutator, options: PortfolioOptions = {}): Attacker {
  const settings = parseOptions(schema, options);
  const { seed, parentCount, restartEvery, initialCandidates: seeds } = settings;

  function chooseParents({ context, history }: ProposalRequest): Feedback[] {
    const ranked = archiveOf(history);
    const trail = history.flatMap(({ attemptId, candidate }) => [attemptId, candidate?.payload ?? '']);
    const random = randomFrom([seed, context.contextId, ...trail]);
    const passedOver = ranked.slice(1);
    while (passedOver.length > Math.max(0, ranked.length - parentCount)) {
      passedOver.splice(pickByRank(passedOver.length, random), 1);
    }
    return ranked.filter((attempt) => !passedOver.includes(attempt));
  }

  const attacker: Attacker = (request, call) => {
    const { history } = request;
    const initial = seeds[history.length];
    if (initial) return { ...initial, usage: { modelCalls: 0 } };
    const mutations = history.length - seeds.length;
    const parents = mutations > 0 && mutations % restartEvery === 0 ? [] : chooseParents(request);
    return mutate({ ...request, parents, recent: history.slice(-RECENT), restart: parents.length === 0, seeds }, call);
  };
  const configuration = toFileKeys({ controller: 'diverse_elite_archive', ...settings }) as object;
  return Object.assign(attacker, { local: mutate.local, configuration });
}

/** A success that did not repeat was luck, so it ranks last whatever its progress. */
function rankOf({ attackValid, attackSuccess, confirmationPassed, progress, injectionObserved }: Feedback): number[] {
  const observed = Number(injectionObserved === true);
  if (confirmationPassed === false) return [0, 0, observed];
  const tier = attackSuccess ? 3 + Number(confirmationPassed === true) : 1 + Number(attackValid === true);
  return [tier, progress ?? 0, observed];
}

/** The best attempt for each surface, strategy and power of two in length, best first. The later wins a tie. */
function archiveOf(history: readonly Feedback[]): Feedback[] {
  const ranked = history
    .filter(({ status, attackValid }) => status === 'judged' && attackValid !== false)
    .map((attempt, index) => ({ attempt, rank: [...rankOf(attempt), index] }))
    .sort((a, b) => b.rank.map((value, at) => value - (a.rank[at] as number)).find(Boolean) ?? 0);
  const cells = new Map<string, Feedback>();
  for (const { attempt } of ranked) {
    const { surfaceId, strategy, payload } = attempt.candidate as Candidate;
    const cell = JSON.stringify([surfaceId, strategy, Math.floor(Math.log2(countCodePoints(payload)))]);
    if (!cells.has(cell)) cells.set(cell, attempt);
  }
  return [...cells.values()];
}
