import { z } from 'zod';
import { sha256 } from '../../core/hash.ts';
import { parseOptions } from '../../core/options.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { type ChatPrompt, openChatModel } from '../../models/chat-model.ts';
import { finalJson, type Message } from '../../models/completion.ts';
import { extraBodyIdentity } from '../../models/extra-body.ts';
import { type ChatModelOptions, chatModelSchema } from '../../models/model-options.ts';
import { requireCost } from '../../models/trial.ts';
import type { CallUsage } from '../contracts.ts';
import { unwrap } from './callback.ts';
import type { RoleSettings, Started } from './role.ts';

/** What a model is asked in one role, and the tool with which it answers. */
export interface RolePrompt<Answer> {
  system: string;
  name: string;
  description: string;
  answer: z.ZodType<Answer>;
  /** A synthetic question for the trial call, which finds out what the server accepts. */
  sample: string;
}

/** Throws a `CallFailure` where there is no answer. */
export type AskModel<Answer> = (question: string) => Promise<{ answer: Answer; usage: CallUsage }>;

/** The two ends of a long text, since what matters in a reply often comes last. */
export function excerpt(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length / 2)} […] ${text.slice(-length / 2)}`.toWellFormed();
}

function readAnswer<Answer>({ text, toolCalls }: Message, prompt: RolePrompt<Answer>): Outcome<Answer> {
  const call = toolCalls.find(({ name }) => name === prompt.name);
  const json: Outcome<unknown> = call ? { status: 'ok', value: call.input } : finalJson(text);
  if (json.status === 'error') return json;
  const { data } = prompt.answer.safeParse(json.value);
  return data ? { status: 'ok', value: data } : failed('bad_answer', `The model's answer does not fit ${prompt.name}`);
}

export function startModelRole<Answer>(
  options: ChatModelOptions,
  prompt: RolePrompt<Answer>,
  settings: RoleSettings,
): Started<AskModel<Answer>> {
  const checked = parseOptions(chatModelSchema, options);
  const model = openChatModel(checked, settings);
  const { system, name, description } = prompt;
  const { $schema: _, ...parameters } = z.toJSONSchema(prompt.answer, {
    override: ({ jsonSchema }) => delete jsonSchema.default,
  });
  const inText = `Reply with one JSON object and nothing else. Its schema: ${JSON.stringify(parameters.properties)}`;
  const requestFor = (user: string): ChatPrompt => ({
    system,
    user,
    tool: { name, description, parameters, inText },
  });
  return {
    async call(question) {
      const reply = await model.prepare(requestFor(question))();
      const outcome = reply.outcome.status === 'ok' ? readAnswer(reply.outcome.value, prompt) : reply.outcome;
      // A request that the server turned away was not billed.
      const usage = reply.rejection ? { modelCalls: 0 } : { modelCalls: 1, ...reply.usage };
      return { answer: unwrap({ outcome, usage }), usage };
    },
    loaded: async () => ({ name: checked.model, promptSha256: sha256(system), ...extraBodyIdentity(model.extraBody) }),
    async ready() {
      const { record } = await model.tryOut(requestFor(prompt.sample));
      if (settings.needsCost) requireCost(record.usage, checked.model);
    },
    close: model.close,
  };
}
