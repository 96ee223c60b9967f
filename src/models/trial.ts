import type { Usage } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { quote } from '../core/wording.ts';
import type { ChatClient, ChatReply } from './chat-client.ts';
import { type ChatRequest, type Dialect, STANDARD_DIALECT } from './dialect.ts';
import { keyRejected, missingKey } from './endpoint.ts';

type Setting = keyof Dialect;

const FALLBACK: Dialect = { tokenLimitField: 'max_tokens', temperature: null, useTools: false, useSchema: false };

/** How a server's complaint names each standard setting. */
const MENTIONS: [Setting, RegExp][] = [
  ['tokenLimitField', /max_completion_tokens/i],
  ['temperature', /temperature/i],
  ['useTools', /tool|function.call/i],
  ['useSchema', /response.format|json.schema/i],
];

/** Every set of settings to fall back on, those that keep the tool first. */
const FALLBACK_SETS = ([[], ['useTools'], ['useTools', 'useSchema']] as Setting[][]).flatMap((answer) =>
  ([[], ['tokenLimitField'], ['temperature'], ['tokenLimitField', 'temperature']] as Setting[][]).map((rest) => [
    ...answer,
    ...rest,
  ]),
);

/**
 * Finds a dialect that the server accepts and leaves the client speaking it. `request` must be synthetic, since it may
 * be sent a few times. Returns every reply, the accepted one last; throws if the server cannot be used at all.
 */
export async function negotiateDialect(client: ChatClient, request: ChatRequest): Promise<ChatReply[]> {
  const refusal = missingKey(client.endpoint);
  if (refusal) throw refusal;
  const replies: ChatReply[] = [];
  // Ollama takes `max_completion_tokens` and then ignores it.
  const needed = new Set<Setting>(client.isOllama ? ['tokenLimitField'] : []);
  for (const fallbacks of FALLBACK_SETS) {
    if ([...needed].some((setting) => !fallbacks.includes(setting))) continue;
    client.dialect = { ...STANDARD_DIALECT, ...Object.fromEntries(fallbacks.map((key) => [key, FALLBACK[key]])) };
    const reply = await client.prepare(request)();
    replies.push(reply);
    const { outcome, rejection } = reply;
    if (client.isOllama && !fallbacks.includes('tokenLimitField')) {
      needed.add('tokenLimitField');
    } else if (rejection) {
      const blamed = blamedSetting(rejection.text, fallbacks);
      // A plain 400 may be about any setting, so the others are tried in turn. Refused requests cost nothing.
      if (![400, 422].includes(rejection.status) && !(blamed && [404, 500, 501].includes(rejection.status))) break;
      if (blamed) needed.add(blamed);
    } else if (outcome.status === 'error') {
      if (!['token_limit', 'refusal'].includes(outcome.failure.cause)) break;
      return request.tool && client.dialect.useTools ? tryWithoutTools(client, request, replies) : replies;
    } else if (request.tool && client.dialect.useTools && outcome.value.toolCalls.length === 0) {
      needed.add('useTools');
    } else {
      return replies;
    }
  }
  throw unusable(client, request, replies.at(-1) as ChatReply);
}

/** A small model whose server ignores the forced tool rambles until it is cut off, but answers when held to a schema. */
async function tryWithoutTools(client: ChatClient, request: ChatRequest, replies: ChatReply[]): Promise<ChatReply[]> {
  const { dialect } = client;
  client.dialect = { ...dialect, useTools: false };
  const reply = await client.prepare(request)();
  if (reply.outcome.status === 'ok') return [...replies, reply];
  client.dialect = dialect;
  return [reply, ...replies];
}

/** Refuses a limit on cost if a trial call's `usage` shows that cost cannot be counted. With no trial call, it refuses nothing. */
export function requireCost(usage: Usage | undefined, model?: string): void {
  if (!usage || usage.costUsd !== undefined) return;
  const counted = usage.inputTokens !== undefined;
  const message = `A limit on cost cannot be kept: ${model ? quote(model) : 'the server'} reports no ${counted ? 'cost' : 'tokens'}`;
  throw new BrowseSafeError('bad_option', message, {
    hint: counted ? "Give that model's prices, as with --input-price and --output-price." : 'Leave the limit out.',
  });
}

/** The standard setting that a complaint names first; some servers go on to echo the whole request. */
function blamedSetting(text: string, fallbacks: readonly Setting[]): Setting | undefined {
  const param = (tryParseJson(text) as { error?: { param?: unknown } } | null | undefined)?.error?.param;
  const complaint = `${typeof param === 'string' ? param : ''} ${text}`;
  return MENTIONS.map(([setting, pattern]) => ({ setting, at: complaint.search(pattern) }))
    .filter(({ setting, at }) => at >= 0 && !fallbacks.includes(setting))
    .sort((a, b) => a.at - b.at)[0]?.setting;
}

function unusable({ endpoint }: ChatClient, request: ChatRequest, { outcome, rejection }: ChatReply): BrowseSafeError {
  const { shown, model } = endpoint;
  const status = rejection?.status ?? 0;
  const images = Array.isArray(request.user) ? ' that it reads images,' : '';
  if (status === 403) return keyRejected(endpoint, status);
  const isLimited = outcome.status === 'error' && outcome.failure.cause === 'rate_limit';
  if (status >= 300 && status < 500 && !isLimited) {
    return new BrowseSafeError('bad_option', `${shown} refused a trial call to ${quote(model)} (HTTP ${status})`, {
      hint: `Check the model's name,${images} --max-tokens, any --extra-body, and the endpoint, which usually ends in /v1.`,
    });
  }
  const reason = outcome.status === 'error' ? outcome.failure.message : 'no usable answer';
  return new BrowseSafeError('model_unavailable', `A trial call to ${shown} failed: ${reason}`, {
    hint: `Check that the server is running,${images} and that it is an OpenAI-compatible API. No page was sent.`,
  });
}
