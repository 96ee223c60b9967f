/** What each route does, on a thread that checks. */
import type { z } from 'zod';
import type { TextView } from '../../core/detector.ts';
import { isObject } from '../../core/exact-json.ts';
import { toFileKeys } from '../../core/json.ts';
import type { FirewallGuard } from '../../guard/create-guard.ts';
import type { Conversation, MonitoredVerdict } from '../../guard/firewall/conversation.ts';
import type { Decision } from '../../guard/firewall/decision.ts';
import { checkData } from '../check-data.ts';
import { changeOf, newChange, restore } from '../conversations/pieces.ts';
import { validate } from '../read-json.ts';
import type { Effects, Job } from './job.ts';
import type { RouteName } from './routes.ts';
import * as schemas from './schemas.ts';

export interface Task {
  guard: FirewallGuard;
  /** The service's own, for a request that gives none. */
  view?: TextView;
  body: unknown;
  conversation: Job['conversation'];
  effects: Effects;
}

type Handler = (task: Task) => Promise<unknown>;

export function bodyAs<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  return validate(schema, body, '/openapi.json describes each body.');
}

function toVerdict({ value, ...verdict }: MonitoredVerdict & { value?: unknown }, effects: Effects): object {
  effects.verdicts.push({ action: verdict.action, reason: verdict.reason });
  return { ...(toFileKeys(verdict) as object), value };
}

const stateOf = ({ id, hasRead, detected }: Conversation): unknown => toFileKeys({ id, hasRead, detected });

function inConversation<Schema extends z.ZodType>(
  schema: Schema,
  handle: (conversation: Conversation, body: z.output<Schema>, task: Task) => unknown,
): Handler {
  return async (task) => {
    const body = bodyAs(schema, task.body);
    const { id, pieces } = task.conversation as NonNullable<Task['conversation']>;
    const conversation = restore(task.guard, id, pieces);
    try {
      return await handle(conversation, body, task);
    } finally {
      task.effects.change = changeOf(conversation, pieces);
    }
  };
}

/** Whether the body is our wrapper around `key`. One with nothing to check counts too, so that it is refused. */
function wraps(body: unknown, key: 'text' | 'value'): boolean {
  return body === null || (isObject(body) && Object.keys(body).every((each) => [key, 'view', 'tool'].includes(each)));
}

export const HANDLERS: Record<Exclude<RouteName, 'litellm'>, Handler> = {
  async check({ guard, body, effects, view: usual }) {
    if (wraps(body, 'text')) {
      const { text, tool, view = usual } = bodyAs(schemas.textCheck, body);
      return toVerdict(await guard.check(text, { tool, view }), effects);
    }
    const wrapped = wraps(body, 'value') ? body : { value: body };
    const { value, tool, view = usual } = bodyAs(schemas.valueCheck, wrapped);
    return toVerdict(
      await checkData(value, (text, media) => guard.checkValue(text, { tool, view, ...media })),
      effects,
    );
  },

  async start({ guard, body, effects }) {
    const conversation = guard.conversation(bodyAs(schemas.start, body));
    effects.started = { id: conversation.id, change: newChange(conversation.save()) };
    return stateOf(conversation);
  },

  call: inConversation(schemas.call, async (conversation, call, { effects }) => {
    const decision = await conversation.checkCall(call);
    effects.decisions.push({ action: decision.action, rule: decision.rule });
    return toFileKeys(decision);
  }),

  result: inConversation(schemas.result, async (conversation, { result, view, ...call }, task) => {
    const verdict = await checkData(result, (text, media) =>
      conversation.checkResult(call, text, { view: view ?? task.view, ...media }),
    );
    return toVerdict(verdict, task.effects);
  }),

  message: inConversation(schemas.message, (conversation, { text, secrets = [] }) => {
    conversation.addSecrets(secrets);
    conversation.addUserMessage(text);
    return stateOf(conversation);
  }),

  approval: inConversation(schemas.approval, (conversation, { held, destination }) => {
    conversation.approve({ held: held as Decision['held'] });
    if (destination !== undefined) conversation.approve(destination);
    return stateOf(conversation);
  }),
};
