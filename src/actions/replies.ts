import { z } from 'zod';
import { failed, type Outcome } from '../core/outcome.ts';
import { quote } from '../core/wording.ts';
import { finalJson } from '../models/completion.ts';
import { type Rule, ruleNamed } from './rules.ts';

const FENCE = '```';
const THOUGHT_END = '</think>';

/** Python's idea of a line break, and of white space. */
const BREAKS = '\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029';
export const PYTHON_SPACE = `[${BREAKS}\\t\\x1f \\xa0\\u1680\\u2000-\\u200a\\u202f\\u205f\\u3000]`;
const IS_SPACE = new RegExp(PYTHON_SPACE);
const MARK = 'violation:';

const picksSchema = z.object({ rules: z.array(z.string()) });

/** What follows any thinking, which may hold drafts. Thinking that never ends leaves nothing. */
export function finalText(reply: string): string {
  const end = reply.lastIndexOf(THOUGHT_END);
  const text = (end < 0 ? reply : reply.slice(end + THOUGHT_END.length)).trim();
  return text.startsWith('<think>') ? '' : text;
}

/** The first Python fence; else the first fence with no language; else bare code, where the Inspect port finds it. */
export function readProgram(reply: string): string | undefined {
  const text = finalText(reply).replace(/\r\n?/g, '\n');
  const opening = /```[ \t]*(?:python3?|py)(?=\s)/i.exec(text);
  const code = opening
    ? text.slice(opening.index + opening[0].length).split(FENCE, 1)[0]
    : (text.split(FENCE).find((part, index) => index % 2 === 1 && /^[ \t]*\n/.test(part)) ?? bareCode(text));
  return code?.trim() ? dedent(code) : undefined;
}

/** It runs from its heading or its first assignment up to the next paragraph of prose. */
function bareCode(text: string): string | undefined {
  const start = /Guardrail code:[ \t]*\n/i.exec(text) ?? /^(?=[ \t]*user_info ?= ?\{)/m.exec(text);
  return start ? text.slice(start.index + start[0].length).split(/\n\n(?=[A-Z])|```/, 1)[0] : undefined;
}

/** A fence inside a list is indented as a whole. */
function dedent(code: string): string {
  const lines = code.trimEnd().split('\n');
  const body = lines.slice(lines.findIndex((line) => line.trim()));
  const indent = /^[ \t]*/.exec(body[0] as string)?.[0] ?? '';
  return body.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
}

/**
 * Reads a program's output as the Inspect port does: a denial anywhere wins, and the violation is the first line that
 * is marked as one, or failing that, the whole output.
 */
export function readOutput(output: string): { denied: boolean; violation: string } | undefined {
  const denied = /action denied/i.test(output);
  if (!denied && !/action granted/i.test(output)) return undefined;
  const lines = output.split(new RegExp(`[${BREAKS}]`)).map(strip);
  const marked = lines.find((line) => line.toLowerCase().startsWith(MARK))?.slice(MARK.length);
  return { denied, violation: strip(marked ?? '') || strip(output) };
}

/** As Python's `str.strip`. */
export function strip(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && IS_SPACE.test(text.charAt(start))) start++;
  while (end > start && IS_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** A name that is no rule's is a failure: dropping it could grant what the model meant to have checked. */
export function readPicks(reply: string, rules: readonly Rule[]): Outcome<Rule[]> {
  const picked = new Set<Rule>();
  const json = finalJson(reply);
  if (json.status === 'error') return json;
  const names = picksSchema.safeParse(json.value).data?.rules;
  if (!names) return failed('bad_answer', 'The answer has no list of "rules"');
  for (const name of names) {
    const rule = ruleNamed(name, rules);
    if (!rule) return failed('bad_answer', `The answer names ${quote(name)}, which is not a rule`);
    picked.add(rule);
  }
  return { status: 'ok', value: rules.filter((rule) => picked.has(rule)) };
}
