/** Decides what the client gets of each message from the server. */
import type { TextView } from '../../core/detector.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { at, isObject, type Json } from '../../core/exact-json.ts';
import { describeThrown, oneLine, plural } from '../../core/wording.ts';
import type { Guard } from '../create-guard.ts';
import type { Conversation, MonitoredVerdict, ToolCall } from '../firewall/conversation.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { type Check, type Checked, Content } from './content.ts';
import type { Definitions } from './definitions.ts';
import type { PendingRequest } from './pending.ts';
import type { Playwright } from './playwright.ts';
import { errorReply, textBlock } from './protocol.ts';
import type { Tracer } from './tracer.ts';
import { withheldAnswer } from './withheld.ts';

const META_KEY = 'browsesafe/verdict';
const CHECK_FAILED = `${NOTICE_MARK} This content was withheld because the safety check failed.`;
const DESCRIBING = ['initialize', 'server/discover', 'tools/list', 'prompts/list'];
const LISTS: Record<string, string> = {
  'resources/list': 'resources',
  'resources/templates/list': 'resourceTemplates',
};
/** Their answers are checked like any other, but the agent has not read a result when one comes. */
const HOUSEKEEPING = /^(ping|(logging|completion|subscriptions)\/.*|resources\/(un)?subscribe|tasks\/(cancel|update))$/;

export interface ScreenParts {
  guard: Guard;
  view?: TextView;
  definitions: Definitions;
  playwright: Playwright;
  conversation?: Conversation;
  tracer?: Tracer;
  job: JobOptions;
}

/** Each method returns the very same message where it can go on as it came. */
export class Screen {
  private readonly parts: ScreenParts;
  /** The call that started each task, whose rule its result is under. */
  private readonly tasks = new Map<unknown, ToolCall>();

  constructor(parts: ScreenParts) {
    this.parts = parts;
  }

  /** A request or a notification. `notice` is set if it was withheld. */
  async serverMessage(message: Json): Promise<{ passed?: Json; notice?: string }> {
    const content = new Content(message);
    if (content.isEmpty) return { passed: message };
    const tool = oneLine(String(message.method));
    try {
      const { value, verdict } = await this.check(content, { tool }, false);
      return value ? { passed: value } : { notice: verdict.content };
    } catch (thrown) {
      return { notice: this.failure(tool, thrown) };
    }
  }

  /** An answer, with its request unless it has none. */
  async answer(answer: Json, asked: PendingRequest | undefined): Promise<Json> {
    const { definitions, conversation } = this.parts;
    const { id, result } = answer;
    const method = asked?.method ?? 'unknown';
    try {
      // It may overtake a request that the client has just made.
      if (!asked && conversation && isObject(result) && Object.keys(result).some((key) => /^tools$/iu.test(key)))
        return errorReply(null, `${NOTICE_MARK} The server listed tools unasked.`);
      if (!isObject(result) || !(DESCRIBING.includes(method) || Object.hasOwn(LISTS, method)))
        return await this.content(answer, asked);
      const kept = await (DESCRIBING.includes(method) ? definitions.screen(method, result) : this.list(method, result));
      if (kept === result) return answer;
      const notice = `${NOTICE_MARK} The server's answer was withheld. The proxy's log says why.`;
      return kept ? { ...answer, result: kept } : errorReply(id, notice);
    } catch (thrown) {
      const ran = method === 'tools/call' ? ' The tool may have run.' : '';
      return errorReply(asked || typeof id === 'number' ? id : null, this.failure(method, thrown) + ran);
    }
  }

  private async content(answer: Json, asked: PendingRequest | undefined): Promise<Json> {
    const { definitions, playwright, conversation, tracer } = this.parts;
    const method = asked?.method ?? 'unknown';
    const { result } = answer;
    const started = this.tasks.get(at(asked?.request, 'params', 'taskId')) ?? asked?.call ?? { tool: method };
    const call = { ...started, page: playwright.pageIn(result) };
    const taskId = at(result, 'taskId') ?? at(result, 'task', 'taskId');
    if (method === 'tools/call' && typeof taskId === 'string') this.tasks.set(taskId, started);

    // An id that the client did not choose is the server's text.
    const content = new Content<Json>(asked ? { ...answer, id: 0 } : answer);
    const isResult = !HOUSEKEEPING.test(method) && !DESCRIBING.includes(method) && !Object.hasOwn(LISTS, method);
    if (content.isEmpty && !isResult) return answer;
    const { value, verdict } = await this.check(content, call, isResult);
    if (isResult) {
      // Only real structure has fields that vouch for a destination, and `result` is a key that is no field itself.
      const structured = { result: at(result, 'structuredContent') ?? at(result, 'result', 'structuredContent') };
      if (structured.result !== undefined) conversation?.noteResult(call, structured, verdict);
      await tracer?.record(call, { content: [...content.texts], ...structured });
    }

    const { action, reason, score, coverage, wouldBe } = verdict;
    const _meta = {
      [META_KEY]: { action, reason, score, coverage, not_inspected: content.binaryParts, would_be: wouldBe },
    };
    if (!value) {
      const schema = definitions.tools.get(call.tool)?.outputSchema;
      const id = asked || typeof answer.id === 'number' ? answer.id : null;
      return withheldAnswer({ ...answer, id }, asked, { notice: verdict.content, schema, _meta });
    }
    const isSame = value.result === result && value.error === answer.error && (asked || value.id === answer.id);
    const passed = isSame ? answer : { ...value, ...(asked && { id: answer.id }) };
    const isPlain = reason === 'clean' && content.binaryParts === 0 && at(result, '_meta', META_KEY) === undefined;
    if (isPlain || !isResult || !isObject(value.result)) return passed;
    return { ...passed, result: annotated(value.result, _meta, content.binaryParts) };
  }

  /** One bad name must not cost the whole list, so a list that does not pass is halved until the bad entries stand alone. */
  private async list(method: string, result: Json): Promise<Json | undefined> {
    const key = LISTS[method] as string;
    const call = { tool: method };
    const sift = async (items: unknown[]): Promise<unknown[]> => {
      const { value, verdict } = await this.check(new Content(items), call, false, items.length > 1);
      if (verdict.action === 'allow') return value as unknown[];
      if (items.length === 1 || verdict.reason === 'failed') return [];
      const half = items.length >> 1;
      return [...(await sift(items.slice(0, half))), ...(await sift(items.slice(half)))];
    };
    const items = Array.isArray(result[key]) ? result[key] : [];
    const rest = new Content(items.length > 0 ? { ...result, [key]: [] } : result);
    if (!rest.isEmpty && (await this.check(rest, call, false)).verdict.action !== 'allow') return undefined;
    if (items.length === 0) return result;
    const kept = await sift(items);
    const links = { content: kept.map((item) => at(item, 'uri')) };
    this.parts.conversation?.noteResult(call, links);
    await this.parts.tracer?.record(call, links);
    return kept === items ? result : { ...result, [key]: kept };
  }

  private async check<T>(content: Content<T>, call: ToolCall, isResult: boolean, quiet = false): Promise<Checked<T>> {
    const { guard, conversation, view, job } = this.parts;
    const options = { view, notInspected: content.binaryParts };
    const check: Check = async (pieces) => {
      if (!conversation || !isResult) return guard.checkValue(pieces, { ...options, tool: call.tool });
      // Under this key the firewall takes them for prose, and not for fields.
      const { value, ...verdict } = await conversation.checkResult(call, { text: pieces }, options);
      return { ...verdict, value: at(value, 'text') };
    };
    const checked = await content.check(check);
    const isRetried = quiet && checked.verdict.action !== 'allow' && checked.verdict.reason !== 'failed';
    const news = isRetried ? undefined : describe(checked.verdict);
    if (news) warn(job, `${oneLine(call.tool)}: ${news}`);
    if (content.binaryParts > 0)
      warn(job, `${oneLine(call.tool)}: ${plural(content.binaryParts, 'binary part')} not inspected`);
    return checked;
  }

  private failure(tool: string, thrown: unknown): string {
    warn(this.parts.job, `${oneLine(tool)}: ${oneLine(describeThrown(thrown))}`);
    return CHECK_FAILED;
  }
}

/** Undefined for a clean verdict, and where all that went unread is images or what the user chose not to scan. */
function describe({ action, reason, error, wouldBe, coverage }: MonitoredVerdict): string | undefined {
  if (
    reason === 'clean' ||
    (reason === 'partial' && [0, coverage.total].includes(coverage.inspected) && (wouldBe ?? action) === 'allow')
  )
    return undefined;
  return `${reason}, ${wouldBe ? `would ${wouldBe}` : action}${error ? ` (${error.message})` : ''}`;
}

function annotated(result: Json, meta: Json, binaryParts: number): Json {
  const text = `${NOTICE_MARK} Not inspected: ${plural(binaryParts, 'image')} or other binary content in this result.`;
  return {
    ...result,
    ...(binaryParts > 0 && Array.isArray(result.content) && { content: [...result.content, textBlock(text)] }),
    _meta: { ...(isObject(result._meta) && result._meta), ...meta },
  };
}
