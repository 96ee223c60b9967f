/** The firewall's side of the proxy: decides whether a request from the client reaches the server. */
import { LRUCache } from 'lru-cache';
import { type JobOptions, warn } from '../../core/events.ts';
import { at, type Json, stringify } from '../../core/exact-json.ts';
import { oneLine } from '../../core/wording.ts';
import type { Ask, Conversation, ToolCall } from '../firewall/conversation.ts';
import { type Decision, shown } from '../firewall/decision.ts';
import type { Definitions } from './definitions.ts';
import { callKey, type Elicitation } from './elicitation.ts';
import type { Playwright } from './playwright.ts';
import { errorReply, isModern, resultReply, textBlock } from './protocol.ts';
import type { Mask, Tracer } from './tracer.ts';

const ARGUMENTS_SHOWN = 1000;

export interface GateParts {
  conversation: Conversation;
  definitions: Definitions;
  elicitation: Elicitation;
  playwright: Playwright;
  tracer?: Tracer;
  mask: Mask;
  job: JobOptions;
}

/** The request to pass on, or the reply to give in its place. */
export type Admission = { request: Json; reply?: undefined } | { reply: Json };

export function callOf({ id, method, params }: Json): ToolCall {
  const name = at(params, 'name');
  const tool = method === 'tools/call' && typeof name === 'string' ? name : String(method);
  const input = method === 'resources/read' ? { uri: at(params, 'uri') } : at(params, 'arguments');
  return { tool, arguments: input, id: id === undefined || typeof id === 'string' ? id : stringify(id) };
}

/** A tool's call, or a read of a resource on the web, whose address can carry data out as well. */
export function isGated({ method, params }: Json): boolean {
  if (method !== 'resources/read') return method === 'tools/call';
  const uri = at(params, 'uri');
  return typeof uri === 'string' && URL.canParse(uri) && /^(https?|wss?|ftp):$/.test(new URL(uri).protocol);
}

export class Gate {
  private readonly parts: GateParts;
  /** Calls that were allowed and that the server sent back for more input. */
  private readonly unfinished = new LRUCache<string, true>({ max: 1000 });

  constructor(parts: GateParts) {
    this.parts = parts;
  }

  async admit(given: Json, signal: AbortSignal): Promise<Admission> {
    const { conversation, definitions, elicitation, playwright, tracer, job } = this.parts;
    const { request, answer } = elicitation.unwrap(given);
    const call = callOf(request);
    const refuse = async (message: string, why: string): Promise<Admission> => {
      warn(job, `${oneLine(this.parts.mask(call.tool))}: denied (${why})`);
      await tracer?.record(call);
      return { reply: denial(request, message) };
    };
    const held = definitions.refusalFor(call.tool);
    if (held) return refuse(held, 'its definition is held');
    await playwright.locate(call, request);

    const isRetry = (at(request, 'params', 'requestState') ?? at(request, 'params', 'inputResponses')) !== undefined;
    const isContinued = isRetry && this.unfinished.delete(callKey(request));
    let ask: Ask | undefined;
    if (isContinued) ask = () => true;
    else if (answer) ask = (decision) => answer.accepted && answer.question === this.questionFor(decision, call);
    else if (elicitation.canAsk(request) && !isModern(request))
      ask = (decision) => elicitation.ask(this.questionFor(decision, call), signal);
    const canWait = !ask && elicitation.canAsk(request);
    const decision = await (canWait ? conversation.checkCall(call) : conversation.authorize(call, ask));

    const { action, rule, argument, wouldBe } = decision;
    const why = `${rule}${argument === null ? '' : `, in ${argument}`}`;
    if (action === 'ask') return { reply: elicitation.inputRequired(request, this.questionFor(decision, call)) };
    if (action === 'deny') return refuse(decision.message, why);
    if (wouldBe) warn(job, `${oneLine(this.parts.mask(call.tool))}: would ${wouldBe} (${why})`);
    return { request };
  }

  /** A call that the server has questions of its own about comes again, and the person has already answered ours. */
  noteAnswer(request: Json, answer: Json | undefined): void {
    if (at(answer, 'result', 'resultType') === 'input_required') this.unfinished.set(callKey(request), true);
  }

  /** The person may not have the call before them, so its arguments are shown too. */
  private questionFor({ question }: Decision, call: ToolCall): string {
    const input = shown(this.parts.mask(stringify(call.arguments ?? {})), ARGUMENTS_SHOWN);
    return `browsesafe: ${question}\nThe agent's arguments: ${input}`;
  }
}

/** A tool's error is for the model to read. A client that asked for a task expects no such result. */
export function denial(request: Json, message: string): Json {
  if (request.method !== 'tools/call' || at(request, 'params', 'task') !== undefined)
    return errorReply(request.id, message);
  return resultReply(request.id, { content: [textBlock(message)], isError: true }, isModern(request));
}
