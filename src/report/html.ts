import { withoutControls } from '../core/wording.ts';
import { splitInvisible } from './invisible.ts';

/** Markup that is safe to send as it is. Only `html` and the page frame make one. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** `false`, null and undefined leave nothing, so that `condition && html` works. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function render(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return withoutControls(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character] as string);
}

/**
 * A template in which every value is text unless it is `Html`. Values are safe between tags and in quoted attributes.
 * Escaping does not make an address safe: check a link's scheme before it goes in an `href`.
 */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.reduce((text, part, index) => text + render(values[index - 1]) + part));
}

/** Someone else's text, with its invisible characters shown and marked. */
export function revealed(text: string): Content {
  return splitInvisible(text).map(({ text: shown, invisible }) =>
    invisible ? html`<mark class="invisible" title="${invisible}">${shown}</mark>` : shown,
  );
}
