/** The bodies of requests and answers. Requests are validated with these, and `/openapi.json` is made from them. */
import { z } from 'zod';
import { TEXT_VIEWS } from '../../core/detector.ts';
import { REASONS } from '../../guard/verdict.ts';
import { type RefusalData, STATUSES } from '../refusal.ts';

/** Python's clients send null for what they leave out. */
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();

const json = z.unknown().refine((value) => value !== undefined, 'it is missing');
const tool = z.string().min(1).max(1000);
const view = optional(z.enum(TEXT_VIEWS)).describe('How to read the text. Default: guessed.');
const secrets = optional(z.array(z.string())).describe('Values that must not leave.');
const held = z.array(z.strictObject({ kind: z.string(), address: z.string() })).max(1000);
const verdictAction = z.enum(['allow', 'redact', 'block']);
const callAction = z.enum(['allow', 'ask', 'deny']);

export const textCheck = z.strictObject({ text: z.string(), view, tool: optional(tool) });
export const valueCheck = z.strictObject({ value: json, view, tool: optional(tool) });
export const anyCheck = z.union([textCheck, valueCheck, z.unknown().describe('Any other JSON is checked whole.')]);

export const start = z.strictObject({
  task: optional(z.string()).describe("The user's own words. Every destination in them is trusted."),
  secrets,
});
export const message = z.strictObject({ text: z.string().describe("More of the user's own words."), secrets });
export const call = z.strictObject({
  tool,
  arguments: json.optional(),
  id: optional(z.union([z.string().max(1000), z.number()])).describe('For the audit.'),
  page: optional(z.string()).describe('The URL of the page that a call acts on, or that a result shows.'),
});
export const result = call.extend({ result: json.describe('What the tool returned, or its error.'), view });
export const approval = z
  .strictObject({
    held: optional(held).describe('The `held` of a decision that the user approved.'),
    destination: optional(z.string().trim().min(1)).describe('Or one address. A URL with no path is its whole site.'),
  })
  .refine((given) => (given.held ?? given.destination) !== undefined, 'give held or destination');

export const verdict = z.looseObject({
  action: verdictAction,
  reason: z.enum(REASONS),
  content: z.string().describe('What the agent may read of a text.'),
  value: z.unknown().optional().describe('What the agent may have of JSON data: all, a part, or a notice.'),
  score: z.number().nullable(),
  coverage: z.looseObject({ inspected: z.int(), total: z.int() }),
  findings: z.array(z.looseObject({ start: z.int(), end: z.int() })),
  error: z.object({ category: z.string(), message: z.string() }).optional(),
  not_inspected: z.int().optional().describe('How many images and files passed unread.'),
  would_be: verdictAction.optional().describe('In monitor mode, the action that was not enforced.'),
});
export const decision = z.looseObject({
  action: callAction,
  rule: z.string(),
  argument: z.string().nullable(),
  message: z.string().describe('For the agent, in place of a result.'),
  question: z.string().optional().describe('For the user, with ask.'),
  destination: z.string().optional(),
  source: z.string().optional(),
  held: held.optional(),
  would_be: callAction.optional(),
});
export const conversation = z.object({ id: z.string(), has_read: z.boolean(), detected: z.boolean() });
export const refusal = z.object({
  action: z.enum(['block', 'deny', 'BLOCKED']),
  error: z.object({
    code: z.enum(Object.keys(STATUSES) as RefusalData['code'][]),
    message: z.string(),
    hint: z.string(),
  }),
});

const toolFunction = z.looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() });
const toolCall = z.looseObject({ id: z.string().nullish(), function: toolFunction.nullish() });

export const litellmRequest = z
  .looseObject({
    input_type: z.enum(['request', 'response']),
    litellm_call_id: z.string().max(1000).nullish(),
    model: z.string().nullish(),
    texts: z.array(z.string()).nullish(),
    tool_calls: z.array(toolCall).nullish(),
    structured_messages: z
      .array(
        z.looseObject({
          role: z.string(),
          content: z.unknown().optional(),
          name: z.string().nullish(),
          tool_call_id: z.string().nullish(),
          tool_calls: z.array(toolCall).nullish(),
        }),
      )
      .nullish(),
    additional_provider_specific_params: z.looseObject({ scan_user_messages: z.boolean().optional() }).nullish(),
  })
  .describe("LiteLLM's GenericGuardrailAPIRequest.");
export const litellmAnswer = z.object({
  action: z.enum(['NONE', 'GUARDRAIL_INTERVENED', 'BLOCKED']),
  blocked_reason: z.string().optional(),
  texts: z.array(z.string()).optional(),
});
