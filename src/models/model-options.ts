import { z } from 'zod';
import type { Prices } from './completion.ts';
import type { EndpointOptions } from './endpoint.ts';
import { type ExtraBody, extraBodySchema } from './extra-body.ts';

/** A chat model behind an OpenAI-compatible API. */
export interface ChatModelOptions extends EndpointOptions {
  /** The most that an answer may take, thinking included. Default: 4,096. */
  maxTokens?: number;
  /** Dollars a million tokens, for servers that do not report cost. */
  prices?: Prices;
  /** More fields for every request, such as `{ reasoning_effort: 'low' }`. */
  extraBody?: ExtraBody;
}

export type ChatModelSettings = z.output<typeof chatModelSchema>;

export const chatModelSchema = z.strictObject({
  model: z.string().trim().min(1),
  endpoint: z.string().trim().min(1).optional(),
  apiKey: z.string().optional(),
  maxTokens: z.int().min(1).default(4096),
  prices: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  extraBody: extraBodySchema.optional(),
});
