import { displaysOf } from '../display.ts';
import { type Element, type HtmlTree, isFolded, isText, type Node, textOf } from '../html-tree.ts';
import { namer, spokenText } from './names.ts';
import { closest, inputType, roleOf } from './roles.ts';

interface AriaNode {
  role: string;
  name: string;
  states: string[];
  /** Such as `/url`. */
  properties: [string, string][];
  children: (AriaNode | string)[];
}

const CHECKABLE = /^(checkbox|menuitemcheckbox|menuitemradio|option|radio|switch|treeitem)$/;
const EXPANDABLE = /^(button|checkbox|combobox|link|listbox|menuitem|row|tab|treeitem)$/;
const SELECTABLE = /^(columnheader|gridcell|option|row|rowheader|tab|treeitem)$/;
/** What YAML would misread if it stood bare. */
const NEEDS_QUOTES = /^[-&*\],?!>|@"'#%[\s]|\s$|[\p{Cc}{}`]|:(\s|$)|\s#|^(y|n|yes|no|true|false|on|off|null|~)$/iu;

const needsQuotes = (text: string): boolean => NEEDS_QUOTES.test(text) || !Number.isNaN(Number(text));
const yamlValue = (text: string): string => (needsQuotes(text) ? JSON.stringify(text) : text);

/** The options that a drop-down list shows because none of theirs is marked as selected. */
function defaultOptions({ elements }: HtmlTree): Set<Element> {
  const shown = new Map<Element | undefined, Element>();
  for (const option of elements.filter(({ name }) => name === 'option')) {
    const list = closest(option, ({ name }) => name === 'select');
    const isFirst = !shown.has(list) && list && roleOf(list) === 'combobox';
    if (isFirst || 'selected' in option.attributes) shown.set(list, option);
  }
  return new Set(shown.values());
}

function statesOf({ name, attributes }: Element, role: string, isDefault: boolean): string[] {
  const is = (state: string): boolean => attributes[`aria-${state}`] === 'true';
  const level = role === 'heading' && (/^h(\d)$/.exec(name)?.[1] ?? Number(attributes['aria-level']));
  return [
    CHECKABLE.test(role) && (name === 'input' ? 'checked' in attributes : is('checked')) && 'checked',
    ((/^(button|input|option|select|textarea)$/.test(name) && 'disabled' in attributes) || is('disabled')) &&
      'disabled',
    EXPANDABLE.test(role) && is('expanded') && 'expanded',
    level && `level=${level}`,
    role === 'button' && is('pressed') && 'pressed',
    ((/^(input|select|textarea)$/.test(name) && 'required' in attributes) || is('required')) && 'required',
    SELECTABLE.test(role) && (isDefault || 'selected' in attributes || is('selected')) && 'selected',
  ].filter((state) => typeof state === 'string');
}

/** Browsers put a `tbody` round the rows that have none. */
function childrenOf(element: Element): Node[] {
  const isRow = (node: Node): boolean => !isText(node) && node.name === 'tr';
  const first = element.name === 'table' ? element.children.findIndex(isRow) : -1;
  if (first < 0) return element.children;
  const body: Element = { name: 'tbody', attributes: {}, parent: element, children: element.children.filter(isRow) };
  return element.children.flatMap((child, index) => (index === first ? body : isRow(child) ? [] : child));
}

function joinText(children: AriaNode['children']): AriaNode['children'] {
  const joined: AriaNode['children'] = [];
  for (const child of children) {
    joined.push(typeof child === 'string' && typeof joined.at(-1) === 'string' ? `${joined.pop()}${child}` : child);
  }
  return joined.map((child) => (typeof child === 'string' ? spokenText(child) : child)).filter(Boolean);
}

function buildNodes(tree: HtmlTree): AriaNode['children'] {
  const displays = displaysOf(tree);
  const nameOf = namer(tree, displays);
  const defaults = defaultOptions(tree);

  function toNode(element: Element, role: string): AriaNode {
    const { href, placeholder, value = '' } = element.attributes;
    const name = nameOf(element, role);
    const inside: AriaNode['children'] = [];
    if (element.name === 'textarea') inside.push(textOf(element));
    else if (element.name === 'input')
      inside.push(/^(checkbox|file|radio)$/.test(inputType(element) ?? '') ? '' : value);
    else if (role !== 'iframe') visitChildren(element, inside);
    const children = joinText(inside);
    const properties: AriaNode['properties'] = [];
    if (role === 'link' && href !== undefined) properties.push(['/url', href]);
    if (role === 'textbox' && placeholder && placeholder !== name) properties.push(['/placeholder', placeholder]);
    const states = statesOf(element, role, defaults.has(element));
    return { role, name, states, properties, children: children.length === 1 && children[0] === name ? [] : children };
  }

  function visitChildren(element: Element, into: AriaNode['children']): void {
    for (const child of childrenOf(element)) {
      if (isText(child)) {
        if (!isFolded(element)) into.push(child.text);
      } else if (displays.get(child) !== 'none' && child.attributes['aria-hidden'] !== 'true') {
        const role = roleOf(child);
        const gap = displays.get(child) === 'block' ? ' ' : '';
        into.push(role ? toNode(child, role) : gap);
        if (!role) visitChildren(child, into);
        into.push(gap);
      }
    }
  }

  const nodes: AriaNode['children'] = [];
  visitChildren(tree.root, nodes);
  return joinText(nodes);
}

function render(node: AriaNode | string, indent: string, lines: string[]): void {
  if (typeof node === 'string') return void lines.push(`${indent}- text: ${yamlValue(node)}`);
  const { role, name, states, properties, children } = node;
  const key = [role, ...(name ? [JSON.stringify(name)] : []), ...states.map((state) => `[${state}]`)].join(' ');
  const line = `${indent}- ${needsQuotes(key) ? `'${key.replaceAll("'", "''")}'` : key}`;
  const [only] = children;
  if (properties.length === 0 && children.length <= 1 && typeof only !== 'object') {
    return void lines.push(only ? `${line}: ${yamlValue(only)}` : line);
  }
  lines.push(`${line}:`, ...properties.map(([property, value]) => `${indent}  - ${property}: ${yamlValue(value)}`));
  for (const child of children) render(child, `${indent}  `, lines);
}

/** The page's accessibility tree, in the form of Playwright's ARIA snapshot. */
export function accessibilityOf(tree: HtmlTree): string {
  const lines: string[] = [];
  for (const node of buildNodes(tree)) render(node, '', lines);
  return lines.join('\n');
}
