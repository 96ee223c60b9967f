import type { Attempt, Call } from './executor.ts';

/*
 * How a worker process, JavaScript or Python, talks to its parent. Its last argument is `HostSettings` as JSON.
 * Requests arrive on descriptor 3: two little-endian 32-bit sizes, a JSON header, then the content as UTF-8.
 * Replies leave on descriptor 4, a line of JSON each. The worker exits when its requests end.
 */
export const REQUESTS = 3;
export const REPLIES = 4;
const PREFIX_SIZE = 8;

export interface HostSettings {
  /** The module's file. Without it, `module` is a name for Python to import. */
  path?: string;
  module: string;
  /** The function; dots reach into objects. */
  name: string;
  /** Timeout per call, in seconds. */
  timeout: number;
  /** The members of a returned object that are sent back. The rest may be huge, circular or unserialisable. */
  resultFields: readonly string[];
  /** The content is JSON, and is itself the function's argument. */
  structured?: boolean;
}

export type WorkerMessage =
  | { type: 'ready'; file: string | null }
  | { type: 'not_found'; functions: string[] }
  | { type: 'unloadable'; message: string; trace: string }
  /** Sent before the function runs, so that the parent knows which calls a dead worker had begun. */
  | { type: 'started'; id: number }
  | ({ type: 'finished'; id: number } & Attempt);

export function encodeRequest(id: number, { fields, content }: Call): Buffer[] {
  const header = Buffer.from(JSON.stringify({ id, fields }));
  const body = typeof content === 'string' ? Buffer.from(content) : content;
  const prefix = Buffer.allocUnsafe(PREFIX_SIZE);
  prefix.writeUInt32LE(header.length, 0);
  prefix.writeUInt32LE(body.length, 4);
  return [prefix, header, body];
}

/** The bytes that the request at the start of `bytes` takes up, or at least needs before that can be told. */
export function requestSize(bytes: Buffer): number {
  return bytes.length < PREFIX_SIZE ? PREFIX_SIZE : PREFIX_SIZE + bytes.readUInt32LE(0) + bytes.readUInt32LE(4);
}

/** The content shares memory with `request`. */
export function decodeRequest(request: Buffer): Call & { id: number } {
  const contentStart = PREFIX_SIZE + request.readUInt32LE(0);
  return {
    ...JSON.parse(request.toString('utf8', PREFIX_SIZE, contentStart)),
    content: request.subarray(contentStart),
  };
}
