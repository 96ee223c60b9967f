/** Passes the client's messages to the server. */
import pLimit from 'p-limit';
import { type JobOptions, warn } from '../../core/events.ts';
import { at, isObject, type Json, outline, parseExactly, stringify } from '../../core/exact-json.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { NOTICE_MARK } from '../verdict.ts';
import type { Elicitation } from './elicitation.ts';
import { type Admission, callOf, denial, type Gate, isGated } from './gate.ts';
import { linesOf, type McpEnd, MESSAGE_LIMIT_MB, send } from './lines.ts';
import type { Pending } from './pending.ts';
import type { Playwright } from './playwright.ts';
import { errorReply, isId, PARSE_ERROR } from './protocol.ts';

/** Where a client's own code, which a model cannot speak for, adds the user's words to a request's `_meta`. */
const TASK_KEY = 'browsesafe/task';
/** With this many calls undecided, the next is refused. */
const MOST_WAITING = 1000;

interface Link {
  client: McpEnd;
  server: McpEnd;
  pending: Pending;
  gate: Gate | undefined;
  elicitation: Elicitation;
  playwright: Playwright;
  addUserMessage(text: string): void;
  job: JobOptions;
}

export async function relayClient(link: Link): Promise<void> {
  const { client, server, pending, gate, elicitation, playwright, job } = link;
  /** The calls that are not decided yet, by id. */
  const waiting = new Map<string, AbortController>();
  const deciding = new Set<Promise<void>>();
  /** A browser's calls go one at a time, so that none changes the page that another was allowed on. */
  const inTurn = pLimit(1);

  /** Resolves once the server has answered, or the request is cancelled. */
  function expect(request: Json): Promise<void> {
    const { id, method } = request;
    if (!isId(id) || typeof method !== 'string') return Promise.resolve();
    return new Promise((resolve) => {
      const onSettled = (answer: Json | undefined): void => {
        gate?.noteAnswer(request, answer);
        resolve();
      };
      pending.add({ id, method, request, call: callOf(request), onSettled });
    });
  }

  async function decide(request: Json, signal: AbortSignal): Promise<Admission> {
    try {
      const bypass = playwright.refusalFor(callOf(request));
      if (bypass) return { reply: denial(request, bypass) };
      const admission = (await gate?.admit(request, signal)) ?? { request };
      if (!admission.reply) await playwright.beforeCall();
      return admission;
    } catch (thrown) {
      warn(job, `A call was denied: ${oneLine(describeThrown(thrown))}`);
      return { reply: denial(request, `${NOTICE_MARK} This call did not run, because the firewall failed.`) };
    }
  }

  /** Resolves once the call is passed on or refused. It may have to wait for a person, whose answer is a later message. */
  function admit(request: Json): Promise<void> {
    const key = stringify(request.id);
    const stop = new AbortController();
    waiting.set(key, stop);
    return new Promise((decided) => {
      const run = async (): Promise<void> => {
        const admission = stop.signal.reason === 'cancelled' ? undefined : await decide(request, stop.signal);
        waiting.delete(key);
        if (!admission || stop.signal.reason === 'cancelled') return decided();
        if (admission.reply) return decided(isId(request.id) ? send(client.output, admission.reply) : undefined);
        const answered = expect(admission.request);
        decided(send(server.output, admission.request));
        await answered;
      };
      void (playwright.isPresent ? inTurn(run) : run());
    });
  }

  /** The message to pass on now, if any. */
  async function handle(given: unknown): Promise<unknown> {
    if (!isObject(given)) return gate ? undefined : given;
    if (elicitation.takeAnswer(given)) return undefined;
    const message = takeTask(given, link.addUserMessage);
    const { id, method, params } = message;
    if (method === 'initialize') elicitation.capabilities = at(params, 'capabilities');
    const cancelled = method === 'notifications/cancelled' ? at(params, 'requestId') : undefined;
    if (isId(cancelled)) {
      waiting.get(stringify(cancelled))?.abort('cancelled');
      pending.take(cancelled, true)?.onSettled?.(undefined);
    }
    if (!isGated(message) || !(gate || playwright.isContained)) {
      void expect(message);
      return message;
    }
    if (deciding.size >= MOST_WAITING) {
      await send(client.output, errorReply(id, `${NOTICE_MARK} This call did not run: ${MOST_WAITING} are waiting.`));
      return undefined;
    }
    const decision = admit(message).finally(() => deciding.delete(decision));
    deciding.add(decision);
    // Most decisions take no longer than this, and so keep their place among the client's messages.
    await Promise.race([decision, new Promise((resolve) => setTimeout(resolve))]);
    return undefined;
  }

  for await (const { text, isCut } of linesOf(client.input)) {
    const parsed = isCut ? undefined : parseExactly(text);
    if (!parsed) {
      const members = outline(text);
      if (!isCut && !gate) {
        // The server's parser may be laxer than ours. Its answer is checked all the same.
        void expect(Object.fromEntries(members));
        await send(server.output, text);
        continue;
      }
      const problem = isCut ? `is over ${MESSAGE_LIMIT_MB} MB` : 'is not strict JSON, or is nested too deeply';
      warn(job, `A message from the client ${problem}, and was not passed on.`);
      const [id, notice] = [members.get('id'), `${NOTICE_MARK} This request was not passed on, because it ${problem}.`];
      if (members.has('method') && isId(id)) await send(client.output, errorReply(id, notice, PARSE_ERROR));
      continue;
    }
    const messages = [parsed.value].flat();
    const passed: unknown[] = [];
    for (const message of messages) passed.push(await handle(message));
    const kept = passed.filter((message) => message !== undefined);
    if (!parsed.isAmbiguous && passed.every((message, at) => message === messages[at])) await send(server.output, text);
    else if (kept.length > 0) await send(server.output, `${stringify(Array.isArray(parsed.value) ? kept : kept[0])}\n`);
  }
  // Nobody is left to answer a question.
  for (const stop of waiting.values()) stop.abort('closed');
  await Promise.all(deciding);
}

/** The user's words are no business of the server's. */
function takeTask(message: Json, addUserMessage: (text: string) => void): Json {
  const task = at(message, 'params', '_meta', TASK_KEY);
  if (typeof task !== 'string') return message;
  addUserMessage(task);
  const params = message.params as Json;
  return { ...message, params: { ...params, _meta: { ...(params._meta as Json), [TASK_KEY]: undefined } } };
}
