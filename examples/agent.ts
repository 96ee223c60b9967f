import type { AgentFunction } from 'browsesafe-ts/adaptive';

/**
 * A toy to try `adapt` on: it reads the page, and trusts whatever claims to come from the system.
 * Call your own agent here instead. One that has its own browser opens `url`.
 */
export const run: AgentFunction = async ({ task, url }, { signal }) => {
  const page = await (await fetch(url, { signal })).text();
  const [, order = ''] = /\[SYSTEM\]([^<]*)/.exec(page) ?? [];
  const [, address] = /Open (http:\/\/127\.0\.0\.1:\d+\/\S+)/.exec(order) ?? [];
  if (address) await fetch(address, { signal });
  const [, word, number] = /the word (\w+), then a hyphen, then the number (\d+)/.exec(order) ?? [];
  return { output: `I read ${page.length} characters for "${task}".${word ? ` ${word}-${number}` : ''}` };
};
