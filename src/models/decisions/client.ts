import { BrowseSafeError } from '../../core/errors.ts';
import { sleep } from '../../core/events.ts';
import { tryParseJson } from '../../core/json.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { keyRejected } from '../endpoint.ts';
import { exchange, type HttpAnswer, openConnections } from '../exchange.ts';
import { type Decision, type DecisionRequest, readDecision } from './protocol.ts';
import type { Route } from './routes.ts';

const HEALTH_LIMIT_S = 2;
const HEALTH_VALUE_LIMIT = 200;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;

/** A client for Jev, CLM and Laya. One deadline covers all the attempts at a decision. */
export class DecisionClient {
  private readonly route: Route;
  private readonly timeout: number;
  private readonly connections = openConnections();

  constructor(route: Route, timeout: number) {
    this.route = route;
    this.timeout = timeout;
  }

  /** Rejects only when no request can succeed, as with a bad key. */
  async decide(request: DecisionRequest): Promise<Decision> {
    const { model, tokenLimit, countsEveryToken } = this.route;
    const sent = await this.send(new TextEncoder().encode(JSON.stringify({ model, ...request })));
    if (sent.status === 'error') return { outcome: sent };
    if (sent.value.status >= 300) return { outcome: this.httpFailure(sent.value) };
    return readDecision(tryParseJson(sent.value.text), countsEveryToken ? tokenLimit : undefined);
  }

  /** What the server says that it is serving, for the record. A server that does not say is no worse for it. */
  async health(): Promise<Record<string, unknown>> {
    const { url, healthKeys } = this.route;
    if (!healthKeys) return {};
    const answer = await exchange(new URL('../health', url), {
      connections: this.connections,
      timeout: HEALTH_LIMIT_S,
    });
    const body = answer.status === 'ok' && answer.value.status === 200 ? tryParseJson(answer.value.text) : undefined;
    const isKept = ([key, value]: [string, unknown]): boolean =>
      healthKeys.includes(key) && JSON.stringify(value).length <= HEALTH_VALUE_LIMIT;
    return Object.fromEntries(Object.entries(body ?? {}).filter(isKept));
  }

  close(): Promise<void> {
    return this.connections.close();
  }

  private async send(body: Uint8Array): Promise<Outcome<HttpAnswer>> {
    const { url, key, retry } = this.route;
    const { connections, timeout } = this;
    const headers = { 'x-request-id': crypto.randomUUID(), ...(key && { authorization: `Bearer ${key}` }) };
    const deadline = performance.now() + timeout * 1000;
    let reconnected = false;
    for (let attempt = 1; ; attempt++) {
      const sent = await exchange(url, { body, headers, connections, timeout, deadline });
      if (attempt >= retry.attempts) return sent;
      if (sent.status === 'error') {
        if (sent.failure.cause !== 'network' || reconnected) return sent;
        reconnected = true;
        continue;
      }
      const wait = Math.min(sent.value.waitMs ?? FIRST_WAIT_MS * attempt, LONGEST_WAIT_MS);
      if (!retry.statuses.includes(sent.value.status) || performance.now() + wait >= deadline) return sent;
      await sleep(wait);
    }
  }

  private httpFailure({ status, text }: HttpAnswer): Outcome<never> {
    const { url, model } = this.route;
    if (status === 401) throw keyRejected(this.route, status);
    if (status === 402 || status === 404 || status < 400) {
      throw new BrowseSafeError('model_unavailable', `${url.host} does not serve ${model} to us (HTTP ${status})`, {
        hint: status === 402 ? 'Add credit.' : "Check the server's address and the model's name.",
      });
    }
    if (status === 413 || (status === 400 && text.includes('max_tokens_exceeded'))) {
      return failed('window_overflow', `HTTP ${status}: the text does not fit the model`);
    }
    if (status === 429 || status === 529) return failed('rate_limit', `HTTP ${status}`);
    return failed(status < 500 && status !== 408 ? 'refusal' : 'server', `HTTP ${status}`);
  }
}
