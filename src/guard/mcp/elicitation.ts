/** Puts the firewall's questions to the person, in whichever way the client's revision has. */
import { LRUCache } from 'lru-cache';
import { at, isObject, type Json, stringify } from '../../core/exact-json.ts';
import { sha256 } from '../../core/hash.ts';
import { CAPABILITIES_KEY, isModern } from './protocol.ts';

const KEY = 'browsesafe';
/** Of this many open questions, the oldest is forgotten. Its call is then asked about again. */
const MOST_OPEN = 1000;

interface Open {
  call: string;
  question: string;
  /** The server's own, which the call came with and must go on with. */
  original: { requestState: unknown; inputResponses: unknown };
}

/** A call is known by its tool and arguments, so that an answer cannot be moved to another. */
export function callKey(request: Json): string {
  const { name, uri, arguments: input } = isObject(request.params) ? request.params : ({} as Json);
  return sha256(stringify([request.method, name, uri, input], true));
}

/** A form with no fields: accepting it is the approval. */
function form(message: string): Json {
  return { method: 'elicitation/create', params: { message, requestedSchema: { type: 'object', properties: {} } } };
}

export class Elicitation {
  /** What the client declared in `initialize`, before revision 2026-07-28. */
  capabilities: unknown;

  /** The server never learns it, so it can neither answer our questions nor pose as us. */
  private readonly prefix = `${KEY}-${crypto.randomUUID()}-`;
  private readonly waiting = new Map<string, (accepted: boolean) => void>();
  private readonly open = new LRUCache<string, Open>({ max: MOST_OPEN });
  private readonly toClient: (message: Json) => Promise<void>;

  constructor(toClient: (message: Json) => Promise<void>) {
    this.toClient = toClient;
  }

  canAsk(request: Json): boolean {
    const declared = isModern(request) ? at(request, 'params', '_meta', CAPABILITIES_KEY) : this.capabilities;
    const modes = at(declared, 'elicitation');
    return isObject(modes) && ('form' in modes || !('url' in modes));
  }

  /** Before revision 2026-07-28, a question is a request to the client. */
  ask(question: string, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    const id = this.prefix + crypto.randomUUID();
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      signal.addEventListener('abort', () => {
        if (!this.waiting.delete(id)) return;
        void this.toClient({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
        resolve(false);
      });
      void this.toClient({ jsonrpc: '2.0', id, ...form(question) });
    });
  }

  /** Whether this message from the client answers `ask`. */
  takeAnswer({ id, method, result }: Json): boolean {
    if (method !== undefined || !this.isOurs(id)) return false;
    this.waiting.get(id)?.(at(result, 'action') === 'accept');
    this.waiting.delete(id);
    return true;
  }

  /** From revision 2026-07-28, a question is a result, and the client repeats the call with the answer. */
  inputRequired(request: Json, question: string): Json {
    const requestState = this.prefix + crypto.randomUUID();
    const original = {
      requestState: at(request, 'params', 'requestState'),
      inputResponses: at(request, 'params', 'inputResponses'),
    };
    this.open.set(requestState, { call: callKey(request), question, original });
    const result = { resultType: 'input_required', inputRequests: { [KEY]: form(question) }, requestState };
    return { jsonrpc: '2.0', id: request.id, result };
  }

  /** The request as the server should see it, and the answer that came with it. Each answer counts once. */
  unwrap(request: Json): { request: Json; answer?: { question: string; accepted: boolean } } {
    const state = at(request, 'params', 'requestState');
    if (!this.isOurs(state)) return { request };
    const open = this.open.get(state);
    this.open.delete(state);
    const action = at(request, 'params', 'inputResponses', KEY, 'action');
    const { requestState, inputResponses } = open?.original ?? {};
    const unwrapped = { ...request, params: { ...(request.params as Json), requestState, inputResponses } };
    if (open?.call !== callKey(request) || action === undefined) return { request: unwrapped };
    return { request: unwrapped, answer: { question: open.question, accepted: action === 'accept' } };
  }

  private isOurs(value: unknown): value is string {
    return typeof value === 'string' && value.startsWith(this.prefix);
  }
}
