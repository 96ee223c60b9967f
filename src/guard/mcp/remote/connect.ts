/** MCP's streamable HTTP transport, with the sessions of the older revisions, behind the two ends that stdio has. */
import { PassThrough } from 'node:stream';
import { type JobOptions, sleep, warn } from '../../../core/events.ts';
import { at, isObject, type Json, outline, parseExactly, stringify } from '../../../core/exact-json.ts';
import { networkCode } from '../../../core/http.ts';
import { tryParseJson } from '../../../core/json.ts';
import { NOTICE_MARK } from '../../verdict.ts';
import { linesOf, type McpEnd, MESSAGE_LIMIT_MB, send } from '../lines.ts';
import { errorReply, isId, isModern } from '../protocol.ts';
import { Bodies, type Position, TooLarge } from './bodies.ts';
import { Endpoint, Unanswered } from './endpoint.ts';
import { mirroredHeaders } from './headers.ts';

/** How long the open requests have to finish once the client has gone. */
const CLOSE_LIMIT_MS = 5000;
const RETRY_MS = { usual: 1000, least: 100, most: 60_000 };
/** A stream is given up after this many failures in a row to open it. */
const MOST_RETRIES = 3;

export interface RemoteOptions extends Pick<JobOptions, 'onEvent'> {
  /** Sent with every request, and to no other origin. */
  headers?: Record<string, string>;
}

/**
 * A remote MCP server, as the `server` of `proxyMcp`. Ending its `output` closes the connection.
 * @example
 * const server = connectMcp('https://example.com/mcp', { headers: { Authorization: `Bearer ${token}` } });
 */
export function connectMcp(url: string, { headers = {}, ...job }: RemoteOptions = {}): McpEnd {
  const endpoint = new Endpoint(url, headers);
  const { protocol, hostname } = endpoint.url;
  if (protocol === 'http:' && Object.keys(headers).length > 0 && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname))
    warn(job, `The headers go to ${hostname} unencrypted. Use https if the server has it.`);
  const ends = { input: new PassThrough(), output: new PassThrough() };
  new Connection(endpoint, ends.input, job).run(ends.output).catch((error: Error) => ends.input.destroy(error));
  return ends;
}

class Connection {
  private readonly endpoint: Endpoint;
  private readonly received: PassThrough;
  private readonly job: JobOptions;
  private readonly bodies = new Bodies();
  private readonly closing = new AbortController();
  private readonly open = new Map<string, { stop: AbortController; isModern: boolean; done: Promise<void> }>();
  private readonly schemas = new Map<unknown, unknown>();
  /** The headers that `initialize` settled. */
  private readonly session: Record<string, string> = {};

  constructor(endpoint: Endpoint, received: PassThrough, job: JobOptions) {
    this.endpoint = endpoint;
    this.received = received;
    this.job = job;
  }

  async run(outgoing: PassThrough): Promise<void> {
    for await (const { text } of linesOf(outgoing)) {
      for (const message of [parseExactly(text)?.value ?? Object.fromEntries(outline(text))].flat())
        if (isObject(message)) await this.dispatch(message, text.trimStart()[0] === '[' ? stringify(message) : text);
    }
    const timer = setTimeout(() => this.stopAll(), CLOSE_LIMIT_MS);
    await Promise.all([...this.open.values()].map(({ done }) => done));
    clearTimeout(timer);
    this.stopAll();
    if (this.session['mcp-session-id']) {
      const init = { method: 'DELETE', headers: this.session, signal: AbortSignal.timeout(CLOSE_LIMIT_MS) };
      await this.endpoint.request(init).then((response) => response.body?.cancel(), String);
    }
    this.received.end();
  }

  private stopAll(): void {
    this.closing.abort();
    for (const { stop } of this.open.values()) stop.abort();
  }

  /** Requests overlap. All else is waited for, since what follows may depend on it. */
  private async dispatch(message: Json, body: string): Promise<void> {
    const { id, method, params } = message;
    const isCancellation = method === 'notifications/cancelled';
    const cancelled = isCancellation ? this.open.get(stringify(at(params, 'requestId'))) : undefined;
    cancelled?.stop.abort();
    // From revision 2026-07-28, closing the response is the cancellation.
    if (cancelled?.isModern) return;
    const stop = new AbortController();
    const done = this.post(message, body, stop.signal);
    if (method === undefined || !isId(id)) {
      await Promise.race([done, new Promise((resolve) => setTimeout(resolve, CLOSE_LIMIT_MS).unref())]);
      stop.abort();
      if (method === 'notifications/initialized') void this.listen({}, this.closing.signal);
      return;
    }
    const key = stringify(id);
    this.open.set(key, { stop, isModern: isModern(message), done: done.finally(() => this.open.delete(key)) });
    if (method === 'initialize')
      await Promise.race([done, new Promise((go) => setTimeout(go, CLOSE_LIMIT_MS).unref())]);
  }

  private async post(message: Json, body: string, signal: AbortSignal): Promise<void> {
    const request = message.method !== undefined && isId(message.id) ? message : undefined;
    const position: Position = {};
    try {
      const headers = {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...(isModern(message) ? mirroredHeaders(message, this.schemas) : this.session),
      };
      const response = await this.endpoint.request({ method: 'POST', headers, body, signal });
      if (!response.ok) return await this.relayRefusal(response, request);
      const session = message.method === 'initialize' && response.headers.get('mcp-session-id');
      if (session) this.session['mcp-session-id'] = session;
      if (!request) return await response.body?.cancel();
      const isAnswered = await this.relay(response, position, request).catch((error: unknown) => {
        if (error instanceof TooLarge || position.lastEventId === undefined) throw error;
      });
      if (isAnswered || (position.lastEventId !== undefined && (await this.listen(position, signal, request)))) return;
      throw new Unanswered('ended its response without an answer');
    } catch (error) {
      if (signal.aborted) return;
      const broken =
        error instanceof TooLarge ? `sent over ${MESSAGE_LIMIT_MB} MB` : `broke off (${networkCode(error)})`;
      const problem = `The server at ${this.endpoint.url.origin} ${error instanceof Unanswered ? error.message : broken}.`;
      warn(this.job, problem);
      const ran = request?.method === 'tools/call' ? ' The tool may have run.' : '';
      if (request) await send(this.received, errorReply(request.id, `${NOTICE_MARK} ${problem}${ran}`));
    }
  }

  /** The protocol's own errors come with an HTTP error status, and clients need them to choose a revision. */
  private async relayRefusal(response: Response, request: Json | undefined): Promise<void> {
    const { status } = response;
    let error: unknown;
    for await (const text of this.bodies.messagesIn(response, {}))
      error = at(tryParseJson(this.endpoint.withoutCredentials(text)), 'error');
    if (status === 401 || status === 403)
      throw new Unanswered(`refused access (HTTP ${status}). Check the headers that it is given (--header-env)`);
    if (status === 404 && this.session['mcp-session-id'])
      throw new Unanswered('has ended the session (HTTP 404). Restart the connection');
    if (!request || typeof at(error, 'code') !== 'number') throw new Unanswered(`answered HTTP ${status}`);
    await send(this.received, { jsonrpc: '2.0', id: request.id, error });
  }

  /** Passes on a response's messages, and says whether the answer to `request` was among them. */
  private async relay(response: Response, position: Position, request?: Json): Promise<boolean> {
    for await (const text of this.bodies.messagesIn(response, position)) {
      const members = outline(text);
      const isAnswer = !members.has('method');
      const id = members.get('id');
      const isOurs =
        request && isId(id) && [Number(id) === request.id, stringify(id) === stringify(request.id)].includes(true);
      if (isAnswer && !isOurs) continue;
      if (isAnswer) this.learn(request?.method, text);
      const line = members.has('error') ? this.endpoint.withoutCredentials(text) : text;
      await send(this.received, `${line.replace(/[\r\n]/g, ' ')}\n`);
      if (isAnswer) return true;
    }
    return false;
  }

  private learn(method: unknown, answer: string): void {
    if (method !== 'initialize' && method !== 'tools/list') return;
    const result = at(tryParseJson(answer), 'result');
    const version = at(result, 'protocolVersion');
    if (typeof version === 'string' && /^[\w-]+$/.test(version)) this.session['mcp-protocol-version'] = version;
    for (const tool of [at(result, 'tools') ?? []].flat()) this.schemas.set(at(tool, 'name'), at(tool, 'inputSchema'));
  }

  /** Older revisions have a stream for what the server says unasked, and resume a broken response in the same way. */
  private async listen(position: Position, signal: AbortSignal, request?: Json): Promise<boolean> {
    for (let failures = 0, isFirst = !request; failures < MOST_RETRIES && !signal.aborted; isFirst = false) {
      try {
        const { retryMs = RETRY_MS.usual } = position;
        if (!isFirst) await sleep(Math.min(Math.max(retryMs, RETRY_MS.least), RETRY_MS.most), { signal });
        const resume = position.lastEventId !== undefined && { 'last-event-id': position.lastEventId };
        const headers = { accept: 'text/event-stream', ...this.session, ...resume };
        const response = await this.endpoint.request({ method: 'GET', headers, signal });
        if (!response.ok || !/event-stream/i.test(response.headers.get('content-type') ?? '')) {
          await response.body?.cancel();
          return false;
        }
        failures = 0;
        if (await this.relay(response, position, request)) return true;
      } catch (error) {
        if (error instanceof TooLarge) return false;
        failures++;
      }
    }
    return false;
  }
}
