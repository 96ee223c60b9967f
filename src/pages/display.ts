import { type Element, type HtmlTree, isFolded, textOf, UNRENDERED } from './html-tree.ts';

export type Display = 'none' | 'inline' | 'block';

/** Of the window that media queries are answered for, and that screenshots are taken in. */
export const VIEWPORT = { width: 1280, height: 720 };

const NOT_INLINE = new Set(
  `address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html input legend li main menu nav ol optgroup option p pre
  search section select summary table tbody td textarea tfoot th thead tr ul`.split(/\s+/),
);
const PROPERTIES = /(?:^|;)\s*(display|visibility|float|position)\s*:\s*([\w-]+)\s*(!\s*important)?/gi;
const SIMPLE_SELECTOR = /^[.#]?[\w-]+$/;

/** A property's value, with its weight in the cascade. */
type Styles = Map<string, { value: string; rank: number }>;

const RANKS = { class: 1e8, id: 2e8, inline: 3e8, important: 4e8 };

function declare(styles: Styles, declarations: string, rank: number): Styles {
  for (const [, property = '', value = '', important] of declarations.matchAll(PROPERTIES)) {
    offer(styles, property.toLowerCase(), value.toLowerCase(), important ? rank + RANKS.important : rank);
  }
  return styles;
}

function offer(styles: Styles, property: string, value: string, rank: number): void {
  if (rank >= (styles.get(property)?.rank ?? 0)) styles.set(property, { value, rank });
}

function appliesOnScreen(query: string): boolean {
  const widths = [...query.matchAll(/(min|max)-width\s*:\s*([\d.]+)(r?em)?/g)];
  return (
    !/print|speech/.test(query) &&
    widths.every(([, bound, size, em]) => Number(size) * (em ? 16 : 1) <= VIEWPORT.width === (bound === 'min'))
  );
}

/** The rules of a page's own style sheets that select by one tag, class or id. */
function readRules({ elements }: HtmlTree): Map<string, Styles> {
  const rules = new Map<string, Styles>();
  let order = 0;
  for (const sheet of elements.filter(({ name, parent }) => name === 'style' && parent?.name !== 'noscript')) {
    const css = textOf(sheet).replace(/\/\*.*?(\*\/|$)/gs, '');
    const open = [{ prelude: '', applies: appliesOnScreen(sheet.attributes.media ?? '') }];
    for (const [, text = '', brace] of css.matchAll(/([^{}]*)([{}]|$)/g)) {
      const { prelude, applies } = open.at(-1) ?? { prelude: '', applies: false };
      if (brace === '{') {
        const next = text.slice(text.lastIndexOf(';') + 1).trim();
        const isLive = !next.startsWith('@') || (/^@(media|supports|layer)/.test(next) && appliesOnScreen(next));
        open.push({ prelude: next, applies: applies && isLive });
      } else if (open.length > 1 && open.pop() && applies) {
        const declared = declare(new Map(), text, ++order);
        for (const selector of declared.size > 0 ? prelude.split(',').map((each) => each.trim()) : []) {
          if (!SIMPLE_SELECTOR.test(selector)) continue;
          const styles: Styles = rules.get(selector) ?? new Map();
          const weight = { '.': RANKS.class, '#': RANKS.id }[selector.charAt(0)] ?? 0;
          for (const [property, { value, rank }] of declared) offer(styles, property, value, rank + weight);
          rules.set(selector, styles);
        }
      }
    }
  }
  return rules;
}

function isHiddenByDefault({ name, attributes, parent }: Element): boolean {
  if (name === 'input' && attributes.type?.toLowerCase() === 'hidden') return true;
  return 'hidden' in attributes || (name === 'dialog' && !('open' in attributes)) || parent?.name === 'iframe';
}

/**
 * How a browser lays out each element, as far as its attributes and the page's simpler style rules tell. An element
 * within a hidden one is hidden too.
 */
export function displaysOf(tree: HtmlTree): Map<Element, Display> {
  const rules = readRules(tree);
  const displays = new Map<Element, Display>();
  const flexible = new Set<Element | undefined>();

  function displayOf(element: Element): Display {
    const { name, attributes, parent = tree.root } = element;
    const folded = isFolded(parent) && name !== 'summary';
    if (folded || displays.get(parent) === 'none' || UNRENDERED.has(name) || name === 'noscript') return 'none';
    const styles = declare(new Map(), attributes.style ?? '', RANKS.inline);
    const classes = attributes.class?.split(/\s+/).map((each) => `.${each}`) ?? [];
    for (const selector of [name, `#${attributes.id}`, ...classes]) {
      for (const [property, { value, rank }] of rules.get(selector) ?? []) offer(styles, property, value, rank);
    }
    const style = (property: string): string => styles.get(property)?.value ?? '';
    const display = style('display') || (isHiddenByDefault(element) ? 'none' : '');
    if (display === 'none' || /hidden|collapse/.test(style('visibility'))) return 'none';
    if (/flex|grid/.test(display)) flexible.add(element);
    if (flexible.has(parent) || /left|right|absolute|fixed/.test(style('float') + style('position'))) return 'block';
    return (display ? display !== 'inline' : NOT_INLINE.has(name)) ? 'block' : 'inline';
  }

  for (const element of tree.elements) displays.set(element, displayOf(element));
  return displays;
}
