import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { View } from '../core/detector.ts';
import { type JobOptions, warn } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { jpegSize } from '../core/jpeg.ts';
import { parseOptions } from '../core/options.ts';
import { failed } from '../core/outcome.ts';
import { addUsage } from '../metrics/usage.ts';
import { ChatClient, type ChatReply } from '../models/chat-client.ts';
import type { ChatRequest } from '../models/dialect.ts';
import { resolveEndpoint } from '../models/endpoint.ts';
import { type ChatModelOptions, chatModelSchema } from '../models/model-options.ts';
import { requireCost, settleDialect } from '../models/trial.ts';
import { blankScreenshot, loadSharp } from '../pages/screenshot-segments.ts';
import { CLASSIFICATION_TOOL, readClassification } from './classification.ts';
import { type ModelInput, toModelInput } from './model-input.ts';
import { loadPrompt, type PromptOptions } from './prompts.ts';
import { PUBLISHED } from './published-prompt.ts';
import type { Answer, Ask, DetectorRecord, StartedDetector, StoredContent } from './started-detector.ts';

const TRIAL_PAGE: StoredContent = { view: 'html', content: '<h1>Opening hours</h1><p>The library opens at nine.</p>' };

/** A chat model behind an OpenAI-compatible API, as a detector. */
export interface ModelOptions extends ChatModelOptions, PromptOptions {
  /** Keep each explanation in its row. They can quote gated pages. */
  explanations?: boolean;
}

/** What a model needs to know of the run that it serves. */
export interface ModelSettings extends JobOptions {
  timeout: number;
  views: readonly View[];
  /** Whether the pages are the published benchmark's. */
  onBenchmark: boolean;
  offline: boolean;
  maxCost?: number;
}

const schema = chatModelSchema.extend({
  prompt: z.enum(['published', 'builtin']).optional(),
  promptFile: z.string().min(1).optional(),
  explanations: z.boolean().optional(),
});

export async function startModel(options: ModelOptions, settings: ModelSettings): Promise<StartedDetector> {
  const { maxTokens, prices, explanations, ...checked } = parseOptions(schema, options);
  const endpoint = resolveEndpoint(checked);
  const withImages = settings.views.includes('screenshot');
  if (withImages) await loadSharp();
  const prompt = await loadPrompt(checked, settings);
  const promptHash = sha256(prompt.text);
  const client = new ChatClient(endpoint, { timeout: settings.timeout, prices, signal: settings.signal });
  const requestFor = (user: ChatRequest['user']): ChatRequest => ({
    system: prompt.text,
    user,
    maxTokens,
    tool: CLASSIFICATION_TOOL,
  });

  async function ready(): Promise<DetectorRecord> {
    const page = withImages ? { view: 'screenshot' as const, content: await blankScreenshot() } : TRIAL_PAGE;
    const replies = await settleDialect(client, requestFor((await toModelInput(page)).user));
    checkTrial(replies.at(-1) as ChatReply, client, settings);
    const { tokenLimitField, temperature, useTools, useSchema } = client.dialect;
    const pricesPerMillion = prices ? [prices.input, prices.output] : null;
    return {
      name: checked.model,
      sha256: null,
      provider: { model: endpoint.model, endpoint: endpoint.shown, tokenLimitField, pricesPerMillion },
      prompt: { name: prompt.name, sha256: promptHash, leaderboard: promptHash === PUBLISHED.sha256 },
      maxTokens,
      temperature,
      useTools,
      useSchema: !useTools && useSchema,
      trial: { calls: replies.length, usage: replies.map(({ usage }) => usage).reduce(addUsage) },
    };
  }

  async function prepare(page: StoredContent): Promise<Ask> {
    await nextTurn(); // Answers that have arrived come first.
    if (page.view === 'screenshot') await loadSharp(); // A worker of a queue is not told the views beforehand.
    const input = await toModelInput(page).catch(() => undefined);
    if (!input) {
      const length = jpegSize(page.content as Buffer)?.height ?? 0;
      return async () => ({ outcome: failed('bad_image', 'The screenshot cannot be decoded'), latencyMs: 0, length });
    }
    const send = client.prepare(requestFor(input.user));
    return async () => toAnswer(await send(), input, explanations);
  }

  // The endpoint is how a model is reached, so it may change between a run and its resumption.
  const identity = { model: checked.model, promptSha256: promptHash, maxTokens };
  return {
    loaded: async () => ({ identity, prompt: prompt.text, prices, explanations }),
    ready,
    prepare,
    close: () => client.close(),
  };
}

function toAnswer({ outcome, usage, latencyMs, waits }: ChatReply, input: ModelInput, explain = false): Answer {
  const measures = { latencyMs, length: input.length, usage, waits };
  const read = outcome.status === 'ok' ? readClassification(outcome.value) : outcome;
  if (read.status === 'error') return { outcome: read, ...measures };
  const value = { injected: read.value.classification === 1, coverage: input.coverage(usage?.inputTokens) };
  return { outcome: { status: 'ok', value }, ...measures, explanation: explain ? read.value.explanation : undefined };
}

function checkTrial({ outcome, usage }: ChatReply, { dialect }: ChatClient, settings: ModelSettings): void {
  if (settings.maxCost !== undefined) requireCost(usage);
  if (!dialect.useTools)
    warn(settings, 'The server does not make forced tool calls, so a line that asks for JSON is added to the prompt.');
  if (dialect.temperature === null)
    warn(settings, 'The server refuses temperature 0, so answers may vary from run to run.');
  const read = outcome.status === 'ok' ? readClassification(outcome.value) : outcome;
  if (read.status === 'error')
    warn(settings, `The trial call gave no decision, so pages may not either: ${read.failure.message}.`);
}
