/** From revision 2026-07-28, a request repeats parts of its body in headers, and a server refuses it if they differ. */
import { at, ExactNumber, isObject, type Json } from '../../../core/exact-json.ts';
import { VERSION_KEY } from '../protocol.ts';

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

function encoded(text: string): string {
  const isPlain = !/[^ -~]|^ | $/.test(text) && !(text.startsWith('=?base64?') && text.endsWith('?='));
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** `schemas` has each tool's `inputSchema`, which names the arguments that are to be repeated. */
export function mirroredHeaders({ method, params }: Json, schemas: Map<unknown, unknown>): Record<string, string> {
  const version = at(params, '_meta', VERSION_KEY);
  if (typeof version !== 'string') return {};
  const name = at(params, 'name') ?? at(params, 'uri') ?? at(params, 'taskId');
  return {
    'mcp-protocol-version': encoded(version),
    'mcp-method': encoded(String(method)),
    ...(typeof name === 'string' && { 'mcp-name': encoded(name) }),
    ...(method === 'tools/call' && Object.fromEntries(argumentHeaders(schemas.get(name), at(params, 'arguments')))),
  };
}

function* argumentHeaders(schema: unknown, input: unknown): Generator<[string, string]> {
  const properties = at(schema, 'properties');
  for (const [key, property] of Object.entries(isObject(properties) ? properties : {})) {
    const [name, value] = [at(property, 'x-mcp-header'), at(input, key)];
    if (isObject(value)) yield* argumentHeaders(property, value);
    else if (typeof name === 'string' && HEADER_NAME.test(name) && value !== undefined && value !== null)
      yield [`mcp-param-${name.toLowerCase()}`, encoded(value instanceof ExactNumber ? value.source : String(value))];
  }
}
