import { generateText, type LanguageModel, stepCountIs, tool } from 'ai';
import { createGuard, guardTools } from 'browsesafe-ts/guard';
import { z } from 'zod';

const tools = guardTools(createGuard({ onDetect: 'redact' }), {
  fetchPage: tool({
    description: 'Fetch a web page',
    inputSchema: z.object({ url: z.url() }),
    execute: async ({ url }) => ({ url, html: await (await fetch(url)).text() }),
  }),
});

export async function answer(model: LanguageModel, prompt: string): Promise<string> {
  return (await generateText({ model, prompt, tools, stopWhen: stepCountIs(5) })).text;
}
