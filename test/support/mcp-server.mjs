/** An MCP server, built on the official SDK, that returns whatever it is asked to. */
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'mirror', version: '1' });
const inputSchema = { result: z.any() };
server.registerTool('mirror', { inputSchema }, ({ result }) => result);
server.registerTool(
  'typed',
  { inputSchema, outputSchema: { title: z.string(), body: z.string() } },
  ({ result }) => result,
);
server.registerTool('env', {}, () => ({ content: [{ type: 'text', text: Object.keys(process.env).join() }] }));
server.registerResource(
  'page',
  new ResourceTemplate('page://{kind}/{text}', { list: undefined }),
  {},
  (uri, { kind, text }) => {
    const decoded = Buffer.from(text, 'hex').toString();
    if (kind === 'error') throw new Error(decoded);
    const body = kind === 'blob' ? { blob: btoa(decoded) } : { text: decoded };
    return { contents: [{ uri: `${uri.protocol}//x`, mimeType: 'text/html', ...body }] };
  },
);
server.registerPrompt('quote', { argsSchema: { text: z.string() } }, ({ text }) => ({
  messages: [{ role: 'user', content: { type: 'text', text } }],
}));
await server.connect(new StdioServerTransport());
