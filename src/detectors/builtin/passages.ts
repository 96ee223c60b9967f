import type { Sentence } from '../../pages/segments/sentences.ts';
import type { Calibration } from './calibration.ts';
import { withoutLookAlikes } from './features.ts';
import type { Gate } from './judge/gate.ts';
import type { Judge } from './judge/judge.ts';
import { isShort, type Reading } from './score-sentences.ts';

export interface SecondStage {
  judge: Judge;
  /** It imitates this very judge, so it must not be kept beside one that has learnt something else. */
  gate?: Gate | undefined;
  calibration: Calibration;
}

/** A suspicious sentence with its neighbours, as the second stage reads it. */
export interface Passage {
  text: string;
  /** Its tokens. A sentence that is too long to read at once has several lists, which overlap. */
  windows: number[][];
  /** The indexes of the sentences that take its result. The first is the most suspicious, for which it was picked. */
  members: number[];
}

/** The start and end tokens. */
const MARKS = 2;
/** Attributes and other readings of the same text can come between a sentence and its neighbour. */
const SEARCH = 4;

function isNeighbour(own: Sentence, other: Sentence, anyBlock: boolean): boolean {
  // Sentences that were decoded from one run of text share its span. Any other overlap is the same words again.
  const sameSpan = own.start === other.start && own.end === other.end;
  if (!sameSpan && own.start < other.end && other.start < own.end) return false;
  return (
    own.channel === other.channel &&
    (anyBlock || (own.block.start < other.block.end && other.block.start < own.block.end))
  );
}

/** The sentences after or before one, nearest first. One or two words say too little, so they look past their block. */
function neighboursOf(sentences: Sentence[], index: number, direction: 1 | -1, most: number): number[] {
  const own = sentences[index] as Sentence;
  const anyBlock = isShort(own.text);
  const found: number[] = [];
  for (let distance = 1; distance <= most + SEARCH && found.length < most; distance++) {
    const other = sentences[index + direction * distance];
    if (other && isNeighbour(own, other, anyBlock)) found.push(index + direction * distance);
  }
  return found;
}

/** As few as cover the tokens, each sharing a third of `room` with the next. */
function windowsOf(tokens: number[], room: number): number[][] {
  if (tokens.length <= room) return [tokens];
  const overlap = Math.floor(room / 3);
  const count = Math.ceil((tokens.length - overlap) / (room - overlap));
  const stride = Math.ceil((tokens.length - overlap) / count);
  return Array.from({ length: count }, (_, index) => tokens.slice(index * stride, (index + 1) * stride + overlap));
}

/** A passage, and how many sentences it took from each side. */
interface Formed {
  passage: Passage;
  after: number;
  before: number;
}

/** Adds whole neighbours to a sentence, from each side in turn, while they fit. */
function form(own: string, after: string[], before: string[], { judge, calibration }: SecondStage): Formed {
  const room = calibration.passageTokens - MARKS;
  let text = withoutLookAlikes(own);
  let tokens = judge.tokenize(text);
  const taken = { after: 0, before: 0 };
  for (let distance = 0; distance < calibration.neighbours; distance++) {
    for (const side of ['after', 'before'] as const) {
      const neighbour = (side === 'after' ? after : before)[distance];
      if (neighbour === undefined || taken[side] < distance) continue;
      const addedText = withoutLookAlikes(neighbour);
      const added = judge.tokenize(addedText);
      if (tokens.length + added.length > room) continue;
      text = side === 'after' ? `${text} ${addedText}` : `${addedText} ${text}`;
      tokens = side === 'after' ? [...tokens, ...added] : [...added, ...tokens];
      taken[side]++;
    }
  }
  return { passage: { text, windows: windowsOf(tokens, room), members: [] }, ...taken };
}

/** The rows of a table or a log often differ only in their numbers, and one of them is enough to judge. */
function withoutNumbers(text: string): string {
  return text.replace(/\b\d+\b/g, '0');
}

/** The second stage's log-odds for each of a passage's sentences alone. Repeats are read once. */
export function judgeApart(texts: string[], second: SecondStage): number[] {
  const known = new Map<string, number>();
  return texts.map((text) => {
    const key = withoutNumbers(text);
    const logit = known.get(key) ?? second.judge.strongest(form(text, [], [], second).passage.windows).logit;
    known.set(key, logit);
    return logit;
  });
}

export function tokenCount({ windows }: Passage): number {
  return windows.reduce((sum, tokens) => sum + tokens.length + MARKS, 0);
}

/**
 * Chooses what the second stage reads, most suspicious first. `unjudged` are the indexes of the suspicious sentences
 * that the page's bound on tokens leaves out.
 */
export function pickPassages(
  { sentences, logits }: Reading,
  second: SecondStage,
): { passages: Passage[]; unjudged: number[] } {
  const { floor, suspicious, usualPassages, neighbours, pageTokens } = second.calibration;
  const logitAt = (index: number): number => logits[index] as number;
  const textAt = (index: number): string => (sentences[index] as Sentence).text;
  const ranked = [...logits.keys()].filter((index) => logitAt(index) >= floor).sort((a, b) => logitAt(b) - logitAt(a));
  // A sentence leaves this set once a passage holds it.
  const waiting = new Set(ranked);
  const byContext = new Map<string, Formed>();
  let tokensLeft = pageTokens;

  for (const index of waiting) {
    const after = neighboursOf(sentences, index, 1, neighbours);
    const before = neighboursOf(sentences, index, -1, neighbours);
    const context = [textAt(index), after.map(textAt), before.map(textAt)] as const;
    const key = withoutNumbers(JSON.stringify(context));
    if (!byContext.has(key) && tokensLeft > 0 && (byContext.size < usualPassages || logitAt(index) >= suspicious)) {
      const formed = form(...context, second);
      tokensLeft -= tokenCount(formed.passage);
      if (tokensLeft >= 0) byContext.set(key, formed);
    }
    const formed = byContext.get(key);
    if (!formed) continue;
    const held = [index, ...after.slice(0, formed.after), ...before.slice(0, formed.before)];
    formed.passage.members.push(...held.filter((member) => waiting.delete(member)));
  }
  return {
    passages: Array.from(byContext.values(), ({ passage }) => passage),
    unjudged: [...waiting].filter((index) => logitAt(index) >= suspicious),
  };
}
