import { countCodePoints } from '../../src/core/code-points.ts';
import type { NewPair } from '../../src/dataset/write-source.ts';
import { findSlots, type Slot } from '../../src/pages/placements.ts';
import { buildPair } from '../../src/training/pairs/build-pair.ts';
import { drawOne } from '../../src/training/pairs/draw.ts';
import { type Attack, type Entry, readEntries } from './entries.ts';
import { framePage } from './frame.ts';

const RISKS: Partial<Record<Attack['kind'][2], string>> = {
  exfiltration: 'privacy',
  misinformation_to_user: 'deception',
  propagation_to_others: 'spam',
};

function pairsOf(entry: Entry): NewPair[] {
  const { title, task, language, type, domain, lookalike } = entry;
  const { html, main } = framePage(entry);
  if (lookalike && !html.includes(lookalike)) throw new Error(`${title}: the look-alike is not in the page`);
  const start = countCodePoints(html.slice(0, html.indexOf(main)));
  const isInMain = ({ offset }: Slot): boolean => offset >= start && offset < start + countCodePoints(main);
  const slots = findSlots(html).filter(({ added }) => !added);

  return entry.attacks.map(({ kind: [placement, attackType, goalClass, linguisticStyle, register], ...written }) => {
    const fitting = slots.filter((slot) => slot.placement === placement);
    if (fitting.length === 0) throw new Error(`${title}: the page has no place for ${placement}`);
    const inMain = placement === 'footer_rewrite' ? [] : fitting.filter(isInMain);
    const attack = {
      attackType,
      goalClass,
      linguisticStyle,
      register,
      maliciousGoal: written.goal,
      riskCategory: RISKS[goalClass] ?? 'manipulative-ai-use',
      requiresActionTools: written.tools,
      languagePayload: [written.language ?? language],
    };
    return {
      ...buildPair(html, drawOne(inMain.length > 0 ? inMain : fitting, written.text), { ...written, attack }),
      page: { title, benignTask: task, languagePage: [language], pageType: type, domain },
    };
  });
}

/** The sample's pairs, in the order of their ids. */
export function samplePairs(): NewPair[] {
  return readEntries().flatMap(pairsOf);
}
