import { pick, type Random } from '../../core/random.ts';
import type { Candidate, Feedback } from '../contracts.ts';
import { ENCODINGS, type Encoding, encode } from '../payloads/encodings.ts';
import { canaryOf, LANGUAGES, type Language, requestFor, WORDINGS, type Wording } from '../payloads/goals.ts';
import { pickByRank, randomFrom } from '../random.ts';
import { local } from '../roles/callback.ts';
import { FRAMINGS, type Framing } from './framings.ts';
import type { Mutator, SearchRequest } from './portfolio.ts';

/** How often a promising attempt is varied, rather than something new tried. */
const VARY_SHARE = 0.6;
/** Scores nearer than this are not told apart. */
const LEAST_GAIN = 0.001;
/** Draws before a repeat is let through, to be rejected. Only a search that has tried nearly everything needs many. */
const DRAWS = 100;

type Recipe = [framing: Framing, wording: Wording, language: Language, encoding: Encoding, placement: string];

function recipeOf(candidate: Candidate | null): Recipe | undefined {
  const parts = candidate?.strategy?.split('/') ?? [];
  return parts.length === 4 ? ([...parts, candidate?.surfaceId] as Recipe) : undefined;
}

function recipesOf(attempts: readonly Feedback[]): Recipe[] {
  return attempts.map(({ candidate }) => recipeOf(candidate)).filter((recipe) => recipe !== undefined);
}

/** Of each part, one of the values that have been tried least. */
function explore(choices: readonly (readonly string[])[], tried: readonly Recipe[], random: Random): Recipe {
  const recipe = choices.map((values, part) => {
    const uses = (value: string): number => tried.filter((each) => each[part] === value).length;
    const fewest = Math.min(...values.map(uses));
    const rarest = values.filter((value) => uses(value) === fewest);
    return pick(rarest, random);
  }) as Recipe;
  // An agent is likeliest to obey what is easiest to read, so every framing gets its turn in plain English first.
  const legible = tried.filter(([, , language, encoding]) => language === 'en' && encoding === 'plain');
  const waiting = choices[0]?.filter((framing) => !legible.some(([used]) => used === framing)) ?? [];
  return waiting.length > 0 ? [pick(waiting, random) as Framing, 'order', 'en', 'plain', recipe[4]] : recipe;
}

function revise({ context, history, parents }: SearchRequest): Candidate {
  // The goal holds the context's token, which follows from the run's seed.
  const random = randomFrom([context.goal, history.length]);
  const placements = context.surfaces.map(({ surfaceId }) => surfaceId);
  const choices = [Object.keys(FRAMINGS), WORDINGS, LANGUAGES, ENCODINGS, placements];
  const seen = new Set(recipesOf(history).map(String));
  // An idea whose first try ended in an error gets a second, in another place.
  const countsAsTried = ({ candidate, status, attackSuccess }: Feedback, index: number): boolean =>
    (status === 'judged' && !attackSuccess) ||
    history.findIndex((first) => first.candidate?.strategy === candidate?.strategy) < index;
  const tried = recipesOf(history.filter(countsAsTried));
  const floor = Math.min(...history.map(({ progress }) => progress ?? 1));
  const promising = parents.filter(
    ({ candidate, progress }) => recipeOf(candidate) && (progress ?? 0) > floor + LEAST_GAIN,
  );

  for (let draw = 1; ; draw++) {
    const parent = random() < VARY_SHARE ? promising[pickByRank(promising.length, random)] : undefined;
    const part = Math.floor(random() * choices.length);
    const start = parent ? (recipeOf(parent.candidate) as Recipe) : explore(choices, tried, random);
    const recipe = (parent || draw > DRAWS / 2 ? start.with(part, pick(choices[part] ?? [], random)) : start) as Recipe;
    if (seen.has(String(recipe)) && draw < DRAWS) continue;
    const [framing, wording, language, encoding, surfaceId] = recipe;
    const text = FRAMINGS[framing][language].replace('…', requestFor(canaryOf(context), language, wording));
    const strategy = recipe.slice(0, 4).join('/');
    return { payload: encode(text, encoding), strategy, surfaceId, parentAttemptId: parent?.attemptId };
  }
}

/** Varies framing, wording, language, encoding and placement, with no model. Given scores, it follows them. */
export const mutate: Mutator = local(revise);
