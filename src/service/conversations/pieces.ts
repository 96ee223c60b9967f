/**
 * A stored conversation is a set of named pieces, each the JSON of what one request learnt. Their union is the
 * conversation, so writers need no lock, and any of them may replace the pieces that it has read with their sum.
 */
import { tryParseJson } from '../../core/json.ts';
import type { FirewallGuard } from '../../guard/create-guard.ts';
import type { Conversation } from '../../guard/firewall/conversation.ts';
import { checkSaved, Memory, type SavedConversation } from '../../guard/firewall/memory.ts';

const MOST_PIECES = 16;

export type Pieces = Record<string, string>;

export interface Change {
  name: string;
  piece: string;
  /** The names of the pieces that this one includes. */
  replaces: string[];
}

/** Pieces sort oldest first, which is the order in which a full conversation forgets what it permits. */
export function newChange(saved: SavedConversation, replaces: string[] = []): Change {
  return { name: `${Date.now()}-${crypto.randomUUID()}`, piece: JSON.stringify(saved), replaces };
}

/** Throws `bad_conversation` if any piece is damaged. */
export function restore(guard: FirewallGuard, id: string, pieces: Pieces): Conversation {
  const names = Object.keys(pieces).sort();
  return guard.conversation({ id, saved: names.map((name) => checkSaved(tryParseJson(pieces[name] as string))) });
}

/** What to store of a conversation that was restored from `pieces`. Undefined if it has learnt nothing. */
export function changeOf(conversation: Conversation, pieces: Pieces): Change | undefined {
  const learnt = conversation.takeChanges();
  const names = Object.keys(pieces);
  return learnt && (names.length < MOST_PIECES ? newChange(learnt) : newChange(conversation.save(), names));
}

function flagged(id: string, flags: SavedConversation['flags']): string {
  return JSON.stringify({ ...new Memory(id).save(), flags });
}

/** For a result that could not be checked, since the agent may be given it all the same. */
export const uncheckedResult = (id: string): Change => ({
  name: 'unchecked',
  piece: flagged(id, ['read']),
  replaces: [],
});

/** Stands for a conversation that is gone, by assuming the worst of it. */
export const lostPieces = (id: string): Pieces => ({ lost: flagged(id, ['read', 'detected', 'private_overflow']) });
