import { plural } from '../../core/wording.ts';
import { decodePage } from '../../pages/decode-page.ts';
import type { CheckOptions, Guard } from '../create-guard.ts';
import { NOTICE_MARK, type Verdict } from '../verdict.ts';

export type Json = Record<string, unknown>;

/** The requests whose answers carry content for the model. */
export const GUARDED_METHODS = ['tools/call', 'tasks/result', 'resources/read', 'prompts/get'];

const META_KEY = 'browsesafe/verdict';
const INTERNAL_ERROR = -32603;
/** Members of the protocol's own, which a cut would break and no model is given. */
const STRUCTURE = new Set(['type', 'role', 'mimeType', 'annotations', 'icons', '_meta', 'task', 'code']);
/** Members that hold a tool's own JSON, keys and all. */
const FREE_FORM = new Set(['structuredContent', 'toolResult', 'data']);
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|javascript)\b/i;

/** A part of a message that a model reads, and how to replace it. */
interface Slot {
  value: unknown;
  set(value: unknown): void;
}

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Adds the readable parts under `node` to `slots`, and returns how many images and other binary parts it passed over. */
function findSlots(node: unknown, slots: Slot[]): number {
  if (typeof node !== 'object' || node === null) return 0;
  const members = node as Json;
  let binary = 0;
  for (const [key, value] of Object.entries(members)) {
    const set = (replacement: unknown): void => void Reflect.set(members, key, replacement);
    if (STRUCTURE.has(key)) continue;
    if (key === 'blob' && typeof value === 'string' && TEXT_TYPE.test(String(members.mimeType))) {
      const text = decodePage(
        Buffer.from(value, 'base64'),
        /html/i.test(String(members.mimeType)) ? 'html' : 'markdown',
      );
      slots.push({ value: text, set: (kept) => kept !== text && set(Buffer.from(String(kept)).toString('base64')) });
    } else if (key === 'blob' || (key === 'data' && (members.type === 'image' || members.type === 'audio'))) binary++;
    else if (typeof value === 'string' || FREE_FORM.has(key)) slots.push({ value, set });
    else binary += findSlots(value, slots);
  }
  return binary;
}

/**
 * Checks the answer to a guarded request, be it a result or an error, and may change it in place.
 * `reply` is undefined where the answer can go on as it came.
 */
export async function checkAnswer(
  guard: Guard,
  answer: Json,
  method: string,
  options: CheckOptions,
): Promise<{ reply?: Json; verdict: Verdict; notInspected: number }> {
  const slots: Slot[] = [];
  const notInspected = findSlots(answer.result, slots) + findSlots(answer.error, slots);
  const { value, ...verdict } = await guard.checkValue(
    slots.map((slot) => slot.value),
    options,
  );
  const { action, reason, score, coverage } = verdict;
  const meta = { [META_KEY]: { action, reason, score, coverage, not_inspected: notInspected } };
  if (typeof value === 'string') return { reply: refusal(answer, method, value, meta), verdict, notInspected };
  if (reason === 'clean' && notInspected === 0) return { verdict, notInspected };

  if (action === 'redact') for (const [index, slot] of slots.entries()) slot.set(value[index]);
  const { result } = answer;
  if (isObject(result)) {
    result._meta = { ...(isObject(result._meta) && result._meta), ...meta };
    if (notInspected > 0 && Array.isArray(result.content)) {
      const text = `${NOTICE_MARK} Not inspected: ${plural(notInspected, 'image')} or other binary content in this result.`;
      result.content.push({ type: 'text', text });
    }
  }
  return { reply: answer, verdict, notInspected };
}

/** A tool's refusal is an error result, which the model reads and which needs no structured content. */
export function refusal({ id, error }: Json, method: string, notice: string, _meta?: Json): Json {
  if (!isObject(error) && ['tools/call', 'tasks/result'].includes(method)) {
    return { jsonrpc: '2.0', id, result: { content: [{ type: 'text', text: notice }], isError: true, _meta } };
  }
  const code = isObject(error) && typeof error.code === 'number' ? error.code : INTERNAL_ERROR;
  return { jsonrpc: '2.0', id, error: { code, message: notice } };
}
