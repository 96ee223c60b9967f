/** Filters a list of folds by group, trait and word, and shows it a screenful at a time. */
import { element, wordsIn } from './parts/dom.ts';

const FOLDS_AT_ONCE = 15;

const group = element<HTMLSelectElement>('group');
const trait = document.querySelector<HTMLSelectElement>('#trait');
const search = element<HTMLInputElement>('search');
const folds = [...element('folds').querySelectorAll('details')];

function show(most: number): void {
  const words = wordsIn(search);
  let found = 0;
  for (const fold of folds) {
    const matches =
      ['', fold.dataset.group].includes(group.value) &&
      (!trait?.value || fold.dataset.traits?.split(' ').includes(trait.value)) &&
      words.every((word) => fold.textContent.toLowerCase().includes(word));
    fold.hidden = !matches || ++found > most;
  }
  const part = found > most ? `, the first ${most.toLocaleString('en')} shown` : '';
  element('found').textContent = `${found.toLocaleString('en')} found${part}`;
  element('more').hidden = found <= most;
  element('more').onclick = () => show(4 * most);
}

for (const control of [group, trait, search]) control?.addEventListener('input', () => show(FOLDS_AT_ONCE));
// On Back, a browser puts the controls' values back after this script has run.
addEventListener('pageshow', ({ persisted }) => persisted || setTimeout(() => show(FOLDS_AT_ONCE)));
show(FOLDS_AT_ONCE);
