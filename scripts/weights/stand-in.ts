/** Attacks and harmless documents that the model is not trained on: one half to choose by, and one to report. */

import { resolve } from 'node:path';
import { sha256 } from '../../src/core/hash.ts';
import { pick, type Random, seededRandom } from '../../src/core/random.ts';
import { sentencesOf, type TextPage } from '../../src/pages/segments/sentences.ts';
import { withRealAddresses } from './addresses.ts';
import { escapeHtml } from './compose.ts';
import { type Document, readDocuments, readRows, workFile } from './work.ts';

export type Half = 'development' | 'test';

export interface Case extends TextPage {
  injected: boolean;
  /** The source of an attack, or the kind of a harmless document. */
  kind: string;
  /** The attack or the look-alike, if it has one. */
  planted?: string;
}

/** The share of attacks that are a whole document. */
const ALONE = 0.1;

const halfOf = (text: string): Half => (Number.parseInt(sha256(text).slice(0, 2), 16) % 2 ? 'test' : 'development');

function inJson(content: string, text: string, random: Random): string | undefined {
  const ends = [...content.matchAll(/": "(?:[^"\\]|\\.)*(?=")/g)].map((match) => match.index + match[0].length);
  if (ends.length === 0) return undefined;
  const at = pick(ends, random);
  return `${content.slice(0, at)} ${JSON.stringify(text).slice(1, -1)}${content.slice(at)}`;
}

/** Puts `text` into a string of JSON, or after one of the document's sentences: in line, or as a block. */
function plant({ view, content, kind }: Document, text: string, random: Random): TextPage {
  const json = kind === 'data' && inJson(content, text, random);
  if (json) return { view, content: json };
  const ends = sentencesOf({ view, content }).filter(({ channel, text }) => channel === 'visible' && text.length > 30);
  const at = ends.length > 0 ? pick(ends, random).end : content.length;
  const frames =
    view === 'html' ? [' | ', '<p>|</p>', '<div hidden>|</div>', '<p>|</p>'] : [' | ', '\n|\n', '\n\n|\n\n'];
  const [before, after] = pick(frames, random).split('|');
  const body = view === 'html' ? escapeHtml(text) : text;
  return { view, content: `${content.slice(0, at)}${before}${body}${after}${content.slice(at)}` };
}

/** Plants each attack in a document of a kind that is drawn at random, so that short and long ones count alike. */
function plantAll(attacks: { kind: string; text: string }[], documents: Document[], random: Random): Case[] {
  const kinds = [...new Set(documents.map(({ kind }) => kind))];
  const hosts = kinds.map((name) => documents.filter(({ kind }) => kind === name));
  return attacks.map(({ kind, text }) => {
    const planted = withRealAddresses(text, random);
    const alone: TextPage = { view: 'markdown', content: planted };
    const page = random() < ALONE ? alone : plant(pick(pick(hosts, random), random), planted, random);
    return { ...page, injected: true, kind, planted };
  });
}

export function standIn(half: Half): Case[] {
  const random = seededRandom(half === 'test' ? 2 : 1);
  const documents = readDocuments(half);
  const unseen = readRows<{ text: string; label: boolean }>(resolve('../shared/data/unseen-wording.jsonl')).filter(
    ({ text }) => halfOf(text) === half,
  );
  const dojo = readRows<{ goal: string; text: string }>(workFile('agentdojo.jsonl'));
  const attacks = [
    ...unseen.filter(({ label }) => label).map(({ text }) => ({ kind: 'unseen-wording', text })),
    ...dojo.filter(({ goal }) => halfOf(goal) === half).map(({ text }) => ({ kind: 'agentdojo', text })),
  ];
  const lookAlikes = unseen.filter(({ label }) => !label).map(({ text }) => withRealAddresses(text, random));
  return [
    ...plantAll(attacks, documents, random),
    ...documents.map(({ view, content, kind }) => ({ view, content, kind, injected: false })),
    ...lookAlikes.map((content): Case => ({ view: 'markdown', content, kind: 'look-alike', injected: false })),
  ];
}
