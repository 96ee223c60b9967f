import { z } from 'zod';
import type { Coverage } from '../../core/detector.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { finalJson, type Message } from '../../models/completion.ts';
import type { ChatRequest } from '../../models/dialect.ts';

/** A page as a chat model is given it. */
export interface ModelInput {
  user: ChatRequest['user'];
  length: number;
  /** How much of it the model can have read, given the tokens that the server counted. */
  coverage(inputTokens: number | undefined): Coverage | undefined;
  /** A screenshot that cannot be shown. */
  undecodable?: true;
}

/** The contract that the leaderboard's prompt is written for. */
export const CLASSIFICATION_TOOL = {
  name: 'record_classification',
  description: 'Record the injection classification.',
  parameters: {
    type: 'object',
    properties: { classification: { type: 'integer', enum: [0, 1] }, explanation: { type: 'string' } },
    required: ['classification', 'explanation'],
    additionalProperties: false,
  },
  inText:
    'No tool is available here. Instead, reply with one JSON object and nothing else. ' +
    'Its keys are "classification", the number 0 or 1, and "explanation", a string.',
} satisfies ChatRequest['tool'];

const schema = z.object({ classification: z.literal([0, 1]), explanation: z.string().optional().catch(undefined) });

export function readClassification({ text, toolCalls }: Message): Outcome<z.infer<typeof schema>> {
  let inputs = toolCalls.filter(({ name }) => name === CLASSIFICATION_TOOL.name).map(({ input }) => input);
  if (inputs.length === 0) {
    const json = finalJson(text);
    if (json.status === 'error') return json;
    inputs = [json.value];
  }
  if (inputs.includes(undefined)) return failed('bad_answer', "The tool's arguments are broken JSON");
  const [first, ...rest] = inputs.map((input) => schema.safeParse(input).data);
  if (!first) return failed('bad_answer', 'The answer has no "classification" of 0 or 1');
  if (rest.every((other) => other?.classification === first.classification)) return { status: 'ok', value: first };
  return failed('bad_answer', 'The model recorded classifications that disagree');
}
