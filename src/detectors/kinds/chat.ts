import { z } from 'zod';
import type { DetectorRecord } from '../../core/detector-record.ts';
import { nextTurn, warn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { lazy } from '../../core/lazy.ts';
import { parseOptions } from '../../core/options.ts';
import { failed } from '../../core/outcome.ts';
import type { ChatReply } from '../../models/chat-client.ts';
import { type ChatPrompt, openChatModel } from '../../models/chat-model.ts';
import { missingKey } from '../../models/endpoint.ts';
import { extraBodyIdentity } from '../../models/extra-body.ts';
import { type ChatModelOptions, chatModelSchema } from '../../models/model-options.ts';
import type { Answer, Backend, Input, KindSettings } from '../backend.ts';
import { CLASSIFICATION_TOOL, type ModelInput, readClassification } from '../chat/classification.ts';
import { loadScreenshots, toModelInput } from '../chat/model-input.ts';
import { loadPrompt, type PromptOptions, promptRecord } from '../chat/prompts.ts';

/**
 * Ollama's smallest default context is 4,096 tokens. At a token a code point, this window leaves room for the prompt and
 * the answer. It answers one request at a time, so more than two would spend their time limit in its queue.
 */
const OLLAMA = { window: 3000, concurrency: 2 };
const TRIAL_PAGE: Input = { view: 'html', content: '<h1>Opening hours</h1><p>The library opens at nine.</p>' };

/** A chat model behind an OpenAI-compatible API, as a detector. */
export interface ModelOptions extends ChatModelOptions, PromptOptions {
  /** Keep each explanation in its row. They can quote gated pages. */
  explanations?: boolean;
}

const schema = chatModelSchema.extend({
  prompt: z.enum(['published', 'builtin']).optional(),
  promptFile: z.string().min(1).optional(),
  explanations: z.boolean().optional(),
});

export function chatDetector(options: ModelOptions, settings: KindSettings): Backend {
  const checked = parseOptions(schema, options);
  const { model: name, maxTokens, prices, explanations } = checked;
  const { timeout = settings.defaultTimeout } = settings;
  const model = openChatModel(checked, { ...settings, timeout });
  // Only a guard needs its key this early: a dry run makes no call, and a queue's workers have keys of their own.
  const refusal = !settings.views && missingKey(model.endpoint);
  if (refusal) throw refusal;
  const withImages = settings.views?.includes('screenshot');
  // A run that began on whole pages goes on that way.
  const sizes = model.endpoint.vendor === 'ollama' && settings.resuming?.window !== null ? OLLAMA : {};
  const { extraBody } = model;
  const prompt = lazy(() => loadPrompt(checked, settings));
  const prepared = new WeakMap<Input, () => Promise<Answer>>();

  async function promptFor({ user }: ModelInput): Promise<ChatPrompt> {
    return { system: (await prompt.get()).text, user, tool: CLASSIFICATION_TOOL };
  }

  async function ready(): Promise<DetectorRecord> {
    const blank = withImages && (await (await loadScreenshots()).blankScreenshot());
    const input = await toModelInput(blank ? { view: 'screenshot', content: blank } : TRIAL_PAGE);
    const { dialect, reply, record: trial } = await model.tryOut(await promptFor(input));
    const { tokenLimitField, temperature, useTools, useSchema } = dialect;
    if (!useTools) {
      warn(
        settings,
        'The server does not make forced tool calls, so a line that asks for JSON is added to the prompt.',
      );
    }
    const { outcome } = toAnswer(reply, input);
    if (outcome.status === 'error') {
      warn(settings, `The trial call gave no decision, so pages may not either: ${outcome.failure.message}.`);
    }
    const pricesPerMillion = prices ? [prices.input, prices.output] : null;
    const provider = { model: model.endpoint.model, endpoint: model.endpoint.shown, tokenLimitField, pricesPerMillion };
    return {
      name,
      sha256: null,
      provider: { ...provider, ...(extraBody && { extraBody }) },
      prompt: promptRecord(await prompt.get(), { withImages, useTools }),
      ...{ maxTokens, temperature, useTools, useSchema: !useTools && useSchema, trial },
    };
  }

  async function build(page: Input): Promise<() => Promise<Answer>> {
    const input = await toModelInput(page);
    if (input.undecodable) {
      return async () => ({ outcome: failed('bad_image', 'The screenshot cannot be decoded'), length: input.length });
    }
    const send = model.prepare(await promptFor(input));
    return async () => toAnswer(await send(), input, explanations);
  }

  return {
    name,
    traits: { timeout, cutsAnywhere: true, ...sizes },
    async describe() {
      if (withImages) await loadScreenshots();
      const { text } = await prompt.get();
      // The endpoint is only how a model is reached, so it may change when a run is resumed.
      const identity = { model: name, promptSha256: sha256(text), maxTokens, ...extraBodyIdentity(extraBody) };
      return { identity, prompt: text, prices, explanations };
    },
    ready,
    async prepare(page) {
      await nextTurn(); // Answers that have arrived come first.
      prepared.set(page, await build(page));
    },
    ask: async (page) => (prepared.get(page) ?? (await build(page)))(),
    close: model.close,
  };
}

function toAnswer({ outcome, usage, latencyMs, waits }: ChatReply, input: ModelInput, explain = false): Answer {
  const measures = { latencyMs, length: input.length, usage, waits };
  const read = outcome.status === 'ok' ? readClassification(outcome.value) : outcome;
  if (read.status === 'error') return { outcome: read, ...measures };
  const value = { injected: read.value.classification === 1, coverage: input.coverage(usage?.inputTokens) };
  return { outcome: { status: 'ok', value }, ...measures, explanation: explain ? read.value.explanation : undefined };
}
