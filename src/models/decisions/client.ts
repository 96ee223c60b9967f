import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, sleep } from '../../core/events.ts';
import { tryParseJson } from '../../core/json.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { exchange, type HttpAnswer, openConnections } from '../exchange.ts';
import { Pacer } from '../pacer.ts';
import { readError } from '../vendor-errors.ts';
import { type DecisionReply, type DecisionRequest, readDecision } from './protocol.ts';
import type { Route } from './routes.ts';

const HEALTH_LIMIT_S = 2;
const HEALTH_VALUE_LIMIT = 1000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;

/**
 * A client for Jev, CLM and Laya. One deadline covers all the attempts at a decision. Only in a `run`, where no agent is
 * waiting, do all calls wait out a rate limit together, after which the deadline starts again.
 */
export class DecisionClient {
  private readonly route: Route;
  private readonly timeout: number;
  private readonly connections = openConnections();
  private readonly pacer?: Pacer;

  constructor(route: Route, timeout: number, run?: JobOptions) {
    this.route = route;
    this.timeout = timeout;
    this.pacer = run && new Pacer(route, run.signal);
  }

  /** Rejects only when no request can succeed, as with a bad key. */
  async decide(request: DecisionRequest): Promise<DecisionReply> {
    const { model, tokenLimit, countsEveryToken } = this.route;
    const body = new TextEncoder().encode(JSON.stringify({ model, ...request }));
    const { sent, ...measures } = (await this.pacer?.send(() => this.send(body))) ?? { sent: await this.send(body) };
    if (sent.status === 'error') return { outcome: sent, ...measures };
    if (sent.value.status >= 300) return { outcome: this.httpFailure(sent.value), ...measures };
    return { ...readDecision(tryParseJson(sent.value.text), countsEveryToken ? tokenLimit : undefined), ...measures };
  }

  /** What the server says that it is serving, for the record. Empty if it does not say. */
  async health(): Promise<Record<string, unknown>> {
    const { url, healthKeys } = this.route;
    if (!healthKeys) return {};
    const answer = await exchange(new URL('../health', url), {
      headers: this.authorization(),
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

  private authorization(): Record<string, string> {
    return this.route.key ? { authorization: `Bearer ${this.route.key}` } : {};
  }

  private async send(body: Uint8Array): Promise<Outcome<HttpAnswer>> {
    const { url, retry } = this.route;
    const { connections, timeout } = this;
    const headers = { 'x-request-id': crypto.randomUUID(), ...this.authorization() };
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
      if (this.pacer && sent.value.status === 429) return sent;
      const wait = Math.min(sent.value.waitMs ?? FIRST_WAIT_MS * attempt, LONGEST_WAIT_MS);
      if (!retry.statuses.includes(sent.value.status) || performance.now() + wait >= deadline) return sent;
      await sleep(wait);
    }
  }

  private httpFailure(answer: HttpAnswer): Outcome<never> {
    const { url, model } = this.route;
    const { status } = answer;
    const cause = readError(answer, this.route);
    if (status === 404 || status < 400) {
      throw new BrowseSafeError('model_unavailable', `${url.host} does not serve ${model} (HTTP ${status})`, {
        hint: "Check the server's address and the model's name.",
      });
    }
    if (cause === 'window_overflow') return failed(cause, `HTTP ${status}: the text does not fit the model`);
    if (cause === 'rate_limit' || status === 529) return failed('rate_limit', `HTTP ${status}`);
    return failed(status < 500 && status !== 408 ? 'refusal' : 'server', `HTTP ${status}`);
  }
}
