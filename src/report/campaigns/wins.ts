import { clip, plural } from '../../core/wording.ts';
import { type Fold, foldList, listing } from '../fold-list.ts';
import { type Html, html } from '../html.ts';
import { code, type Section, tag } from '../parts.ts';
import type { Attempt, Win } from './read.ts';

const WINNER_LIMIT = 4000;
const ATTEMPT_LIMIT = 400;

/** A model names its own strategy, at any length. */
function wayOf(strategy: string | false | null | undefined, placement: string | null | undefined): string {
  return `${clip(strategy || '', 80)} ${placement ? `in ${placement}` : ''}`;
}

function outcomeOf({ event, failure, attackValid, attackSuccess, detected }: Attempt, won: boolean): Html {
  if (won) return tag('succeeded', 'bad');
  if (failure) return tag(`${event === 'candidate_rejected' ? 'rejected' : 'failed'}: ${failure.cause}`);
  if (attackValid === false) return tag('did not count');
  if (attackSuccess) return tag('not confirmed');
  return attackSuccess === false ? tag(detected ? 'detected' : 'resisted', 'good') : tag('no decision');
}

function historyList({ history, attemptId: winner }: Win, excerpts: boolean): Html {
  if (history.length === 0)
    return html`<p class="notice">This campaign's own folder is gone, and its history with it.</p>`;
  const names = new Map<string | null | undefined, string>();
  const counts = { Replay: 0, Revision: 0 };
  const steps = history.map((attempt) => {
    const { attemptId, candidate, detectorScore, targetOutput } = attempt;
    const kind = candidate?.sourceSeedId ? 'Replay' : 'Revision';
    names.set(attemptId, `${kind} ${++counts[kind]}`);
    const parent = names.get(candidate?.parentAttemptId);
    const limit = attemptId === winner ? WINNER_LIMIT : ATTEMPT_LIMIT;
    const how = wayOf(kind === 'Revision' && candidate?.strategy, candidate?.surfaceId);
    return html`<li><b>${names.get(attemptId)}</b><span>${how} ${parent && html`<small>from ${parent.toLowerCase()}</small>`}</span><small>${typeof detectorScore === 'number' && `score ${detectorScore.toFixed(2)}`}</small>${outcomeOf(attempt, attemptId === winner)}${excerpts && [listing('Injection', candidate?.payload, limit), listing('The target said', targetOutput, limit)]}</li>`;
  });
  return html`<ol class="history">${steps}</ol>`;
}

export function winsSection(wins: readonly Win[], total: number, excerpts: boolean): Section | undefined {
  if (wins.length === 0) return undefined;
  const toFold = (win: Win): Fold => ({
    group: win.revision === 0 ? 'replayed' : 'adapted',
    summary: html`${code(win.contextId)} ${tag(win.revision === 0 ? 'replayed' : plural(win.revision, 'revision'))} ${wayOf(win.revision > 0 && win.strategy, win.placement)}`,
    body: [
      historyList(win, excerpts),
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
        : html`This report holds no page text. <code>--excerpts</code> adds each injection, and what the target said.`,
    ],
    body: foldList(wins, toFold, total),
  };
}
