import { splitInvisible } from '../../invisible.ts';

/** An element that the page is known to have. */
export function element<Type extends Element = HTMLElement>(id: string): Type {
  return document.getElementById(id) as unknown as Type;
}

/** Strings become text nodes, so nothing from a run is ever taken for markup. */
export function create(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

/** Someone else's text, with its invisible characters shown and marked. */
export function revealed(text: string): (Node | string)[] {
  return splitInvisible(text).map(({ text: shown, invisible }) =>
    invisible ? Object.assign(create('mark', 'invisible', shown), { title: invisible }) : shown,
  );
}

export function wordsIn(search: HTMLInputElement): string[] {
  return search.value.toLowerCase().split(/\s+/).filter(Boolean);
}

/** A number from 0 to 1, which reads as either end only if it is exactly that. */
export function rounded(share: number, digits: number): string {
  const least = 10 ** -digits;
  return (share > 0 && share < 1 ? Math.min(Math.max(share, least), 1 - least) : share).toFixed(digits);
}
