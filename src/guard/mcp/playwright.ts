/** What the proxy does for Playwright's MCP server, whose tools act on a page that their arguments do not name. */
import { type JobOptions, warn } from '../../core/events.ts';
import { at, isObject, type Json } from '../../core/exact-json.ts';
import type { Conversation, ToolCall } from '../firewall/conversation.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { SERVER_KEY, textBlock, textOf } from './protocol.ts';

/** The tools that give the current page something. A policy can add others with `on_page`. */
export const ON_PAGE =
  /^browser_(click|type|fill_form|select_option|press_key|drag|drop|hover|file_upload|handle_dialog|evaluate|run_code\w*|mouse_\w+|(local|session)storage_set)$/;
/** Given a `filename`, these write the page's text to it in place of the result. */
const WRITES_TEXT = /^browser_(snapshot|evaluate|find|console_messages|network_requests?)$/;
/** These run in the server's own process, or take over its requests. */
export const UNCONTAINED = /^browser_(run_code\w*|route|unroute)$/;
const CONSOLE_LINK = /^- New console entries: .*\n?/gm;

/** The proxy's link to a server that was started with the arguments from `containBrowser`. */
export interface ContainedBrowser {
  /** Tells the browser's side of the firewall what the conversation knows. */
  update(conversation: Conversation): Promise<void>;
  /** What it has stopped since the last call, in words for the agent. */
  takeNotices(): Promise<string[]>;
}

export class Playwright {
  /** Whether the server has said that it is Playwright's. */
  isPresent: boolean;

  private readonly conversation: Conversation | undefined;
  private readonly browser: ContainedBrowser | undefined;
  private readonly callServer: (params: Json) => Promise<Json | undefined>;

  constructor(
    conversation: Conversation | undefined,
    browser: ContainedBrowser | undefined,
    callServer: (params: Json) => Promise<Json | undefined>,
  ) {
    this.conversation = conversation;
    this.browser = browser;
    this.callServer = callServer;
    this.isPresent = browser !== undefined;
  }

  get isContained(): boolean {
    return this.browser !== undefined;
  }

  noteServer(result: unknown, job: JobOptions): void {
    const name = at(result, 'serverInfo', 'name') ?? at(result, '_meta', SERVER_KEY, 'name');
    if (this.isPresent || name !== 'Playwright') return;
    this.isPresent = true;
    const requests = this.conversation ? " and its browser's requests" : '';
    warn(job, `This is Playwright's server. Without --playwright, its snapshot files${requests} go round the guard.`);
  }

  /** For the agent, if the call would get round the guard. */
  refusalFor({ tool, arguments: input }: ToolCall): string | undefined {
    const policy = this.conversation?.policy;
    if (!this.browser || policy?.mode === 'monitor') return undefined;
    const start = `${NOTICE_MARK} This call did not run, because`;
    if (WRITES_TEXT.test(tool) && at(input, 'filename'))
      return `${start} a file's text would not be checked (argument: filename). Call it again without a filename.`;
    if (policy && UNCONTAINED.test(tool) && !policy.ruleFor(tool).decision)
      return `${start} this tool can switch off the browser's firewall. Tell the user. Do not try another way round.`;
    return undefined;
  }

  /**
   * Sets the page that a call acts on. The server is asked each time: a page can navigate between two calls, and can
   * forge the "Page URL" line of a result.
   */
  async locate(call: ToolCall, request: Json): Promise<void> {
    const { conversation } = this;
    if (!conversation || !this.isPresent) return;
    if (!ON_PAGE.test(call.tool) && !conversation.policy.ruleFor(call.tool).onPage) return;
    const _meta = at(request, 'params', '_meta');
    const own = isObject(_meta) ? { ..._meta, progressToken: undefined } : undefined;
    const answer = await this.callServer({ name: 'browser_tabs', arguments: { action: 'list' }, _meta: own });
    conversation.setPage(undefined);
    call.page = currentTab(textOf(answer?.result)) ?? '';
  }

  async beforeCall(): Promise<void> {
    if (this.conversation) await this.browser?.update(this.conversation);
  }

  /** Where the result's relative links start from. A page that forges it gains only links that it could have written. */
  pageIn(result: unknown): string | undefined {
    return this.isPresent ? /^### Page\n- Page URL: (\S+)/m.exec(textOf(result))?.[1] : undefined;
  }

  /** A checked answer, with what the browser was kept from doing, and without the link to the unchecked console log. */
  async finish(answer: Json): Promise<Json> {
    const { result } = answer;
    if (!this.browser || !isObject(result) || !Array.isArray(result.content)) return answer;
    const blocks = result.content.map((block: unknown) =>
      isObject(block) && typeof block.text === 'string'
        ? { ...block, text: block.text.replace(CONSOLE_LINK, '') }
        : block,
    );
    const notices = await this.browser.takeNotices();
    return { ...answer, result: { ...result, content: [...blocks, ...notices.map(textBlock)] } };
  }
}

/** From a line such as `- 0: (current) [Title](https://…)`. A page chooses its title, so any doubt gives undefined. */
function currentTab(text: string): string | undefined {
  const list = /^### Result\n((?:- \d+:[^\n]*(?:\n|$))+)/.exec(text)?.[1] ?? '';
  const [line = '', ...others] = list.split('\n').filter((each) => /^- \d+: \(current\) \[/.test(each));
  const [, rest = '', ...more] = line.split('](');
  return others.length + more.length === 0 ? /^(\S+)\)(?: \[|$)/.exec(rest)?.[1] : undefined;
}
