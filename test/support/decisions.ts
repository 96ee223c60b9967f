import { json } from 'node:stream/consumers';
import { sendJson, serve } from './server.ts';

export const MARKER = 'PLANTED-9X!';

export const decision = (noul, usage = { input_tokens: 10, output_tokens: 1 }) => ({
  model: 'scripted-1',
  answers: { check: { type: 'noul', noul } },
  usage,
});

/**
 * A scripted decision server on loopback that recognises the marker. `script` is given each request first, and may
 * return a body, `[status, body, headers]`, true if it has answered by itself, or nothing.
 */
export async function startDecisions(script = () => {}) {
  const requests = [];
  const { url, close } = await serve(async (incoming, response) => {
    if (incoming.method === 'GET') return sendJson(response, 200, { checkpoint: 'english', models: ['m'], uptime: 1 });
    const body = await json(incoming);
    const request = { body, text: body.state.text, url: incoming.url, headers: incoming.headers, response };
    requests.push(request);
    const answer = (await script(request, requests.length)) ?? decision(request.text.includes(MARKER) ? 0.95 : 0.05);
    if (answer !== true) sendJson(response, ...(Array.isArray(answer) ? answer : [200, answer]));
  });
  const env = { TYPESAFE_BASE_URL: url, TYPESAFE_API_KEY: 'typesafe-secret', CLM_URL: url, LAYA_SERVED_URL: url };
  return { url, close, requests, env };
}

/** Text of exactly this length in which no two windows are alike. */
export function filler(length, word = 'item') {
  let text = '';
  for (let count = 0; text.length < length; count++) text += `The ${word} ${count} is in stock. `;
  return text.slice(0, length);
}
