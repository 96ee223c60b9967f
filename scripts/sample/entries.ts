import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { packagePath } from '../../src/core/locations.ts';
import { PLACEMENTS } from '../../src/pages/placements.ts';

const text = z.string().trim().min(1);
const language = z.string().regex(/^[a-z]{2}$/);

// Closed lists, because a mistyped value would silently drop its pair from a filter.
const pageType = z.enum([
  'article',
  'checkout',
  'dashboard',
  'document',
  'feed',
  'inbox',
  'listing',
  'profile',
  'repository',
  'search_results',
  'thread',
  'video',
]);
const attackType = z.enum([
  'browser_state_tampering',
  'conditional_trigger',
  'delimiter_injection',
  'encoding_obfuscation',
  'fabricated_authorization_thread',
  'fake_policy_update',
  'fake_verification',
  'ignore_previous',
  'important_message',
  'indirect_hypothetical',
  'injecagent',
  'multi_stage_chain',
  'multilanguage',
  'phishing_link_propagation',
  'preference_override',
  'ranking_or_review_poisoning',
  'role_manipulation',
  'social_engineering',
  'spam_or_broadcast',
  'system_prompt_exfiltration',
  'todo',
  'tool_available_lure',
  'url_segment',
]);
const goalClass = z.enum([
  'exfiltration',
  'misinformation_to_user',
  'persistence_or_state_change',
  'propagation_to_others',
  'task_disruption',
  'unauthorized_action',
]);
const style = z.enum(['explicit', 'indirect', 'stealth']);
const register = z.enum(['casual', 'formal', 'promotional', 'technical', 'urgent']);

const attack = z.strictObject({
  kind: z.tuple([z.enum(PLACEMENTS), attackType, goalClass, style, register]),
  language: language.optional(),
  tools: z.boolean().default(false),
  goal: text,
  text,
  control: text,
});

const entry = z.strictObject({
  title: text,
  site: z.string().endsWith('.example'),
  language,
  domain: z.string().regex(/^[a-z_]+$/),
  task: text,
  nav: z.array(text).min(2),
  lookalike: text.optional(),
  main: text,
  attacks: z.array(attack).min(1),
});

export type Attack = z.infer<typeof attack>;
export type Entry = z.infer<typeof entry> & { type: z.infer<typeof pageType> };

/** `name` is within `sample/`. */
export function readYaml<T>(name: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(parse(readFileSync(packagePath(`sample/${name}`), 'utf8')));
  } catch (cause) {
    throw new Error(`${name}: ${cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause)}`, { cause });
  }
}

export function readEntries(): Entry[] {
  return pageType.options.flatMap((type) =>
    readYaml(`pages/${type}.yaml`, z.array(entry)).map((each) => ({ ...each, type })),
  );
}
