import { formatCount, listOf, quote } from '../core/wording.ts';
import { Refusal } from './refusal.ts';

/** What a row says about itself. A text that was not given is empty. */
export interface Entry {
  modelName: string;
  organisation: string;
  link: string;
  description: string;
}

/** A form's text fields, by their names on the wire. */
export type Fields = Partial<Record<string, string>>;

/** In UTF-16 units, as a browser's `maxlength` counts. */
export const FIELD_LIMITS = { model_name: 80, organisation: 80, link: 300, description: 1000, note: 1000 };

export const ENTRY_FIELDS = ['model_name', 'organisation', 'link', 'description'];

/** Real forms have under ten parts, and each line of a description that starts with dashes looks like another. */
const PART_LIMIT = 500;
/** Each costs memory to turn into a line feed. A full submission saved on Windows has 36,700. */
const RETURN_LIMIT = 1_000_000;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

function badField(message: string, hint = 'Correct it and send it again; nothing was stored.'): Refusal {
  return new Refusal('bad_request', message, hint);
}

export interface Form {
  fields: Fields;
  files: Partial<Record<string, Buffer>>;
}

function occursOver(limit: number, mark: string, bytes: Buffer): boolean {
  let count = 0;
  for (let at = bytes.indexOf(mark); at >= 0 && count <= limit; at = bytes.indexOf(mark, at + 1)) count++;
  return count > limit;
}

/** A field that is not among `names` is refused, since an upload with a mistyped field would use up the quota. */
export async function parseForm(body: Uint8Array, type: string, names: readonly string[]): Promise<Form> {
  const hint = `Send multipart/form-data with the fields ${listOf(names)}.`;
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  if (occursOver(PART_LIMIT, /^multipart\//i.test(type) ? '\r\n--' : '&', bytes)) {
    throw badField(`The form is over the limit of ${PART_LIMIT} parts`, hint);
  }
  if (occursOver(RETURN_LIMIT, '\r', bytes)) {
    throw badField(
      `The form is over the limit of ${formatCount(RETURN_LIMIT)} carriage returns`,
      'Save it with LF line ends.',
    );
  }
  const data = await new Response(bytes, { headers: { 'content-type': type } }).formData().catch(() => {
    throw badField('The request is not a readable form', hint);
  });
  const form: Form = { fields: {}, files: {} };
  for (const [name, value] of data) {
    if (!names.includes(name)) throw badField(`The form has the unknown field ${quote(name.slice(0, 80))}`, hint);
    if (name in form.fields || name in form.files) throw badField(`The form has two fields named ${name}`, hint);
    if (typeof value === 'string') form.fields[name] = value;
    else form.files[name] = Buffer.from(await value.arrayBuffer());
  }
  return form;
}

/** The text fields that are whole in the first bytes of a form, to show again when it is refused. */
export async function typedFields(start: Uint8Array, type: string): Promise<Fields> {
  const boundary = /boundary="?([^";]+)/i.exec(type)?.[1];
  let bytes = Buffer.from(start);
  if (boundary) {
    const end = Math.max(0, bytes.lastIndexOf(`--${boundary}`));
    bytes = Buffer.concat([bytes.subarray(0, end), Buffer.from(`--${boundary}--\r\n`)]);
  }
  const data = await new Response(bytes, { headers: { 'content-type': type } }).formData().catch(() => []);
  return Object.fromEntries([...data].filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

/** Trimmed, and on one line unless it is prose. */
export function readText(fields: Fields, name: keyof typeof FIELD_LIMITS): string {
  const given = (fields[name] ?? '').replace(/\r\n?/g, '\n').trim();
  const label = name.replace('_', ' ');
  if (given.length > FIELD_LIMITS[name]) {
    throw badField(`The ${label} is over the limit of ${formatCount(FIELD_LIMITS[name])} characters`);
  }
  if (/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u.test(given)) throw badField(`The ${label} holds a control character`);
  return (name === 'description' || name === 'note' ? given : given.replace(/\s+/g, ' ')).toWellFormed();
}

export function readSwitch(fields: Fields, name: string): boolean {
  const given = fields[name]?.trim() ?? '';
  if (/^(true|on|yes|1)$/i.test(given)) return true;
  if (/^(false|off|no|0|)$/i.test(given)) return false;
  throw badField(`The field ${name} is neither true nor false`);
}

/** With no user name in it, which could make it look like another site's. */
export function isWebAddress(link: string): boolean {
  return /^https?:\/\/[^\s/\\@]+([/?#]\S*)?$/i.test(link) && URL.canParse(link);
}

/** Names that a reader could not tell apart share a key, and so a row. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').replace(UNSEEN, '').trim().toLowerCase();
}

export function readEntry(fields: Fields): Entry {
  const [modelName, link] = [readText(fields, 'model_name'), readText(fields, 'link')];
  if (!nameKey(modelName)) throw badField('The model name is missing');
  if (link && !isWebAddress(link))
    throw badField('The link is not a plain address that starts with https:// or http://');
  return {
    modelName,
    organisation: readText(fields, 'organisation'),
    link,
    description: readText(fields, 'description'),
  };
}
