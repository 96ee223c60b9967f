import { z } from 'zod';
import { trustMatcher } from './trusted.ts';

const text = z.string().trim().min(1);
const score = z.number().min(0).max(1);
const hash = z.string().regex(/^[\da-fA-F]{64}$/, 'must be a SHA-256 hash: 64 hexadecimal digits');
const action = z.enum(['allow', 'ask', 'deny']);

const chatModel = z.strictObject({
  model: text,
  endpoint: text.optional(),
  max_tokens: z.int().min(1).optional(),
  prices: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  prompt: z.enum(['published', 'builtin']).optional(),
  prompt_file: text.optional(),
});

const guardOptions = z
  .strictObject({
    detector: z.union([text, chatModel]).describe('A name such as builtin or none, MODULE:FUNCTION, or a chat model.'),
    weights: text,
    window: z.int().min(1),
    max_chars: z.int().min(1),
    prefilter: text,
    allow: score,
    act: score,
    threshold: score,
    on_detect: z.enum(['block', 'redact']),
    on_uncertain: z.enum(['allow', 'block', 'redact']),
    on_failure: z.enum(['closed', 'open', 'error']),
    timeout: z.number(),
    page_timeout: z.number(),
    concurrency: z.int().min(1),
    audit_excerpts: z.boolean(),
  })
  .partial();

const toolRule = z
  .strictObject({
    effect: z.enum(['read', 'write', 'irreversible']).describe('What a call does. Default: write.'),
    targets: z.array(text).describe('The arguments that say where a call goes, or what it acts on.'),
    private: z.boolean().describe('Its results may not be copied to a destination that only a result vouches for.'),
    scan: z.boolean().describe('Whether the detector reads its results. Default: true.'),
    decision: action.describe('The answer to every call, in place of the rules.'),
    on_page: z.boolean().describe("It acts on the browser's current page, whose origin is then a destination."),
  })
  .partial();

const trustedEntry = text.refine(
  (entry) => trustMatcher(entry) !== undefined,
  'must be like example.com, *.example.com, localhost:*, example.com/docs/*, *@example.com, or a name with no *',
);

/** The policy file. `assets/policy.schema.json` is generated from this. */
export const policySchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1),
    mode: z.enum(['enforce', 'monitor']).optional().describe('monitor decides and logs, but lets everything through.'),
    guard: guardOptions.nullish().describe('Options of createGuard. A flag, or an option given in code, wins.'),
    trusted: z.array(trustedEntry).nullish().describe('Hosts, mail addresses and names that may be sent anything.'),
    follow_links: z.boolean().optional().describe('A read may go to a link copied from a result. Default: true.'),
    false_alarms: z
      .array(hash)
      .nullish()
      .describe('Passages that the detector flags wrongly, as the audit names them.'),
    tools: z.record(text, toolRule).nullish().describe('By name or by a pattern with *. Any other tool is a write.'),
    mcp: z
      .strictObject({
        accepted_tools: z.record(text, z.array(hash)).nullish().describe('Accepted definitions, by tool and hash.'),
      })
      .nullish(),
  })
  .meta({ title: 'browsesafe policy' });

/** A policy file, as YAML or JSON gives it. */
export type PolicyFile = z.input<typeof policySchema>;
export type Effect = NonNullable<z.output<typeof toolRule>['effect']>;
export type CallAction = z.output<typeof action>;
