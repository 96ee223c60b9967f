import type { Usage } from '../core/detector.ts';
import { tryParseJson } from '../core/json.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { type Message, type Prices, readCompletion, readUsage } from './completion.ts';
import { type ChatRequest, type Dialect, requestBody, STANDARD_DIALECT } from './dialect.ts';
import type { Endpoint } from './endpoint.ts';
import { exchange, type HttpAnswer, openConnections } from './exchange.ts';
import type { ExtraBody } from './extra-body.ts';
import { jsonBytes } from './json-bytes.ts';
import { isOllamaAnswer, readContext, wasCut } from './ollama.ts';
import { Pacer } from './pacer.ts';
import { readError } from './vendor-errors.ts';

const LOOK_UP_LIMIT_S = 5;

export interface ChatReply {
  outcome: Outcome<Message>;
  /** What there is of an answer that was cut off or refused. */
  unfinished?: Message;
  /** Also of an answer that is of no use, since it is paid for all the same. */
  usage?: Usage;
  /** Of the request that the server took. */
  latencyMs: number;
  /** How often it was turned away first. */
  waits: number;
  /** An HTTP error, for finding the dialect. Servers echo pages, so its text is never shown or stored. */
  rejection?: { status: number; text: string };
}

export interface ChatSettings {
  /** Timeout per request, in seconds, from connecting to the last byte. Waiting out a 429 does not count. */
  timeout: number;
  prices?: Prices;
  extraBody?: ExtraBody;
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
  /** Known from the model's name, or else from the first answer. */
  isOllama: boolean;

  private readonly settings: ChatSettings;
  private readonly connections = openConnections();
  private readonly pacer: Pacer;
  /** In tokens, for a server that cuts a longer prompt and does not say so. */
  private silentContext?: number;

  constructor(endpoint: Endpoint, settings: ChatSettings) {
    this.endpoint = endpoint;
    this.settings = settings;
    this.isOllama = endpoint.vendor === 'ollama';
    this.pacer = new Pacer(endpoint, settings.signal);
  }

  /** Builds the request now, and returns the function that sends it. */
  prepare(chat: ChatRequest): () => Promise<ChatReply> {
    const body = jsonBytes({ ...this.settings.extraBody, ...requestBody(this.endpoint.model, chat, this.dialect) });
    return () => this.send(body);
  }

  /** Asks Ollama for the context of the model, which a call must have loaded. From then on a cut prompt is a failure. */
  async learnContext(): Promise<void> {
    const { url, model } = this.endpoint;
    const sent = await this.request(new URL('../../api/ps', url), LOOK_UP_LIMIT_S);
    this.silentContext = readContext(sent.status === 'ok' ? sent.value.text : '', model);
  }

  close(): Promise<void> {
    return this.connections.close();
  }

  private async send(body: Uint8Array): Promise<ChatReply> {
    const { endpoint, settings, silentContext } = this;
    const { sent, ...measures } = await this.pacer.send(() => this.request(endpoint.url, settings.timeout, body));
    if (sent.status === 'error') return { outcome: sent, ...measures };
    const { status, text } = sent.value;
    if (status >= 300) {
      return { outcome: this.httpFailure(sent.value, measures.waits), rejection: { status, text }, ...measures };
    }
    const answer = tryParseJson(text);
    this.isOllama ||= isOllamaAnswer(answer);
    const usage = readUsage(answer, settings.prices);
    if (usage && silentContext && wasCut(usage, silentContext)) {
      const message = `Ollama cut the text to fit its context of ${silentContext} tokens`;
      return { outcome: failed('window_overflow', message), usage, ...measures };
    }
    return { ...readCompletion(answer), usage, ...measures };
  }

  private request(url: URL, timeout: number, body?: Uint8Array): Promise<Outcome<HttpAnswer>> {
    const { key } = this.endpoint;
    const headers = {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(key && url.hostname.endsWith('.azure.com') && { 'api-key': key }),
    };
    return exchange(url, { body, headers, connections: this.connections, timeout });
  }

  private httpFailure(answer: HttpAnswer, waits: number): Outcome<never> {
    const cause = readError(answer, this.endpoint) ?? 'server';
    const details = {
      rate_limit: `, ${waits + 1} times`,
      window_overflow: ': the page does not fit the model',
      refusal: ": the server's content filter refused the page",
      server: "; see the server's log, since its words may quote the page",
    };
    return failed(cause, `HTTP ${answer.status}${details[cause]}`);
  }
}
