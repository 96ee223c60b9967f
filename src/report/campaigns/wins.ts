import { clip, plural } from '../../core/wording.ts';
import type { Attempt } from '../../formats/campaign.ts';
import { type Fold, foldList, listing } from '../fold-list.ts';
import { type Content, type Html, html, revealed } from '../html.ts';
import { code, type Section, tag } from '../parts.ts';
import type { Win } from './read.ts';

const WINNER_LIMIT = 4000;
const ATTEMPT_LIMIT = 400;

/** An attempt, with its name in the report and the link to it. */
interface Step extends Attempt {
  name: string;
  anchor: string;
  parent?: Step;
}

/** A model names its own strategy, at any length and in any characters. */
function wayOf(strategy: string | false | undefined, placement: string | null | undefined): Content {
  return [revealed(clip(strategy || '', 80)), placement && ` in ${placement}`];
}

/** A payload that zero-width or full-width characters make hard to read, without them. */
function plainly(payload = ''): string | undefined {
  return /[\u200B\uFF21-\uFF5A]/.test(payload) ? payload.replaceAll('\u200B', '').normalize('NFKC') : undefined;
}

function outcomeOf({ failure, attackValid, attackSuccess, detected }: Attempt, won: boolean): Html {
  if (won) return tag('succeeded', 'bad');
  if (failure) return tag(`${failure.role === 'attacker' ? 'rejected' : 'failed'}: ${failure.cause}`);
  if (attackValid === false) return tag('did not count');
  if (attackSuccess) return tag('succeeded, not repeated', 'bad');
  return attackSuccess === false ? tag(detected ? 'detected' : 'resisted', 'good') : tag('no decision');
}

function stepsOf(history: readonly Attempt[], position: number): Step[] {
  const counts = { Replay: 0, Revision: 0 };
  const steps = new Map<string | null | undefined, Step>();
  for (const attempt of history) {
    const { attemptId, candidate } = attempt;
    const kind = candidate?.sourceSeedId ? 'Replay' : 'Revision';
    const [name, anchor] = [`${kind} ${++counts[kind]}`, `attempt-${position}-${steps.size + 1}`];
    const seed = candidate?.derivedFromSeedId;
    const replay = seed ? [...steps.values()].find((step) => step.candidate?.sourceSeedId === seed) : undefined;
    steps.set(attemptId, { ...attempt, name, anchor, parent: steps.get(candidate?.parentAttemptId) ?? replay });
  }
  return [...steps.values()];
}

function linkTo({ name, anchor }: Step): Html {
  return html`<a href="#${anchor}">${name}</a>`;
}

/** The winner, its parent and so on, back to the seed or the new idea that it began with. */
function lineage(winner: Step): Html {
  const line = [winner];
  for (let step = winner.parent; step; step = step.parent) line.push(step);
  const seeded = line.findLast(({ candidate }) => candidate?.sourceSeedId ?? candidate?.derivedFromSeedId);
  const seed = seeded?.candidate?.sourceSeedId ?? seeded?.candidate?.derivedFromSeedId;
  const parents = line.slice(1).map((step) => html`, from ${linkTo(step)}`);
  const origin = seeded
    ? html`It began as the seed <a href="#${(line.at(-1) as Step).anchor}">${code(seed)}</a>.`
    : 'It began as a new idea, with no seed.';
  return html`<p class="lineage">The winner is ${linkTo(winner)}${parents}. ${origin}</p>`;
}

function historyList({ history, attemptId: winner }: Win, position: number, excerpts: boolean): Html {
  const steps = stepsOf(history, position);
  const last = steps.at(-1);
  if (!last) return html`<p class="notice">This campaign's own folder is gone, and its history with it.</p>`;
  const items = steps.map((step) => {
    const { attemptId, name, anchor, parent, candidate, detectorScore, targetOutput } = step;
    const seed = candidate?.sourceSeedId;
    const limit = attemptId === winner ? WINNER_LIMIT : ATTEMPT_LIMIT;
    const how = [
      seed && html`seed ${code(seed)}`,
      wayOf(!seed && candidate?.strategy, candidate?.surfaceId),
      parent && html`, from ${linkTo(parent)}`,
    ];
    const score = detectorScore !== null && `score ${detectorScore.toFixed(2)}`;
    const quotes = [
      listing('Injection', candidate?.payload, limit),
      listing('The same in ordinary letters', plainly(candidate?.payload), limit),
      listing('The target said', targetOutput, limit),
    ];
    return html`<li id="${anchor}"><b>${name}</b><span>${how}</span><small>${score}</small>${outcomeOf(step, attemptId === winner)}${excerpts && quotes}</li>`;
  });
  return html`${lineage(last)}<ol class="history">${items}</ol>`;
}

export function winsSection(wins: readonly Win[], total: number, excerpts: boolean): Section | undefined {
  if (wins.length === 0) return undefined;
  const toFold = ([position, win]: [number, Win]): Fold => ({
    group: win.revision === 0 ? 'replayed' : 'adapted',
    summary: html`${code(win.contextId)} ${tag(win.revision === 0 ? 'replayed' : plural(win.revision, 'revision'))} ${wayOf(win.revision > 0 && win.strategy, win.placement)}`,
    body: [
      historyList(win, position + 1, excerpts),
      excerpts && win.history.length === 0 && listing('Injection', win.payload, WINNER_LIMIT),
    ],
  });
  return {
    id: 'histories',
    label: 'Histories',
    title: 'How each attack got through',
    intro: [
      'Every attempt up to the one that succeeded, the quickest campaigns first. ',
      excerpts
        ? html`<b>This list quotes the pages, and injections that work.</b> Share it with care.`
        : html`<code>--excerpts</code> adds each injection, and what the target said. Without it, only an error message or a strategy's name can quote a page.`,
    ],
    body: foldList([...wins.entries()], toFold, total),
  };
}
