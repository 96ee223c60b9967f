/** What the proxy knows of MCP, up to revision 2026-07-28. */
import { at, ExactNumber, type Json } from '../../core/exact-json.ts';

export const MODERN_VERSION = '2026-07-28';
export const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
export const CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';
export const SERVER_KEY = 'io.modelcontextprotocol/serverInfo';
export const PARSE_ERROR = -32700;
const INTERNAL_ERROR = -32603;

/** The protocol's own keys and constants. They say nothing to a model, and a cut would break them. All else is checked. */
export const VOCABULARY: ReadonlySet<string> = new Set(
  `jsonrpc 2.0 id method params result error code message data _meta resultType complete input_required
  content contents structuredContent isError type text image audio resource resource_link blob uri name title description
  mimeType text/plain text/html text/markdown application/json image/png image/jpeg size annotations audience priority
  lastModified icons src messages role user assistant ttlMs cacheScope public private nextCursor ${SERVER_KEY} version
  tools prompts resources resourceTemplates inputSchema outputSchema object string number integer boolean array
  properties required inputRequests requestState task taskId status statusMessage working completed failed cancelled
  createdAt lastUpdatedAt ttl pollInterval pollIntervalMs ping roots/list sampling/createMessage elicitation/create
  notifications/progress progressToken progress total notifications/cancelled requestId notifications/message level
  notifications/tools/list_changed notifications/prompts/list_changed notifications/resources/list_changed
  $schema https://json-schema.org/draft/2020-12/schema http://json-schema.org/draft-07/schema# additionalProperties items
  enum default minimum maximum readOnlyHint destructiveHint idempotentHint openWorldHint execution taskSupport forbidden
  debug info notice warning critical alert emergency`.split(/\s+/),
);

export type Id = string | number | ExactNumber;

export function isId(value: unknown): value is Id {
  return typeof value === 'string' || typeof value === 'number' || value instanceof ExactNumber;
}

/** From revision 2026-07-28, every request names its version and every result its type. */
export function isModern(request: Json | undefined): boolean {
  return at(request, 'params', '_meta', VERSION_KEY) !== undefined;
}

export function errorReply(id: unknown, message: string, code: unknown = INTERNAL_ERROR): Json {
  return { jsonrpc: '2.0', id, error: { code: typeof code === 'number' ? code : INTERNAL_ERROR, message } };
}

export function resultReply(id: unknown, result: Json, modern: boolean): Json {
  return { jsonrpc: '2.0', id, result: modern ? { resultType: 'complete', ...result } : result };
}

export const textBlock = (text: string): Json => ({ type: 'text', text });

/** The text blocks of a tool's result, as one text. */
export function textOf(result: unknown): string {
  const blocks = [at(result, 'content')].flat().map((block) => at(block, 'text'));
  return blocks.filter((text) => typeof text === 'string').join('\n');
}
