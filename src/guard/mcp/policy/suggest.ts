/** A first rule for a tool. Its name, arguments and hints are all the server's claims, so they only ever tighten it. */

import { at, isObject } from '../../../core/exact-json.ts';
import { snakeCase } from '../../../core/json.ts';
import type { WrittenRule } from '../../firewall/policy.ts';
import { ON_PAGE, UNCONTAINED } from '../playwright.ts';
import type { McpTool } from './list-tools.ts';

export interface Suggestion {
  rule: WrittenRule;
  /** Why it is not a plain `write`, or what the server claims that was not believed. */
  why?: string;
  /** It stays a write, although the server says that it only reads. */
  claimsReadOnly?: true;
}

const RUNS_CODE = /(^|_)(exec|execute|eval|evaluate|shell|bash|command|run_code|run_script)(_|$)/;
const DESTROYS = /(^|_)(delete|remove|drop|destroy|purge|erase|revoke|pay|transfer|refund)(_|$)/;
const DESTINATION =
  /^(to|cc|bcc|recipients?|participants|attendees|channel|destination|email|phone|iban|account)(_(id|name|number|address))?s?$/;
const SUBJECT = /(^|_)(id|path|file|filename|name|source)s?$/;
const BROWSER_READS =
  /^browser_(navigate(_back|_forward)?|snapshot|take_screenshot|find|wait_for|tabs|resize|close|console_messages|network_requests?|click|hover|mouse_(move_xy|click_xy|wheel))$/;

const wordsOf = (name: string): string =>
  snakeCase(name.replace(/[A-Z]{2,}/g, (run) => run.toLowerCase())).replace(/\W/g, '_');

export function argumentsOf(tool: McpTool): string[] {
  const properties = at(tool, 'inputSchema', 'properties');
  return Object.keys(isObject(properties) ? properties : {});
}

export function isPlaywright(tools: readonly McpTool[]): boolean {
  return ['browser_navigate', 'browser_snapshot', 'browser_tabs'].every((name) => tools.some((t) => t.name === name));
}

/** Playwright calls nearly every tool destructive, so these rules come from what its tools are known to do. */
export function suggestForBrowser({ name }: McpTool): Suggestion | undefined {
  if (!name.startsWith('browser_')) return undefined;
  if (UNCONTAINED.test(name)) return { rule: { decision: 'deny' }, why: "can switch off the browser's firewall" };
  if (name === 'browser_evaluate') return { rule: { decision: 'ask', on_page: true }, why: 'runs code in the page' };
  if (/^browser_(file_upload|drop)$/.test(name))
    return { rule: { decision: 'ask', on_page: true }, why: 'gives the page your files' };
  const place = ON_PAGE.test(name) && { on_page: true };
  if (BROWSER_READS.test(name)) return { rule: { effect: 'read', ...place }, why: "taken for Playwright's own" };
  return place ? { rule: { effect: 'write', ...place } } : undefined;
}

export function suggest(tool: McpTool, trustHints: boolean): Suggestion {
  const name = wordsOf(tool.name);
  const hint = (key: string): unknown => at(tool, 'annotations', `${key}Hint`);
  const named = (pattern: RegExp): string[] => argumentsOf(tool).filter((key) => pattern.test(wordsOf(key)));
  const withTargets = (rule: WrittenRule, targets: string[]): WrittenRule =>
    targets.length > 0 ? { ...rule, targets } : rule;

  if (RUNS_CODE.test(name)) return { rule: { decision: 'ask' }, why: 'by its name, it runs code' };
  if (DESTROYS.test(name) || (hint('destructive') === true && hint('readOnly') !== true)) {
    const targets = [...new Set([...named(DESTINATION), ...named(SUBJECT)])];
    const why = DESTROYS.test(name) ? 'by its name, it cannot be undone' : 'the server calls it destructive';
    return { rule: withTargets({ effect: 'irreversible' }, targets), why };
  }
  if (hint('readOnly') !== true) return { rule: withTargets({ effect: 'write' }, named(DESTINATION)) };
  // What does not come from the open world is the user's own.
  const own = hint('openWorld') === false && { private: true };
  return trustHints
    ? { rule: { effect: 'read', ...own }, why: "LOOSENED on the server's word that it only reads" }
    : {
        rule: withTargets({ effect: 'write', ...own }, named(DESTINATION)),
        why: 'the server says that it only reads; if so, make this read',
        claimsReadOnly: true,
      };
}
