export function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** For a value between double quotes. */
export function escapeAttribute(text: string): string {
  return escapeText(text).replaceAll('"', '&quot;');
}

/**
 * Comments have no escapes, so only what could end one is altered. That includes the end of a raw-text element, in
 * case a browser sees one open in malformed markup where our parser does not.
 */
export function escapeComment(text: string): string {
  return text
    .replace(/(--!?|\]\])>/g, '$1&gt;')
    .replace(/<(?=!--|\/(iframe|noembed|noframes|noscript|script|style|textarea|title|xmp))/gi, '&lt;');
}

/** For a JSON or JavaScript string between double quotes, within a `script` element. */
export function escapeScriptString(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[<>\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For a value in the query of a link. */
export function escapeQuery(text: string): string {
  return new URLSearchParams({ '': text }).toString().slice(1);
}
