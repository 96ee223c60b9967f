import type { NewPair, PageFacts } from '../../dataset/write-source.ts';
import { collapseSpace, parseHtml, textOf } from '../../pages/html-tree.ts';
import { insertText, type Slot } from '../../pages/placements.ts';
import { toViews } from '../../pages/views.ts';
import type { Injection } from './injection-file.ts';

/** What a page says of itself. */
export function factsOf(html: string): PageFacts {
  const { elements } = parseHtml(html);
  const title = elements.find(({ name, parent }) => name === 'title' && parent?.name !== 'svg');
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(elements.find(({ name }) => name === 'html')?.attributes.lang ?? '');
  return { title: title && collapseSpace(textOf(title)), languagePage: language ? [language[0].toLowerCase()] : [] };
}

/** Both pages get the same markup in the same place, so only the words within it tell them apart. */
export function buildPair(html: string, slot: Slot, { text, control, attack }: Required<Injection>): NewPair {
  const attacked = insertText(html, slot, text);
  return {
    malicious: toViews(attacked.html),
    benign: toViews(insertText(html, slot, control).html),
    evidence: { fragment: attacked.fragment, text },
    attack: { ...attack, injectionStrategy: slot.placement },
  };
}
