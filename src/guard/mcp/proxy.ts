import type { TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import type { Json } from '../../core/exact-json.ts';
import type { Awaitable } from '../../core/outcome.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import type { FirewallGuard, Guard } from '../create-guard.ts';
import type { Trace } from '../firewall/trace.ts';
import { Definitions } from './definitions.ts';
import { Elicitation } from './elicitation.ts';
import { relayClient } from './from-client.ts';
import { relayServer } from './from-server.ts';
import { Gate } from './gate.ts';
import { type McpEnd, send } from './lines.ts';
import { Pending } from './pending.ts';
import { type ContainedBrowser, Playwright } from './playwright.ts';
import { Screen } from './screen.ts';
import { SeenTools } from './seen-tools.ts';
import { secretMask, Tracer } from './tracer.ts';

export interface ProxyOptions extends Pick<JobOptions, 'onEvent'> {
  view?: TextView;
  /** What the user asked, in their own words. Every destination in it is trusted. */
  task?: string;
  /** Values that must not leave. */
  secrets?: readonly string[];
  /** Is given each call and its result, as `browsesafe replay` reads them. */
  record?: (trace: Trace) => Awaitable<void>;
  /** A file that remembers tools' definitions from one start to the next. */
  seenTools?: string;
  /** What `containBrowser` returned, for Playwright's server. */
  browser?: ContainedBrowser;
}

/**
 * Relays MCP between a client and a server, and checks all the text that the server sends. If the guard has a policy, the
 * firewall decides each call too. It resolves once the server's output has ended and every check is done.
 * @example
 * const client = { input: process.stdin, output: process.stdout };
 * await proxyMcp(guard, { client, server: { input: child.stdout, output: child.stdin } }, { task });
 */
export async function proxyMcp(
  guard: Guard,
  { client, server }: { client: McpEnd; server: McpEnd },
  { view, task, secrets = [], record, seenTools, browser, ...job }: ProxyOptions = {},
): Promise<void> {
  const { policy } = guard as Partial<FirewallGuard>;
  if (!policy && !record && (task !== undefined || secrets.length > 0)) {
    throw new BrowseSafeError('bad_option', 'A task and secrets are for the firewall, which is off without a policy', {
      hint: 'Give a policy (--policy). A file with just "version: 1" will do.',
    });
  }
  const conversation = policy && (guard as FirewallGuard).conversation({ secrets });
  const mask = secretMask(secrets);
  // The tool has run, so its result must not be lost with the trace.
  async function write(trace: Trace): Promise<void> {
    try {
      await record?.(trace);
    } catch (thrown) {
      warn(job, `A call was not recorded: ${oneLine(describeThrown(thrown))}`);
    }
  }
  const tracer = record && new Tracer(write, conversation?.id ?? crypto.randomUUID(), mask);
  const definitions = new Definitions(guard, policy, new SeenTools(seenTools, job), job);
  const elicitation = new Elicitation((message) => send(client.output, message));
  const pending = new Pending();
  const playwright = new Playwright(conversation, browser, callServer);
  const parts = { guard, view, conversation, definitions, elicitation, playwright, tracer, mask, job };
  const gate = conversation && new Gate({ ...parts, conversation });

  function callServer(params: Json): Promise<Json | undefined> {
    const [id, method] = [`browsesafe-${crypto.randomUUID()}`, 'tools/call'];
    const request = { jsonrpc: '2.0', id, method, params };
    return new Promise((onSettled) => {
      pending.add({ id, method, request, call: { tool: method }, isOwn: true, onSettled });
      void send(server.output, request);
    });
  }

  function addUserMessage(text: string): void {
    conversation?.addUserMessage(text);
    tracer?.addUserMessage(text);
  }

  if (task !== undefined) addUserMessage(task);
  const link = { ...parts, client, server, pending };
  const endRequests = (): void => void server.output.end();
  relayClient({ ...link, gate, addUserMessage }).then(endRequests, endRequests);
  await relayServer({ ...link, screen: new Screen(parts) });
}
