import type { z } from 'zod';
import * as schemas from './schemas.ts';

export interface Route {
  path: string;
  summary: string;
  request: z.ZodType;
  answer: z.ZodType;
  status?: 201;
  /** The `action` in a refusal, for a client that looks at nothing else. Default: `block`. */
  refusesWith?: 'deny' | 'BLOCKED';
}

export const CONVERSATION_PATH = '/v1/conversations/:id';

const TABLE = {
  check: {
    path: '/v1/check',
    summary: 'Check a text or JSON data for prompt injection',
    request: schemas.anyCheck,
    answer: schemas.verdict,
  },
  start: {
    path: '/v1/conversations',
    summary: 'Start a conversation',
    request: schemas.start,
    answer: schemas.conversation,
    status: 201,
  },
  call: {
    path: `${CONVERSATION_PATH}/calls`,
    summary: 'Decide whether a tool call may run',
    request: schemas.call,
    answer: schemas.decision,
    refusesWith: 'deny',
  },
  result: {
    path: `${CONVERSATION_PATH}/results`,
    summary: "Check a tool's result, and remember it",
    request: schemas.result,
    answer: schemas.verdict,
  },
  message: {
    path: `${CONVERSATION_PATH}/messages`,
    summary: "Add more of the user's own words",
    request: schemas.message,
    answer: schemas.conversation,
  },
  approval: {
    path: `${CONVERSATION_PATH}/approvals`,
    summary: 'Trust a destination that the user approved',
    request: schemas.approval,
    answer: schemas.conversation,
  },
  litellm: {
    path: '/beta/litellm_basic_guardrail_api',
    summary: "LiteLLM's generic guardrail API",
    request: schemas.litellmRequest,
    answer: schemas.litellmAnswer,
    refusesWith: 'BLOCKED',
  },
} satisfies Record<string, Route>;

export type RouteName = keyof typeof TABLE;

/** The routes that take a POST. Each is answered on a thread. */
export const ROUTES: Record<RouteName, Route> = TABLE;
