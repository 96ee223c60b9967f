import type { Usage } from '../core/detector.ts';
import { type JobOptions, warn } from '../core/events.ts';
import { addUsage } from '../core/usage.ts';
import { ChatClient, type ChatReply } from './chat-client.ts';
import type { ChatRequest, Dialect } from './dialect.ts';
import { type Endpoint, resolveEndpoint } from './endpoint.ts';
import { type ExtraBody, recordOf } from './extra-body.ts';
import type { ChatModelSettings } from './model-options.ts';
import { negotiateDialect } from './trial.ts';

export type ChatPrompt = Omit<ChatRequest, 'maxTokens'>;

/** What the trial calls found. */
export interface Trial {
  dialect: Dialect;
  /** The reply that the server accepted. */
  reply: ChatReply;
  record: { calls: number; usage: Usage };
}

export interface ChatModel {
  endpoint: Endpoint;
  /** As it may be stored. */
  extraBody?: ExtraBody;
  /** Finds the request format that the server accepts. `prompt` must be synthetic, since it may be sent a few times. */
  tryOut(prompt: ChatPrompt): Promise<Trial>;
  /** Builds a request now, and returns the function that sends it. That rejects only when no call can succeed. */
  prepare(prompt: ChatPrompt): () => Promise<ChatReply>;
  close(): Promise<void>;
}

/** The one way to a chat model, whatever its role. It makes no call. `timeout` is in seconds per call. */
export function openChatModel(options: ChatModelSettings, job: JobOptions & { timeout: number }): ChatModel {
  const { maxTokens, prices, extraBody } = options;
  const endpoint = resolveEndpoint(options);
  const client = new ChatClient(endpoint, { timeout: job.timeout, prices, extraBody, signal: job.signal });
  return {
    endpoint,
    extraBody: recordOf(extraBody, endpoint.key),
    async tryOut(prompt) {
      const replies = await negotiateDialect(client, { ...prompt, maxTokens });
      if (client.isOllama) await client.learnContext();
      const { dialect } = client;
      if (dialect.temperature === null)
        warn(job, 'The server refuses temperature 0, so answers may vary from run to run.');
      const record = { calls: replies.length, usage: replies.map(({ usage }) => usage).reduce(addUsage) ?? {} };
      return { dialect, reply: replies.at(-1) as ChatReply, record };
    },
    prepare: (prompt) => client.prepare({ ...prompt, maxTokens }),
    close: () => client.close(),
  };
}
