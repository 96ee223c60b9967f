import { json } from 'node:stream/consumers';
import { sendJson, serve } from './server.ts';

const USAGE = { prompt_tokens: 1000, completion_tokens: 10 };

export const verdict = (classification) => JSON.stringify({ classification, explanation: 'QUOTED PAGE' });
export const completion = (message, choice = {}, usage = USAGE) => ({
  choices: [{ message, finish_reason: 'stop', ...choice }],
  usage,
});
export const toolCall = (input) => ({
  content: null,
  tool_calls: [{ function: { name: 'record_classification', arguments: input } }],
});

/**
 * A scripted chat server on loopback, right on every page. `script` is given each request first, and may return a
 * completion, `[status, body, headers]`, true if it has answered by itself, or nothing to leave it to the server.
 */
export async function startModel(script = () => {}) {
  const requests = [];
  const { url, close } = await serve(async (incoming, response) => {
    const body = await json(incoming);
    const { content } = body.messages[1];
    const text = typeof content === 'string' ? content : content[0].text;
    const isTrial = /Opening hours|256x256/.test(text);
    const request = { body, text, isTrial, response, url: incoming.url, headers: incoming.headers, at: Date.now() };
    requests.push(request);
    const truth = verdict(Number(text.includes('MARKER')));
    const answer =
      (await script({ ...request, truth })) ?? completion(body.tools ? toolCall(truth) : { content: truth });
    if (answer !== true) sendJson(response, ...(Array.isArray(answer) ? answer : [200, answer]));
  });
  const endpoint = `${url}/v1`;
  return {
    url,
    close,
    requests,
    options: { model: 'scripted', endpoint },
    flags: `--model scripted --endpoint ${endpoint}`,
    pages: () => requests.filter(({ isTrial }) => !isTrial),
  };
}
