/** What a client gets in place of an answer that was blocked. It must be valid, and say whether the tool ran. */

import { at, isObject, type Json, stringify } from '../../core/exact-json.ts';
import { REMOVED } from './content.ts';
import type { PendingRequest } from './pending.ts';
import { errorReply, isModern, resultReply, textBlock } from './protocol.ts';

/** A schema with one of these keywords may refuse data whose strings were replaced. */
const CONSTRAINT =
  /"(pattern|patternProperties|format|minLength|maxLength|uniqueItems|minProperties|oneOf|not|contains|if)":(?!\{"(type|description)")|"(not|contains|if)":/;

export interface Withholding {
  notice: string;
  /** The tool's `outputSchema`, if it has one. */
  schema?: unknown;
  _meta?: Json;
}

export function withheldAnswer(answer: Json, asked: PendingRequest | undefined, withholding: Withholding): Json {
  const { id, result } = answer;
  const { notice } = withholding;
  const modern = isModern(asked?.request) || at(result, 'resultType') !== undefined;
  if (!isObject(result) || !asked) return errorReply(id, notice, at(answer, 'error', 'code'));
  if (asked.method === 'tasks/get') return resultReply(id, withheldTask(result, asked, withholding), modern);
  if (asked.method !== 'tools/call' && asked.method !== 'tasks/result') return errorReply(id, notice);
  if (result.resultType === 'input_required') return errorReply(id, `${notice} The tool has not finished.`);
  if (result.resultType === 'task' || isObject(result.task))
    return errorReply(id, `${notice} The tool has started, so do not call it again.`);
  return resultReply(id, withheldResult(result, withholding), modern);
}

/** An agent takes `isError` as a reason to try again, so a tool that succeeded must not seem to have failed. */
function withheldResult(result: Json, { notice, schema, _meta }: Withholding): Json {
  if (result.isError === true)
    return { content: [textBlock(`${notice} The tool reported an error.`)], isError: true, _meta };
  const text = `${notice} The tool ran and reported no error, so do not repeat the call.`;
  const content = [textBlock(text)];
  if (schema === undefined) return { content, _meta };
  // Clients throw unless a result that is no error fits the tool's schema.
  if (result.structuredContent === undefined || CONSTRAINT.test(stringify(schema)))
    return { content, isError: true, _meta };
  return { content, structuredContent: emptied(result.structuredContent, wordsOf(schema), [text]), _meta };
}

function wordsOf(schema: unknown, words = new Set<string>()): Set<string> {
  if (typeof schema === 'string') words.add(schema);
  else if (Array.isArray(schema)) for (const item of schema) wordsOf(item, words);
  else if (isObject(schema)) wordsOf(Object.entries(schema), words);
  return words;
}

/** The same shape, with no text but the schema's own. Some clients show only this, so it carries the notice too. */
function emptied(value: unknown, words: Set<string>, notices: string[]): unknown {
  if (typeof value === 'string') return words.has(value) ? value : (notices.pop() ?? REMOVED);
  if (Array.isArray(value)) return value.map((item) => emptied(item, words, notices));
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([key]) => words.has(key));
  return Object.fromEntries(members.map(([key, member]) => [key, emptied(member, words, notices)]));
}

/** The task's state, built afresh so that none of the server's text is in it. */
function withheldTask(task: Json, { request }: PendingRequest, withholding: Withholding): Json {
  const { notice, _meta } = withholding;
  const status = ['working', 'completed', 'cancelled'].find((each) => each === task.status) ?? 'failed';
  const time = (text: unknown): string => new Date((typeof text === 'string' && Date.parse(text)) || 0).toISOString();
  const numbers = ['ttl', 'ttlMs', 'pollInterval', 'pollIntervalMs'].filter(
    (key) => typeof task[key] === 'number' || task[key] === null,
  );
  const inner = isObject(task.result) ? withheldResult(task.result, withholding) : undefined;
  return {
    taskId: at(request, 'params', 'taskId'),
    status,
    statusMessage: notice,
    createdAt: time(task.createdAt),
    lastUpdatedAt: time(task.lastUpdatedAt),
    ...Object.fromEntries(numbers.map((key) => [key, task[key]])),
    ...(status === 'completed' && inner && { result: { resultType: 'complete', ...inner } }),
    ...(status === 'failed' && { error: errorReply(null, notice, at(task, 'error', 'code')).error }),
    _meta,
  };
}
