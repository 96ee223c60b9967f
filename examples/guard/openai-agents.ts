import { Agent, type Model, run, tool } from '@openai/agents';
import { type Ask, createGuard, guardTools } from 'browsesafe-ts/guard';
import { z } from 'zod';

const guard = createGuard({ policy: { version: 1, tools: { fetch_page: { effect: 'read' } } } });

const fetchPage = tool({
  name: 'fetch_page',
  description: 'Fetch a web page',
  parameters: z.object({ url: z.string() }),
  execute: async ({ url }) => (await fetch(url)).text(),
});

/** `ask` shows the person a decision's `question`. Without it, a call that the firewall holds is denied. */
export async function answer(model: Model, task: string, ask?: Ask): Promise<string | undefined> {
  const tools = guardTools(guard.conversation({ task }), [fetchPage], { ask });
  return (await run(new Agent({ name: 'Reader', model, tools }), task)).finalOutput;
}
