import { type Element, isText } from '../html-tree.ts';

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const ARIA_ROLES = words(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure
  form generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu
  menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar
  radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong
  subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid
  treeitem`);

/** `tag:role`, or one word where the two are alike. */
const TAG_ROLES = new Map(
  [
    ...words(`article aside:complementary blockquote button caption code dd:definition del:deletion details:group
    dfn:term dialog dt:term em:emphasis fieldset:group figure h1:heading h2:heading h3:heading h4:heading h5:heading
    h6:heading hr:separator iframe ins:insertion li:listitem main mark math menu:list meter nav:navigation ol:list
    optgroup:group option output:status p:paragraph progress:progressbar search strong sub:subscript sup:superscript
    svg:img table tbody:rowgroup td:cell textarea:textbox tfoot:rowgroup thead:rowgroup time tr:row ul:list`),
  ].map((entry) => [entry.split(':')[0], entry.split(':').at(-1)]),
);

const INPUT_ROLES = new Map([
  ...['button', 'file', 'image', 'reset', 'submit'].map((type) => [type, 'button'] as const),
  ['checkbox', 'checkbox'],
  ['radio', 'radio'],
  ['number', 'spinbutton'],
  ['range', 'slider'],
  ['search', 'searchbox'],
]);

const SECTIONS = words('article aside main nav section complementary navigation region');
const PARTS_OF_A_WHOLE = words('li tbody td tfoot th thead tr');

export const NAMED_BY_CONTENT = words(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`);

export const NEVER_NAMED = words(`caption code definition deletion emphasis generic insertion mark paragraph strong
  subscript superscript term time`);

export function inputType({ name, attributes }: Element): string | undefined {
  return name === 'input' ? (attributes.type?.toLowerCase() ?? 'text') : undefined;
}

export function closest(element: Element, matches: (ancestor: Element) => boolean): Element | undefined {
  let ancestor = element.parent;
  while (ancestor && !matches(ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

function statedRole({ attributes }: Element): string | undefined {
  return attributes.role?.split(' ').find((role) => ARIA_ROLES.has(role));
}

function isPresentational(element: Element | undefined): boolean {
  if (!element) return false;
  const role = statedRole(element);
  if (role) return role === 'none' || role === 'presentation';
  return PARTS_OF_A_WHOLE.has(element.name) && isPresentational(element.parent);
}

function headerRole({ attributes: { scope }, parent }: Element): string {
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  // The first few cells tell, and a row may have thousands.
  const besideData = parent?.children.slice(0, 8).some((cell) => !isText(cell) && cell.name === 'td');
  return besideData ? 'rowheader' : 'columnheader';
}

function nativeRole(element: Element): string | undefined {
  const { name, attributes } = element;
  const isLabelled = 'aria-label' in attributes || 'aria-labelledby' in attributes;
  switch (name) {
    case 'a':
      return 'href' in attributes ? 'link' : undefined;
    case 'img':
      return attributes.alt === '' && !attributes.title && !isLabelled ? undefined : 'img';
    case 'input':
      return 'list' in attributes ? 'combobox' : (INPUT_ROLES.get(inputType(element) ?? '') ?? 'textbox');
    case 'select':
      return 'multiple' in attributes || Number(attributes.size) > 1 ? 'listbox' : 'combobox';
    case 'form':
      return isLabelled ? 'form' : undefined;
    case 'section':
      return isLabelled ? 'region' : undefined;
    case 'th':
      return headerRole(element);
    case 'header':
    case 'footer':
      if (closest(element, (ancestor) => SECTIONS.has(ancestor.attributes.role ?? ancestor.name))) return undefined;
      return name === 'header' ? 'banner' : 'contentinfo';
    default:
      return TAG_ROLES.get(name);
  }
}

/** By the W3C's mappings of HTML to ARIA. Undefined for an element that only holds others. */
export function roleOf(element: Element): string | undefined {
  if (element.name === 'iframe') return 'iframe';
  if (!isPresentational(element)) return statedRole(element) ?? nativeRole(element);
  // What takes the focus cannot give up its role.
  return /^(a|button|input|select|textarea)$/.test(element.name) ? nativeRole(element) : undefined;
}
