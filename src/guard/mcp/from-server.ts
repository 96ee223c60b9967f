/** Passes the server's messages to the client, once they are checked. */
import { type JobOptions, warn } from '../../core/events.ts';
import { isObject, type Json, outline, parseExactly, stringify } from '../../core/exact-json.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { type Line, linesOf, type McpEnd, MESSAGE_LIMIT_MB, send } from './lines.ts';
import type { Pending, PendingRequest } from './pending.ts';
import type { Playwright } from './playwright.ts';
import { errorReply, isId, PARSE_ERROR } from './protocol.ts';
import type { Screen } from './screen.ts';

/** With this much being checked or waiting for the client, no more is read from the server. */
const IN_FLIGHT = { messages: 64, characters: 8_000_000 };
const ENVELOPE = ['jsonrpc', 'id', 'method', 'params', 'result', 'error'];

interface Link {
  client: McpEnd;
  server: McpEnd;
  pending: Pending;
  screen: Screen;
  playwright: Playwright;
  job: JobOptions;
}

export async function relayServer({ client, server, pending, screen, playwright, job }: Link): Promise<void> {
  async function fail(asked: PendingRequest, problem: string): Promise<void> {
    asked.onSettled?.(undefined);
    const ran = asked.method === 'tools/call' ? ' The tool may have run.' : '';
    if (!asked.isOwn) await send(client.output, errorReply(asked.id, `${NOTICE_MARK} ${problem}.${ran}`));
  }

  /** Nothing of it is passed on, since a laxer parser might find content in it. Whoever waits for it gets an error. */
  async function refuse(members: Map<string, unknown>, problem: string, isCut = false): Promise<undefined> {
    warn(job, `A message from the server was dropped, because it ${problem}.`);
    const id = members.get('id');
    if (!members.has('result') && !members.has('error') && members.has('method')) {
      if (isId(id)) void send(server.output, errorReply(id, `This request ${problem}.`, PARSE_ERROR));
    } else if (isId(id)) {
      const asked = pending.take(id);
      if (asked) await fail(asked, `The server's answer was withheld, because it ${problem}`);
    } else if (
      (members.has('result') || members.has('error')) &&
      (members.has('id') || members.has('jsonrpc') || isCut)
    )
      pending.noteUnreadable();
    return undefined;
  }

  /** What the client gets of one message: the very same if it can go on as it came. */
  async function handle(given: unknown): Promise<unknown> {
    if (typeof given === 'number') return given;
    if (!isObject(given)) return refuse(new Map(), 'is not a JSON-RPC message');
    const message = envelopeOf(given);
    const { id, method } = message;
    const kinds = ['method', 'result', 'error'].filter((key) => key in message);
    const hasGoodId = isId(id) || (!('result' in message) && (id === undefined || id === null));
    if (kinds.length !== 1 || !hasGoodId || (method !== undefined && typeof method !== 'string'))
      return refuse(new Map(Object.entries(message)), 'is not a JSON-RPC message');

    if (method !== undefined) {
      const { passed, notice = '' } = await screen.serverMessage(message);
      if (!passed && isId(id)) void send(server.output, errorReply(id, notice));
      return passed;
    }
    const asked = isId(id) ? pending.take(id) : undefined;
    if (asked?.isOwn) return void asked.onSettled?.(message);
    if (asked?.method === 'initialize' || asked?.method === 'server/discover')
      playwright.noteServer(message.result, job);
    const isExact = !asked || stringify(asked.id) === stringify(id);
    try {
      return await playwright.finish(await screen.answer(isExact ? message : { ...message, id: asked.id }, asked));
    } catch (thrown) {
      warn(job, oneLine(describeThrown(thrown)));
      return asked && errorReply(asked.id, `${NOTICE_MARK} The proxy failed. A tool that was called may have run.`);
    } finally {
      asked?.onSettled?.(message);
    }
  }

  /** An answer may overtake another, since a slow check must not hold it up. Nothing overtakes a notification. */
  let notified: Promise<void> = Promise.resolve();

  function relay({ text, isCut }: Line): Promise<unknown> {
    const parsed = isCut ? undefined : parseExactly(text);
    if (!parsed) {
      const problem = `is not strict JSON, or is nested too deeply${/^\s*[[{]/.test(text) ? '' : `: ${oneLine(text)}`}`;
      const members = /^\s*[[{]/.test(text) ? outline(text) : new Map<string, unknown>();
      return refuse(members, isCut ? `is over ${MESSAGE_LIMIT_MB} MB` : problem, isCut);
    }
    const { value, isAmbiguous } = parsed;
    const messages = [value].flat();
    const relayed = Promise.all([Promise.all(messages.map(handle)), notified]).then(async ([passed]) => {
      const kept = passed.filter((message) => message !== undefined);
      if (!isAmbiguous && passed.every((message, at) => message === messages[at])) await send(client.output, text);
      else if (kept.length > 0) await send(client.output, `${stringify(Array.isArray(value) ? kept : kept[0])}\n`);
    });
    if (isObject(value) && 'method' in value && !('id' in value)) notified = relayed;
    return relayed;
  }

  const inFlight = new Set<Promise<unknown>>();
  let characters = 0;
  let onRoom = (): void => {};
  for await (const line of linesOf(server.input)) {
    const { length } = line.text;
    const relayed = relay(line);
    const failed = pending.takeLost().map((asked) => fail(asked, "The server's answer could not be read"));
    const work = Promise.all([relayed, ...failed]).finally(() => {
      inFlight.delete(work);
      characters -= length;
      onRoom();
    });
    inFlight.add(work);
    characters += length;
    while (inFlight.size >= IN_FLIGHT.messages || characters >= IN_FLIGHT.characters) {
      await new Promise<void>((resolve) => {
        onRoom = resolve;
      });
    }
  }
  await Promise.all(inFlight);
  for (const asked of pending.takeAll()) asked.onSettled?.(undefined);
}

/** Without the members that JSON-RPC does not have, such as a `Result` that a lax client would take for `result`. */
function envelopeOf(message: Json): Json {
  const isNeedless = (key: string): boolean =>
    !ENVELOPE.includes(key) ||
    (message[key] === null && (key === 'error' || (key === 'result' && isObject(message.error))));
  const members = Object.entries(message).filter(([key]) => !isNeedless(key));
  return members.length === Object.keys(message).length ? message : Object.fromEntries(members);
}
