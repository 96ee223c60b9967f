/** Reads the training text. training/README.md gives its syntax. */

import { readFileSync } from 'node:fs';
import { pick, type Random } from '../../src/core/random.ts';

/** Lines by section. */
export type Grammar = Map<string, string[]>;

export function readGrammar(...files: string[]): Grammar {
  const grammar: Grammar = new Map();
  for (const file of files) {
    for (const section of readFileSync(file, 'utf8').split(/^## /m).slice(1)) {
      const [name = '', ...lines] = section.split('\n').filter(Boolean);
      grammar.set(name, lines);
    }
  }
  return grammar;
}

/** Earlier options are likelier, as common words are. */
function choose(options: string, random: Random): string {
  return pick(options.split(/(?<!\\)\|/), () => random() ** 1.5);
}

const INNERMOST_CHOICE = /\{([^{}]*)\}/g;

/** Draws a line of a section and makes its choices. `fill` gives the text for each `%slot` that is left. */
export function draw(section: string, grammar: Grammar, random: Random, fill: (slot: string) => string): string {
  const lines = grammar.get(section);
  if (!lines) throw new Error(`The training text has no section "${section}"`);
  let text = pick(lines, random);
  while (text.includes('{')) {
    // The mark keeps a slot's name apart from the letters after it.
    const chosen = text.replace(INNERMOST_CHOICE, (_, options) => `\0${choose(options, random)}\0`);
    if (chosen === text) throw new Error(`A brace is never closed in: ${text}`);
    text = chosen;
  }
  return text
    .replace(/%([a-z]+)/g, (_, slot: string) => fill(slot))
    .replaceAll('\0', '')
    .replaceAll('\\|', '|')
    .replace(/ {2,}/g, ' ');
}
