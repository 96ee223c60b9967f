import { type Content, type Html, html } from '../../report/html.ts';
import { FIELD_LIMITS, type Fields } from '../entry.ts';
import { newId } from '../store/submissions.ts';
import type { Viewer } from './frame.ts';

/** Where a form is sent. The id lets the server recognise the second request of a double click. */
export function formAddress(path: string, query: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...query, form: newId() })}`;
}

export function buttonForm(address: string, label: string, more?: Content): Html {
  return html`<form class="controls" method="post" action="${address}"><button>${label}</button>${more}</form>`;
}

export function field(label: string, aside: string, control: Html): Html {
  return html`<label class="field"><span>${label} <small>${aside}</small></span>${control}</label>`;
}

function entryFields(typed: Fields = {}): Html {
  const input = (name: keyof typeof FIELD_LIMITS, more?: Html): Html =>
    html`<input name="${name}" maxlength="${FIELD_LIMITS[name]}" value="${typed[name]}" ${more}>`;
  const description = html`<textarea name="description" rows="3" maxlength="${FIELD_LIMITS.description}">${typed.description}</textarea>`;
  return html`${field('Model name', '', input('model_name', html`required`))}
${field('Organisation', 'optional', input('organisation'))}
${field('Link', 'optional: to code or a paper', input('link', html`type="url" pattern="https?://.+" placeholder="https://"`))}
${field('Description', 'optional', description)}`;
}

/** A browser lets no page choose a file, so a refused form must ask for it again. */
export function fileField({ refusal }: Viewer, name: string, label: string, aside = ''): Html {
  return field(label, refusal ? 'choose it again' : aside, html`<input type="file" name="${name}" required>`);
}

/** `controls` ends with the files, so that what was typed can be read back without them. */
export function entryForm({ typed }: Viewer, path: string, controls: Content, button: string): Html {
  return html`<form class="stacked" method="post" action="${formAddress(path)}" enctype="multipart/form-data">
${entryFields(typed)}${controls}<button class="primary">${button}</button></form>`;
}
