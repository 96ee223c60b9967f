/** An MCP server of every revision, on the official SDK. As a program it serves stdio. */
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

export function postOffice() {
  const server = new McpServer({ name: 'post-office', version: '1' });
  const say = (text) => ({ content: [{ type: 'text', text }] });
  server.registerTool(
    'read',
    {
      inputSchema: z.object({ hex: z.string() }),
      outputSchema: z.object({ kind: z.enum(['mail']), body: z.string() }),
    },
    ({ hex }) => {
      const body = Buffer.from(hex, 'hex').toString();
      return { ...say(body), structuredContent: { kind: 'mail', body } };
    },
  );
  server.registerTool(
    'send',
    { inputSchema: z.object({ to: z.string().meta({ 'x-mcp-header': 'To' }), body: z.string().optional() }) },
    ({ to }) => say(`Sent to ${to}`),
  );
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(postOffice);
