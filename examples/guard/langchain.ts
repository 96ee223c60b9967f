import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { createGuard, guardTools } from 'browsesafe-ts/guard';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';

const guard = createGuard({ policy: { version: 1, tools: { fetch_page: { effect: 'read' } } } });

const fetchPage = tool(async ({ url }) => (await fetch(url)).text(), {
  name: 'fetch_page',
  description: 'Fetch a web page',
  schema: z.object({ url: z.string() }),
});

export async function answer(model: BaseChatModel, task: string): Promise<string | undefined> {
  const tools = guardTools(guard.conversation({ task }), [fetchPage]);
  const { messages } = await createAgent({ model, tools }).invoke({ messages: task });
  return messages.at(-1)?.text;
}
