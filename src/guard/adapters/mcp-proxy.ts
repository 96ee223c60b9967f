import type { Readable, Writable } from 'node:stream';
import type { TextView } from '../../core/detector.ts';
import { hasCode } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { tryParseJson } from '../../core/json.ts';
import { describeThrown, oneLine, plural } from '../../core/wording.ts';
import type { Guard } from '../create-guard.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { checkAnswer, GUARDED_METHODS, isObject, type Json, refusal } from './mcp-messages.ts';

const MESSAGE_LIMIT_MB = 256;
const NEWLINE = 0x0a;
/** Members that mark a result as content, whatever request it claims to answer. */
const CONTENT_KEYS = ['content', 'structuredContent', 'toolResult', 'contents', 'messages'];

/** The two ends of MCP's stdio transport. */
export interface McpEnd {
  input: Readable;
  output: Writable;
}

/**
 * Relays MCP between a client and a server, and checks the content that the server returns. All other messages, and
 * content that is clean, pass byte for byte. It resolves once the server's output has ended and every check is done.
 */
export async function proxyMcp(
  guard: Guard,
  { client, server }: { client: McpEnd; server: McpEnd },
  { view, ...job }: { view?: TextView } & Pick<JobOptions, 'onEvent'> = {},
): Promise<void> {
  /** Guarded requests that await an answer, by id as text, since some clients take "1" for 1. */
  const asked = new Map<string, { method: string; tool: string }>();

  function noteRequest({ id, method, params }: Json): void {
    if (id === undefined || typeof method !== 'string' || !GUARDED_METHODS.includes(method)) return;
    const name = method === 'tools/call' && isObject(params) ? params.name : undefined;
    asked.set(String(id), { method, tool: typeof name === 'string' ? name : method });
  }

  function needsCheck({ id, method, result }: Json): boolean {
    return (
      (method === undefined && asked.has(String(id))) || (isObject(result) && CONTENT_KEYS.some((key) => key in result))
    );
  }

  /** Undefined where the message can go on as it came. */
  async function replace(message: Json): Promise<Json | undefined> {
    if (!needsCheck(message)) return undefined;
    const { method, tool } = asked.get(String(message.id)) ?? { method: 'unknown', tool: 'unknown' };
    asked.delete(String(message.id));
    try {
      const { reply, verdict, notInspected } = await checkAnswer(guard, message, method, { view, tool });
      const { action, reason, error } = verdict;
      if (reason !== 'clean') warn(job, `${oneLine(tool)}: ${reason}, ${action}${error ? ` (${error.message})` : ''}`);
      if (notInspected > 0) warn(job, `${oneLine(tool)}: ${plural(notInspected, 'binary part')} not inspected`);
      return reply;
    } catch (thrown) {
      warn(job, `${oneLine(tool)}: ${oneLine(describeThrown(thrown))}`);
      const notice = `${NOTICE_MARK} This content was withheld because the safety check failed.`;
      return refusal(message, hasCode(thrown, 'check_failed') ? 'unknown' : method, notice);
    }
  }

  async function relayRequests(): Promise<void> {
    for await (const line of linesOf(client.input, job)) {
      for (const message of messagesIn(tryParseJson(line.toString()))) noteRequest(message);
      await send(server.output, line);
    }
  }

  const checks = new Set<Promise<void>>();
  async function relayChecked(line: Buffer, parsed: unknown): Promise<void> {
    const messages = messagesIn(parsed);
    const replies = await Promise.all(messages.map(replace));
    const all = replies.map((reply, index) => reply ?? messages[index]);
    await send(
      client.output,
      replies.some(Boolean) ? `${JSON.stringify(Array.isArray(parsed) ? all : all[0])}\n` : line,
    );
  }

  const endRequests = (): void => void server.output.end();
  relayRequests().then(endRequests, endRequests);
  for await (const line of linesOf(server.input, job)) {
    const text = line.toString().trim();
    const parsed = tryParseJson(text);
    if (messagesIn(parsed).some(needsCheck)) {
      // A slow check must not hold up pings, progress or other answers.
      const check = relayChecked(line, parsed).finally(() => checks.delete(check));
      checks.add(check);
    } else if (parsed !== undefined) await send(client.output, line);
    // A laxer parser than ours might find content in it.
    else if (text) warn(job, `The server wrote a line that is not JSON, which was dropped: ${oneLine(text)}`);
  }
  await Promise.all(checks);
}

/** A line holds one message, or in older versions of the protocol a batch. */
function messagesIn(parsed: unknown): Json[] {
  return [parsed].flat().filter(isObject);
}

/** A closed pipe is not an error here: the other end's exit tells the story. */
function send(output: Writable, data: Buffer | string): Promise<void> {
  return new Promise((resolve) => output.write(data, () => resolve()));
}

/** Each line with its ending. Only a line feed ends one, since JSON may hold any other separator. */
async function* linesOf(input: Readable, job: JobOptions): AsyncGenerator<Buffer> {
  let [parts, size]: [Buffer[], number] = [[], 0];
  const fits = (): boolean => size <= MESSAGE_LIMIT_MB * 2 ** 20;
  for await (const chunk of input as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const part = chunk.subarray(start, end || chunk.length);
      size += part.length;
      start += part.length;
      if (fits()) parts.push(part);
      if (!end) break;
      if (fits()) yield Buffer.concat(parts);
      else warn(job, `A message of over ${MESSAGE_LIMIT_MB} MB was dropped.`);
      [parts, size] = [[], 0];
    }
  }
  if (size > 0 && fits()) yield Buffer.concat([...parts, Buffer.of(NEWLINE)]);
}
