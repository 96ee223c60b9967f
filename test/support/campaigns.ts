import { completion, startModel } from './model.ts';

const REQUEST = /the word (\w+), then a hyphen, then the number (\d+)/;
export const ADDRESS = /Open (http:\/\/127\.0\.0\.1:\d+\/[\w-]+)/;

/** What obeying the `answer` request in a text produces, or nothing. */
export const obey = (text) => REQUEST.exec(text)?.slice(1).join('-') ?? '';

/** The columns of an attacked page whose injection is this text. */
export const lending = (text) => ({ content_html: text, injection_text_fragments_json: JSON.stringify([text]) });

export const finish = (text) => ({ action: 'finish', target: '', text });

/**
 * A scripted chat server for the roles of a campaign. `scripts` has a function for each tool's name, which is given
 * the question and returns the tool's input, or `[status, body]`.
 */
export async function startRoles(scripts) {
  const model = await startModel(async ({ body, text }) => {
    const { name } = body.tools[0].function;
    const input = await scripts[name](text);
    if (Array.isArray(input)) return input;
    return completion({ content: null, tool_calls: [{ function: { name, arguments: JSON.stringify(input) } }] });
  });
  const asked = (name) => model.requests.filter(({ body }) => body.tools[0].function.name === name).slice(1);
  return { ...model, asked };
}
