import type { Attempt, Call } from './executor.ts';

/*
 * How a worker process, JavaScript or Python, talks to its parent. Its last argument is `HostSettings` as JSON.
 * Requests arrive on descriptor 3: two little-endian 32-bit sizes, a JSON header, then the content as UTF-8.
 * Replies leave on descriptor 4, a line of JSON each. The worker exits when its requests end.
 *
 * A JavaScript worker also shares a temporary file with its parent, on descriptor 5, for batched calls. A pipe holds
 * only a page or two, so their content goes in the file. Their replies are held back and sent together, and meanwhile
 * kept at the start of the file, so that the parent still learns exactly how far a dead worker got.
 */
export const REQUESTS = 3;
export const REPLIES = 4;
export const SHARED_FILE = 5;
export const HELD_REPLIES_SIZE = 64 * 1024;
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
  hasSharedFile?: boolean;
}

/** Where a page lies in the shared file. */
export interface Slot {
  start: number;
  size: number;
}

export interface Request extends Call {
  id: number;
  content: Buffer;
  /** Where the content is, if it does not travel in the request. */
  slot?: Slot;
}

export type WorkerMessage =
  | { type: 'ready'; file: string | null }
  | { type: 'not_found'; functions: string[] }
  | { type: 'unloadable'; message: string; trace: string }
  /** Sent before the function runs, so that the parent knows which calls a dead worker had begun. */
  | { type: 'started'; id: number }
  /** `immediate` says that the function waited for nothing, so nothing is gained by overlapping its calls. */
  | ({ type: 'finished'; id: number; immediate?: boolean } & Attempt);

export function encodeRequest({ id, fields, batched, slot, content }: Request): Buffer[] {
  const header = JSON.stringify({ id, fields, batched, slot });
  const head = Buffer.allocUnsafe(PREFIX_SIZE + Buffer.byteLength(header));
  head.writeUInt32LE(head.write(header, PREFIX_SIZE), 0);
  head.writeUInt32LE(slot ? 0 : content.length, 4);
  return slot ? [head] : [head, content];
}

/** The bytes that the request at the start of `bytes` takes up, or at least needs before that can be told. */
export function requestSize(bytes: Buffer): number {
  return bytes.length < PREFIX_SIZE ? PREFIX_SIZE : PREFIX_SIZE + bytes.readUInt32LE(0) + bytes.readUInt32LE(4);
}

/** The content shares memory with `request`. */
export function decodeRequest(bytes: Buffer): Request {
  const contentStart = PREFIX_SIZE + bytes.readUInt32LE(0);
  const request: Request = JSON.parse(bytes.toString('utf8', PREFIX_SIZE, contentStart));
  request.content = bytes.subarray(contentStart);
  return request;
}
