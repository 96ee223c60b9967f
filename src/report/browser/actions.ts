/** The list of samples, with links that narrow it to one rule or domain. */
import './fold-list.ts';
import { element } from './parts/dom.ts';

const search = element<HTMLInputElement>('search');

for (const link of document.querySelectorAll<HTMLElement>('[data-find]')) {
  link.addEventListener('click', () => {
    element<HTMLSelectElement>('group').value = '';
    search.value = link.dataset.find ?? '';
    search.dispatchEvent(new Event('input'));
  });
}
