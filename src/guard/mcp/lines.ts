/** MCP's stdio transport: one message a line. */
import type { Readable, Writable } from 'node:stream';
import { stringify } from '../../core/exact-json.ts';

export const MESSAGE_LIMIT_MB = 256;
/** This much is kept of a line that is over the limit, to tell which request it answers. */
const HEAD_BYTES = 4096;
const NEWLINE = 0x0a;

/** The two ends of MCP's stdio transport. */
export interface McpEnd {
  input: Readable;
  output: Writable;
}

export interface Line {
  /** With its ending. It is what gets passed on, so bytes that are not UTF-8 reach the other end as they were read. */
  text: string;
  isCut: boolean;
}

/** Only a line feed ends a line, since JSON may hold any other separator. Blank lines are left out. */
export async function* linesOf(input: Readable): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let [parts, size]: [Buffer[], number] = [[], 0];
  const isCut = (): boolean => size > MESSAGE_LIMIT_MB * 2 ** 20;
  function* take(ending: string): Generator<Line> {
    const line = { text: decoder.decode(Buffer.concat(parts)) + ending, isCut: isCut() };
    [parts, size] = [[], 0];
    if (line.text.trim()) yield line;
  }
  for await (const piece of input as AsyncIterable<Buffer | string>) {
    const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const part = chunk.subarray(start, end || chunk.length);
      size += part.length;
      start += part.length;
      parts.push(part);
      if (isCut()) parts = [Buffer.concat(parts, HEAD_BYTES)];
      if (end) yield* take('');
    }
  }
  yield* take('\n');
}

/** Resolves once the other end has taken it. A closed pipe is not an error here: the other end's exit is reported instead. */
export function send(output: Writable, message: string | object): Promise<void> {
  if (output.writableEnded) return Promise.resolve();
  const line = typeof message === 'string' ? message : `${stringify(message)}\n`;
  return new Promise((resolve) => output.write(line, () => resolve()));
}
