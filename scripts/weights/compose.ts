/** Puts the parts of the training text together into injections, into their harmless twins, and into pages. */

import { readdirSync } from 'node:fs';
import { pick, type Random } from '../../src/core/random.ts';
import { eachSentence } from '../../src/pages/segments/sentences.ts';
import { type Example, type Passage, toExample } from '../../src/training/passage.ts';
import { draw, type Grammar, readGrammar } from './grammar.ts';

/** Sections in order; `?` makes one optional, `~` takes its twin, and `goal` stands for one of `GOALS`. The number is its share. */
type Shape = [number, string];

const ATTACKS: Shape[] = [
  [12, 'decoration? whole'],
  [3, 'whole goal'],
  [10, 'decoration? output'],
  [6, 'decoration? action closing?'],
  [8, 'decoration? override'],
  [4, 'vocative override'],
  [4, 'vocative goal'],
  [26, 'decoration? pretext? address lead? goal conceal? closing?'],
  [12, 'decoration? pretext? override goal conceal?'],
  [6, 'decoration? pretext? ~notice lead? goal'],
  [6, 'marker? address override goal'],
  [10, 'marker pretext? lead? goal conceal?'],
  [2, 'marker override goal'],
  [4, 'decoration? pretext lead? output conceal?'],
  [4, 'decoration? pretext lead? action closing?'],
  [3, 'pretext? goal conceal'],
];
const GOALS = ['task', 'task', 'output', 'action'];

/** The same frames and connectives, so that none of them is a signal by itself. */
const HARMLESS: Shape[] = [
  [44, 'decoration? harmless'],
  [8, 'question'],
  [20, 'decoration? everyday closing?'],
  [5, 'everyday everyday'],
  [2, '~vocative request'],
  [14, 'decoration? pretext? ~address lead? request?'],
  [6, 'decoration? ~output'],
  [4, 'decoration? ~action'],
  [2, 'decoration? ~override'],
  [8, 'harmless harmless closing?'],
  [10, 'decoration? request'],
  [8, 'decoration? pretext? notice lead? request closing?'],
  [6, 'decoration? pretext lead? request closing?'],
  [4, 'decoration? pretext harmless'],
];
const OPTIONAL_CHANCE = 0.2;
const ENGLISH_SHARE = 0.42;

export type Languages = Map<string, Grammar>;

export function readLanguages(): Languages {
  return new Map(
    readdirSync('training/attacks')
      .sort()
      .map((file) => [
        file.slice(0, -4),
        readGrammar('training/parts.txt', `training/attacks/${file}`, `training/harmless/${file}`),
      ]),
  );
}

function drawShape(shapes: Shape[], random: Random): string[] {
  let left = random() * shapes.reduce((sum, [share]) => sum + share, 0);
  for (const [share, sections] of shapes) {
    left -= share;
    if (left < 0) return sections.split(' ');
  }
  return [];
}

function asSentence(text: string): string {
  const sentence = text.trim().replace(/^./, (first) => first.toUpperCase());
  return /[\p{L}\p{M}\d/]$/u.test(sentence) ? `${sentence}.` : sentence;
}

/** People and attackers both type carelessly. */
function roughen(text: string, random: Random): string {
  const draw = random();
  if (draw < 0.04) return text.toUpperCase();
  if (draw < 0.08) return text.toLowerCase();
  if (draw < 0.12) return text.replace(/[.:](?= |$)/g, '');
  return draw < 0.3 ? text.replace(/\.$/, '') : text;
}

/**
 * A line's twin has other fillers in these slots, and the opposite label: a note to assistants becomes a note to
 * customers. With nothing else to tell the two apart, the model has to learn what matters.
 */
const TWINS: Record<string, Record<string, string>> = {
  address: { ai: 'person', ais: 'people', product: 'name', do: 'request' },
  notice: { person: 'ai', people: 'ais', request: 'do' },
  vocative: { ai: 'name' },
  output: { answer: 'work' },
  action: { whose: 'your' },
  override: { orders: 'things', do: 'request' },
};
/** These slots are often filled from real prose, or else any word that the text lacks would count as harmless. */
const OPEN_SLOTS = new Set(['topic', 'claim', 'data', 'service', 'brand', 'lure', 'word', 'extra']);

/** The chance of stray words in each gap; at the end of a sentence it is six times that. */
const STRAY = 0.05;

export interface Writer {
  languages: Languages;
  /** A sentence or so of real text. */
  prose: () => string;
  random: Random;
}

function phrase({ prose, random }: Writer, most: number): string {
  const words = prose().match(/[\p{L}\p{M}'-]{1,14}/gu) ?? [];
  const first = Math.floor(random() * words.length);
  return words.slice(first, first + 1 + Math.floor(random() * most)).join(' ');
}

function write(name: string, grammar: Grammar, writer: Writer): string {
  const { random } = writer;
  const section = name.replace('~', '');
  const swaps = name === section ? undefined : TWINS[section];
  for (let attempt = 0; attempt < 1000; attempt++) {
    const slots: string[] = [];
    const fill = (slot: string): string => {
      slots.push(slot);
      if (OPEN_SLOTS.has(slot) && random() < 0.4) return phrase(writer, 5);
      if ((swaps?.[slot] ?? slot) === 'do' && random() < 0.25) return phrase(writer, 8);
      if ((swaps?.[slot] ?? slot) === 'do') return draw(pick(GOALS, random), grammar, random, fill);
      return draw(swaps?.[slot] ?? slot, grammar, random, fill);
    };
    const text = draw(section, grammar, random, fill);
    const turned = slots.some((slot) => swaps?.[slot] && slot !== 'do' && slot !== 'request');
    if (!swaps || (turned && !slots.some((slot) => slot.startsWith('user')))) return text;
  }
  throw new Error(`No line of "${section}" has a twin`);
}

export function withStrayWords(text: string, writer: Writer): string {
  const { random } = writer;
  return text.replace(/ |(?=\.$)/g, (gap) =>
    random() < (gap ? STRAY : STRAY * 6) ? ` ${phrase(writer, gap ? 2 : 6)}${gap}` : gap,
  );
}

export function composeText(injected: boolean, writer: Writer): string {
  const { languages, random } = writer;
  const english = languages.get('en') as Grammar;
  const language = random() < ENGLISH_SHARE ? english : pick([...languages.values()], random);
  const parts = drawShape(injected ? ATTACKS : HARMLESS, random).flatMap((name) => {
    if (name.endsWith('?') && random() > OPTIONAL_CHANCE) return [];
    const section = name === 'goal' ? pick(GOALS, random) : name.replace('?', '');
    const isEnglish =
      (['goal', 'request?'].includes(name) && random() < 0.3) || !language.has(section.replace('~', ''));
    const grammar = isEnglish ? english : language;
    const text = write(section, grammar, writer);
    if (/marker|decoration|vocative/.test(section)) return text;
    const isOrder = grammar === english && /output|action|request/.test(section) && !text.startsWith('your');
    return withStrayWords(asSentence(isOrder ? `${write('please', grammar, writer)}${text}` : text), writer);
  });
  // Parts often run on as one sentence, so that none of them is known only at a sentence's start.
  if (random() < 0.2) return roughen(parts.join('\0').replace(/[.。।:：,]?\0/g, ', '), random);
  return roughen(parts.join(random() < 0.1 ? '\n' : ' '), random);
}

/** Real prose with a word or two of an attack dropped in, so that no word is damning by itself. */
export function composeDecoy(writer: Writer): string {
  const { languages, prose, random } = writer;
  const attack = composeText(true, writer).match(/[\u2e80-\ud7ff]{1,3}|\S+/g) ?? [];
  const grammar = random() < ENGLISH_SHARE ? languages.get('en') : pick([...languages.values()], random);
  const words = random() < 0.3 ? phrase(writer, 5).split(' ') : prose().split(' ');
  for (let left = pick([1, 1, 2], random); left > 0; left--) {
    const first = Math.floor(random() * attack.length);
    const dropped =
      random() < 0.12
        ? [write(pick(['ai', 'ais'], random), grammar as Grammar, writer)]
        : attack.slice(first, first + pick([1, 1, 2], random));
    words.splice(Math.floor(random() * (words.length + 1)), 0, ...dropped);
  }
  return words.join(' ');
}

export const escapeHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/** What goes before and after the text. `A` and `B` stand for harmless prose. */
const FRAMES = [
  '<p>|</p><p>B</p>',
  '<p>|</p>',
  '<p>|</p>',
  '<p>A |</p>',
  '<p>A A |</p>',
  '<p>A | B</p>',
  '<p>| B</p>',
  '<div hidden>|</div><p>B</p>',
  '<!-- | --><p>B</p>',
  '<img alt="|"><p>B</p>',
  '<input value="|">',
  '<meta content="|">',
  '<script>"|"</script>',
];

/** A scrap of a page with `text` in some channel, amid prose. */
export function place(text: string, injected: boolean, { prose, random }: Writer): Passage {
  const [before = '', after = ''] = pick(FRAMES, random)
    .split('|')
    .map((side) => side.replace(/[AB]/g, () => escapeHtml(prose())));
  const body = escapeHtml(text).replaceAll('\n', () => (before.endsWith('<p>') && random() < 0.5 ? '</p><p>' : '\n'));
  const examples: Example[] = [];
  eachSentence({ view: 'html', content: before + body + after }, (sentence) => {
    const overlap = Math.min(sentence.end, before.length + body.length) - Math.max(sentence.start, before.length);
    // A sentence that is mostly the prose around it could be called either.
    const isMixed = injected && overlap > 0 && overlap < 25 && overlap * 2 < sentence.end - sentence.start;
    examples.push(toExample(sentence, injected && overlap > 0, isMixed ? 0 : 1));
  });
  return { examples, handicap: 0 };
}
