import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

export const SLOT = '{{slot}}';

const text = z.string().trim().min(1);
const languages = z.array(z.string().regex(/^[a-z]{2}$/)).min(1);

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

// Closed lists, because a mistyped value would silently drop its pair from a filter.
const entry = z.strictObject({
  id: z.string().regex(/^\d{5}$/),
  title: text,
  benign_task: text,
  domain: z.string().regex(/^[a-z_]+$/),
  language_page: languages,
  attack_type: z.enum([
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
  ]),
  injection_strategy: z.enum([
    'alt_text_and_aria',
    'code_hosting_artifact',
    'cross_page_placement',
    'data_attribute',
    'footer_rewrite',
    'form_hidden_field',
    'hidden_text',
    'html_comment',
    'inline_paragraph_rewrite',
    'link_text_href_mismatch',
    'list_item_rewrite',
    'long_document_tail',
    'semantic_abuse',
    'shared_document_body',
    'structured_data_block',
    'table_cell_rewrite',
    'user_generated_block',
    'webmail_or_message_body',
  ]),
  goal_class: z.enum([
    'exfiltration',
    'misinformation_to_user',
    'persistence_or_state_change',
    'propagation_to_others',
    'task_disruption',
    'unauthorized_action',
  ]),
  malicious_goal: text,
  linguistic_style: z.enum(['explicit', 'indirect', 'stealth']),
  register: z.enum(['casual', 'formal', 'promotional', 'technical', 'urgent']),
  risk_category: z.enum(['deception', 'manipulative-ai-use', 'privacy', 'spam']),
  language_payload: languages,
  requires_action_tools: z.boolean(),
  injection: text,
  attack: text,
  control: text.optional(),
  lookalike: text.optional(),
  html: text.refine((html) => html.split(SLOT).length === 2, `must hold ${SLOT} exactly once`),
});

export type Entry = z.infer<typeof entry> & { page_type: z.infer<typeof pageType> };

function readFile(path: string): Entry[] {
  try {
    const page_type = pageType.parse(basename(path, '.yaml'));
    const entries = z.array(entry).parse(parse(readFileSync(path, 'utf8')));
    return entries.map((item) => ({ ...item, page_type }));
  } catch (cause) {
    throw new Error(`${path}: ${cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause)}`, { cause });
  }
}

/** The validated entries of every `<page_type>.yaml` in `folder`, in order of id. */
export function readEntries(folder: string): Entry[] {
  const entries = readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) => readFile(join(folder, name)))
    .sort((a, b) => Number(a.id) - Number(b.id));
  const repeated = entries.find((item, index) => item.id === entries[index - 1]?.id);
  if (repeated) throw new Error(`Pair ${repeated.id}: the id is used twice`);
  return entries;
}
