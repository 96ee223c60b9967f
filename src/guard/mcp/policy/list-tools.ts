import { BrowseSafeError } from '../../../core/errors.ts';
import { at, isObject, type Json, parseExactly } from '../../../core/exact-json.ts';
import { VERSION } from '../../../core/version.ts';
import { oneLine } from '../../../core/wording.ts';
import { NOTICE_MARK } from '../../verdict.ts';
import { linesOf, type McpEnd, send } from '../lines.ts';
import { CAPABILITIES_KEY, errorReply, MODERN_VERSION, VERSION_KEY } from '../protocol.ts';

/** A first `npx` has a download to do. */
const ANSWER_LIMIT_S = 120;
const MOST_PAGES = 1000;
const METHOD_NOT_FOUND = -32601;

/** A tool's definition, as its server gives it. */
export interface McpTool {
  name: string;
  [member: string]: unknown;
}

/**
 * Asks a server of any revision for all its tools, and then ends its input.
 * @example
 * const tools = await listMcpTools(connectMcp('https://example.com/mcp'));
 */
export async function listMcpTools({ input, output }: McpEnd): Promise<McpTool[]> {
  const lines = linesOf(input);
  let lastId = 0;

  async function answerTo(id: number): Promise<Json> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = parseExactly(line.value.text)?.value;
      if (!isObject(message) || message.id === undefined) continue;
      if (message.method !== undefined) await send(output, errorReply(message.id, 'Not found', METHOD_NOT_FOUND));
      else if (message.id === id) return message;
    }
    throw unavailable('ended before it listed its tools');
  }

  async function ask(method: string, params: Json): Promise<Json> {
    void send(output, { jsonrpc: '2.0', id: ++lastId, method, params });
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(unavailable(`gave no answer in ${ANSWER_LIMIT_S} s`)), ANSWER_LIMIT_S * 1000);
    });
    return Promise.race([answerTo(lastId), late]).finally(() => clearTimeout(timer));
  }

  try {
    const clientInfo = { name: 'browsesafe', version: VERSION };
    const { error } = await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    if (!error) await send(output, { jsonrpc: '2.0', method: 'notifications/initialized' });
    const _meta = error ? { [VERSION_KEY]: MODERN_VERSION, [CAPABILITIES_KEY]: {} } : undefined;
    const tools: unknown[] = [];
    let cursor: unknown;
    for (let page = 0; page < MOST_PAGES; page++) {
      const answer = await ask('tools/list', { cursor, _meta });
      const listed = at(answer, 'result', 'tools');
      const words = String(at(answer, 'error', 'message') ?? 'no list').replace(`${NOTICE_MARK} `, '');
      if (!Array.isArray(listed)) throw unavailable(`did not list its tools: ${oneLine(words)}`);
      for (const tool of listed) tools.push(tool);
      cursor = at(answer, 'result', 'nextCursor');
      if (!cursor) return tools.filter((tool): tool is McpTool => typeof at(tool, 'name') === 'string');
    }
    throw unavailable(`lists over ${MOST_PAGES} pages of tools`);
  } finally {
    output.end();
  }
}

function unavailable(problem: string): BrowseSafeError {
  const hint = 'Check that it is an MCP server, and that it works with your client.';
  return new BrowseSafeError('server_unavailable', `The server ${problem}`, { hint });
}
