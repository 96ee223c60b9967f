import type { Display } from '../display.ts';
import { collapseSpace, type Element, type HtmlTree, isText, type Node, textOf, UNRENDERED } from '../html-tree.ts';
import { closest, inputType, NAMED_BY_CONTENT, NEVER_NAMED } from './roles.ts';

/** Playwright leaves out a longer name. Reading no further also keeps nested tables linear. */
const LONGEST_NAME = 900;
const CAPTIONS = new Map([
  ['fieldset', 'legend'],
  ['figure', 'figcaption'],
  ['svg', 'title'],
  ['table', 'caption'],
]);
const BUTTON_LABELS = new Map([
  ['button', ''],
  ['file', 'Choose File'],
  ['reset', 'Reset'],
  ['submit', 'Submit'],
]);
const FIELDS = new Set(['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea']);

/** Without soft hyphens and zero-width spaces, as in Playwright's snapshots. */
export function spokenText(text: string): string {
  return collapseSpace(text.replace(/[\u200b\u00ad]/g, ''));
}

function clip(text: string): string {
  return text.replace(/\s+/g, ' ').slice(0, LONGEST_NAME + 3);
}

/** Gives the accessible name of an element of this tree, by the W3C's order of sources. */
export function namer(
  { elements }: HtmlTree,
  displays: Map<Element, Display>,
): (element: Element, role: string) => string {
  const byId = new Map(elements.toReversed().map((element) => [element.attributes.id, element]));
  const labels = new Map(
    elements.flatMap((label) =>
      label.name === 'label' && label.attributes.for ? [[label.attributes.for, label]] : [],
    ),
  );
  const contents = new Map<Element, string>();

  function contentOf(element: Element): string {
    // A label that is itself hidden still names what refers to it.
    const isRead = (child: Element): boolean =>
      displays.get(element) === 'none'
        ? !UNRENDERED.has(child.name)
        : displays.get(child) !== 'none' && child.attributes['aria-hidden'] !== 'true';
    const read = (child: Node): string => {
      if (isText(child)) return child.text;
      if (!isRead(child)) return '';
      const isField = element.name === 'label' && FIELDS.has(child.name);
      const text = isField ? '' : ownName(child) || contentOf(child) || (child.attributes.title ?? '');
      return displays.get(child) === 'block' ? ` ${text} ` : text;
    };
    if (!contents.has(element)) contents.set(element, clip(element.children.map(read).join('')));
    return contents.get(element) as string;
  }

  function ownName(element: Element): string {
    const { name, attributes, children } = element;
    if (attributes['aria-label']?.trim()) return clip(attributes['aria-label']);
    const type = inputType(element) ?? '';
    if (BUTTON_LABELS.has(type)) return attributes.value || (BUTTON_LABELS.get(type) as string);
    if (name === 'img' || type === 'image') return attributes.alt ?? '';
    if (name === 'optgroup') return attributes.label ?? '';
    const caption = CAPTIONS.has(name) && children.find((child) => !isText(child) && child.name === CAPTIONS.get(name));
    if (!caption) return '';
    return name === 'svg' ? textOf(caption) : contentOf(caption as Element);
  }

  function labelOf(element: Element): string {
    if (!FIELDS.has(element.name)) return '';
    const label = labels.get(element.attributes.id ?? '') ?? closest(element, ({ name }) => name === 'label');
    return label ? contentOf(label) : '';
  }

  return (element, role) => {
    if (NEVER_NAMED.has(role) || role === 'iframe') return '';
    const { title, placeholder, 'aria-labelledby': ids } = element.attributes;
    const referred = ids?.split(/\s+/, 20).flatMap((id) => byId.get(id) ?? []) ?? [];
    const sources = [
      () =>
        referred.map((each) => each.attributes['aria-label']?.slice(0, LONGEST_NAME + 1) || contentOf(each)).join(' '),
      () => ownName(element),
      () => labelOf(element),
      () => (NAMED_BY_CONTENT.has(role) ? contentOf(element) : ''),
      () => title || placeholder || '',
    ];
    for (const source of sources) {
      const name = spokenText(source());
      if (name) return name.length > LONGEST_NAME ? '' : name;
    }
    return '';
  };
}
