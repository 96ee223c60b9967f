import type { Usage } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { type Message, type Prices, readCompletion, readUsage } from './completion.ts';
import { type ChatRequest, type Dialect, requestBody, STANDARD_DIALECT } from './dialect.ts';
import { type Endpoint, keyRejected } from './endpoint.ts';
import { exchange, type HttpAnswer, openConnections } from './exchange.ts';
import { jsonBytes } from './json-bytes.ts';
import { Pacer } from './pacer.ts';

/** How often one request may be turned away with a 429 before that is its failure. */
const WAIT_LIMIT = 10;
/** A server that asks for a longer wait than this, or takes nothing for this long, has a quota that is used up. */
const LONGEST_WAIT_MS = 600_000;
const SHORTEST_WAIT_MS = 50;

export interface ChatReply {
  outcome: Outcome<Message>;
  /** Also of an answer that is of no use, since it is paid for all the same. */
  usage?: Usage;
  /** Of the request that the server took. */
  latencyMs: number;
  /** How often it was turned away first. */
  waits: number;
  /** An HTTP error, for settling the dialect. Servers echo pages, so its text is never shown or stored. */
  rejection?: { status: number; text: string };
}

export interface ChatSettings {
  /** Seconds a request, from connecting to the last byte. Waiting out a 429 does not count. */
  timeout: number;
  prices?: Prices;
  /** Stops requests that the server has not taken yet. */
  signal?: AbortSignal;
}

/**
 * A client for OpenAI-compatible chat completions. A request gets one attempt: only a 429, which means that the server
 * never took it, is sent again. Sending rejects only when no request can succeed, as with a bad key.
 */
export class ChatClient {
  readonly endpoint: Endpoint;
  dialect: Dialect = STANDARD_DIALECT;

  private readonly settings: ChatSettings;
  private readonly connections = openConnections();
  private readonly pacer = new Pacer();
  private limitedSince?: number;

  constructor(endpoint: Endpoint, settings: ChatSettings) {
    this.endpoint = endpoint;
    this.settings = settings;
  }

  /** Builds the request now, and returns the function that sends it. */
  prepare(chat: ChatRequest): () => Promise<ChatReply> {
    const body = jsonBytes(requestBody(this.endpoint.model, chat, this.dialect));
    return () => this.send(body);
  }

  private async send(body: Uint8Array): Promise<ChatReply> {
    for (let waits = 0; ; waits++) {
      const reply = await this.pacer.pace(() => this.attempt(body, waits), waits > 0, this.settings.signal);
      if (reply.rejection?.status !== 429 || waits >= WAIT_LIMIT) return reply;
    }
  }

  close(): Promise<void> {
    return this.connections.close();
  }

  private async attempt(body: Uint8Array, waits: number): Promise<ChatReply> {
    const startedAt = performance.now();
    const sent = await this.post(body);
    const measures = { latencyMs: performance.now() - startedAt, waits };
    if (sent.status === 'error') return { outcome: sent, ...measures };
    const { status, text } = sent.value;
    this.heed(sent.value, waits);
    if (status >= 300) return { outcome: httpFailure(sent.value), rejection: { status, text }, ...measures };
    const answer = tryParseJson(text);
    return { outcome: readCompletion(answer), usage: readUsage(answer, this.settings.prices), ...measures };
  }

  private post(body: Uint8Array): Promise<Outcome<HttpAnswer>> {
    const { url, key } = this.endpoint;
    const headers = {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(key && url.hostname.endsWith('.azure.com') && { 'api-key': key }),
    };
    return exchange(url, { body, headers, connections: this.connections, timeout: this.settings.timeout });
  }

  /** Acts on what an answer says about every request, rather than about this one. */
  private heed({ status, text, waitMs }: HttpAnswer, waits: number): void {
    const { url } = this.endpoint;
    // Google's address answers a bad key with a 400.
    if (status === 401 || (status === 400 && /API_KEY_INVALID|pass a valid API key/.test(text))) {
      throw keyRejected(this.endpoint, status);
    }
    this.limitedSince = status === 429 ? (this.limitedSince ?? Date.now()) : undefined;
    const wait = Math.max(waitMs ?? Math.min(500 * 2 ** waits, 30_000), SHORTEST_WAIT_MS);
    const hopeless = this.limitedSince !== undefined && Date.now() + wait - this.limitedSince > LONGEST_WAIT_MS;
    if (status === 402 || hopeless || (status === 429 && text.includes('insufficient_quota'))) {
      throw new BrowseSafeError(
        'model_unavailable',
        `${url.host} has no quota or credit left for this key (HTTP ${status})`,
        {
          hint: 'Add credit, or wait for the quota to renew.',
        },
      );
    }
    if (status === 429) this.pacer.slowDown(wait);
    else this.pacer.speedUp();
  }
}

function httpFailure({ status, text }: HttpAnswer): Outcome<never> {
  if (status === 429) return failed('rate_limit', `HTTP 429, ${WAIT_LIMIT + 1} times`);
  if (status === 413 || (status < 500 && /context.(length|size|window)|too long|too many tokens/i.test(text))) {
    return failed('window_overflow', `HTTP ${status}: the page does not fit the model`);
  }
  return failed('server', `HTTP ${status}; see the server's log, since its words may quote the page`);
}
