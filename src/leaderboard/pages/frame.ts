import { readFileSync } from 'node:fs';
import { packagePath } from '../../core/locations.ts';
import { formatCount } from '../../core/wording.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { renderPage } from '../../report/page.ts';
import { type Entry, type Fields, isWebAddress } from '../entry.ts';
import type { Refusal } from '../refusal.ts';
import { PAGE_SIZE } from '../rules.ts';
import type { Site } from '../site.ts';
import type { Account } from '../store/accounts.ts';
import type { Paged } from '../store/submissions.ts';

/** Whom a page is for, and what was just refused them. */
export interface Viewer {
  site: Site;
  account?: Account;
  refusal?: Refusal;
  /** What the refused form held. */
  typed?: Fields;
}

export const BOARD_LABELS = {
  average: 'Text average',
  html: 'HTML',
  markdown: 'Markdown',
  accessibility: 'Accessibility',
  screenshot: 'Screenshot',
  adaptive: 'Adaptive',
};

const STYLE = readFileSync(packagePath('assets/leaderboard/leaderboard.css'), 'utf8');

export function frame({ account, refusal }: Viewer, heading: string, subject: Content, body: Content): string {
  const links = [
    { href: '/', label: 'Boards' },
    { href: '/submit', label: 'Submit' },
    ...(account?.maintainer ? [{ href: '/review', label: 'Review' }] : []),
    account ? { href: '/submissions', label: 'My submissions' } : { href: '/sign-in', label: 'Sign in' },
  ];
  return renderPage({
    kind: 'Leaderboard',
    heading,
    subject,
    links,
    body: [refusal && alert(refusal), body],
    style: STYLE,
  });
}

export function card(title: Content, intro: Content, body: Content): Html {
  return html`<section class="card"><h2>${title}</h2><p class="intro">${intro}</p>${body}</section>\n`;
}

function alert({ code, message, hint }: Refusal): Html {
  const signIn = code === 'not_signed_in' && html` <a href="/sign-in" target="_blank">Sign in on a new tab</a>`;
  return html`<div class="warnings" role="alert"><h2>${message}.</h2><p>${hint}${signIn}</p></div>`;
}

/** Says how things stand after a change. A page that has one ignores clicks for a moment: see the style sheet. */
export function notice(title: Content, body: Content): Html {
  return html`<section class="card" role="status"><h2>${title}</h2>${body}</section>\n`;
}

export function prose(text: string | undefined): Content {
  return text && html`<blockquote>${text}</blockquote>`;
}

export function refusalPage(viewer: Viewer): string {
  const { refusal, typed } = viewer;
  const note = typed?.note && card('Your note', 'It was not saved.', prose(typed.note));
  return frame(viewer, refusal?.status === 404 ? 'Not found' : 'That did not work', '', note);
}

/** The scheme is checked here as well as on upload, since a database can be edited. */
export function outsideLink(link: string, label: Content): Content {
  return isWebAddress(link) && html`<a href="${link}" rel="nofollow ugc noreferrer">${label}</a>`;
}

/** A row's first cell: its name, over who it is from. */
export function nameCell({ organisation, link }: Entry, name: Content, more: Content[]): Html {
  const parts = [organisation, ...more, outsideLink(link, isWebAddress(link) && new URL(link).hostname)].filter(
    Boolean,
  );
  return html`<div><b>${name}</b><small class="over">${parts.map((part, index) => [index > 0 && ' · ', html`<bdi>${part}</bdi>`])}</small></div>`;
}

/** `address` ends where the page's parameter can follow. */
export function pager({ page, total }: Paged<unknown>, address: string): Content {
  const last = Math.ceil(total / PAGE_SIZE);
  if (last <= 1 && page === 1) return false;
  return html`<p class="pager">
${page > 1 && html`<a href="${address}page=${Math.max(1, Math.min(page - 1, last))}" rel="prev">Previous</a>`}
<span>Page ${formatCount(page)} of ${formatCount(last)}</span>
${page < last && html`<a href="${address}page=${page + 1}" rel="next">Next</a>`}</p>`;
}
