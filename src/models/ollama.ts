/** Ollama answers a prompt that is over its context with a 200, after it has dropped the part that does not fit. */
import { z } from 'zod';
import type { Usage } from '../core/detector.ts';
import { tryParseJson } from '../core/json.ts';

/** Its smallest default, for a server that does not say what it has. */
const DEFAULT_CONTEXT = 4096;
/** A cut keeps a few of the first tokens besides, so its count is this near to the context or to half of it. */
const SLACK = 8;

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int().min(1) })) });

export function isOllamaAnswer(body: unknown): boolean {
  return (body as { system_fingerprint?: unknown } | null | undefined)?.system_fingerprint === 'fp_ollama';
}

/** The context that `model` is loaded with, in tokens, from the text of `/api/ps`. */
export function readContext(text: string, model: string): number {
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const loaded = loadedSchema.safeParse(tryParseJson(text)).data?.models;
  return loaded?.find(({ name }) => names.includes(name.toLowerCase()))?.context_length ?? DEFAULT_CONTEXT;
}

/**
 * Whether part of the prompt was dropped. Some versions cut it to the context and others to half of that, and an answer
 * that fills the context pushes the start of the prompt out.
 */
export function wasCut({ inputTokens = 0, outputTokens = 0 }: Usage, context: number): boolean {
  if (inputTokens > context) return false; // The context is larger than we knew.
  return inputTokens + outputTokens >= context - SLACK || Math.abs(inputTokens - context / 2) <= SLACK;
}
