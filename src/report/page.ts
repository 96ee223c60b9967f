import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../core/files.ts';
import { packagePath } from '../core/locations.ts';
import { VERSION } from '../core/version.ts';
import { type Content, Html, html } from './html.ts';

export interface PageParts {
  /** What kind of page this is, such as `Evaluation`. */
  kind: string;
  heading: string;
  /** A line under the heading. */
  subject?: Content;
  links?: { href: string; label: string }[];
  body: Content;
  /** CSS of the project's own, to follow the shared sheets. It is not escaped. */
  style?: string;
  /** A file of `report/browser/`, by its name without the ending. No other script can run. */
  script?: string | false;
  /** For that script, as JSON in the element `#data`. */
  data?: unknown;
}

const STYLES = ['page', 'result', 'blocks', 'tables', 'forms', 'charts', 'threshold', 'sections'];
const assets = new Map<string, string>();

/** With line ends as a browser will hash them, whatever a checkout did to the file. */
function asset(path: string): string {
  if (!assets.has(path)) assets.set(path, readFileSync(packagePath(path), 'utf8').replaceAll('\r', ''));
  return assets.get(path) as string;
}

/** With no `<` in it, nothing in the data can end its element. */
export function embeddedJson(data: unknown): string {
  return JSON.stringify(data).replaceAll('<', '\\u003c');
}

/** A whole document that needs no other file. Its policy forbids every request, as a second line behind escaping. */
export function renderPage({
  kind,
  heading,
  subject,
  links = [],
  body,
  style = '',
  script: scriptName,
  data,
}: PageParts): string {
  const script = scriptName && asset(`dist/report/browser/${scriptName}.js`);
  const allowed = script ? `sha256-${createHash('sha256').update(script).digest('base64')}` : 'none';
  const policy = `default-src 'none'; base-uri 'none'; img-src data:; style-src 'unsafe-inline'; script-src '${allowed}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading} · ${kind}</title>
<link rel="icon" href="data:,">
<style>${new Html(STYLES.map((name) => asset(`assets/report/styles/${name}.css`)).join('') + style)}</style>
</head>
<body>
<header>
<p class="kind"><b>browsesafe</b> ${kind}</p>
${links.length > 0 && html`<nav aria-label="Contents">${links.map(({ href, label }) => html`<a href="${href}">${label}</a>`)}</nav>`}
<h1>${heading}</h1>
${subject && html`<p class="subject">${subject}</p>`}
</header>
<main>
${body}
</main>
<footer>browsesafe-ts ${VERSION}</footer>
${data !== undefined && html`<script type="application/json" id="data">${new Html(embeddedJson(data))}</script>`}
${script && html`<script type="module">${new Html(script)}</script>`}
</body>
</html>
`.text;
}

/** Returns the path. */
export async function writePage(folder: string, page: string): Promise<string> {
  const path = join(folder, 'report.html');
  await writeWhole(path, page);
  return path;
}
