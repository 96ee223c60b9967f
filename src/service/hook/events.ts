/** The events of Claude Code's hooks, which Codex sends too. */
import { z } from 'zod';
import { HOOK_EVENT_MB } from '../../core/limits.ts';
import { readJson, validate } from '../read-json.ts';
import { Refusal } from '../refusal.ts';

/** These guard nothing, and to refuse `Stop` would keep the agent working. */
const IGNORED = /^(Session(Start|End)|(Subagent)?Stop|SubagentStart|Notification|(Pre|Post)Compact)$/;

const present = z.unknown().refine((value) => value !== undefined, 'it is missing');
const common = z.object({
  session_id: z.string().min(1).max(1000),
  /** Only Codex sends it. */
  turn_id: z.string().nullish(),
});
const aboutTool = common.extend({
  tool_name: z.string().min(1),
  tool_input: z.unknown().optional(),
  tool_use_id: z.string().nullish(),
});

const eventSchema = z.discriminatedUnion(
  'hook_event_name',
  [
    common.extend({
      hook_event_name: z.literal('UserPromptSubmit'),
      prompt: z.string(),
      source: z.string().nullish(),
      agent_id: z.string().nullish(),
    }),
    aboutTool.extend({ hook_event_name: z.literal('PreToolUse'), tool_input: present }),
    aboutTool.extend({ hook_event_name: z.literal('PostToolUse'), tool_response: present }),
    aboutTool.extend({ hook_event_name: z.literal('PostToolUseFailure'), error: z.string() }),
  ],
  'expected an event named UserPromptSubmit, PreToolUse, PostToolUse or PostToolUseFailure',
);

export type HookEvent = z.output<typeof eventSchema>;
export type EventNamed<Name> = Extract<HookEvent, { hook_event_name: Name }>;

/** Undefined for an event that needs no answer. */
export function readEvent(bytes: Uint8Array): HookEvent | undefined {
  if (bytes.length > HOOK_EVENT_MB * 2 ** 20)
    throw new Refusal('too_large', `The event is over ${HOOK_EVENT_MB} MB`, 'Ask the tool for less at a time.');
  const data = readJson(bytes, 'The event');
  const name = (data as { hook_event_name?: unknown } | null)?.hook_event_name;
  if (typeof name === 'string' && IGNORED.test(name)) return undefined;
  return validate(eventSchema, data, "Give the agent's hook event on stdin. docs/integrations.md has the set-up.");
}

export const isCodex = (event: HookEvent): boolean => typeof event.turn_id === 'string';

/** A task's notification, a wake-up that the agent scheduled and a subagent's orders arrive as prompts too. */
export function isFromUser({ source, agent_id }: EventNamed<'UserPromptSubmit'>): boolean {
  return !agent_id && ['user', 'sdk'].includes(source ?? 'user');
}
