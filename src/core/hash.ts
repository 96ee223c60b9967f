import { sha256 as portableSha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Ten times as fast where the runtime has it. Asking this way leaves a bundler nothing to resolve. */
const native = globalThis.process?.getBuiltinModule?.('node:crypto');

/** In hexadecimal. A string is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  if (native) return native.hash('sha256', data);
  return bytesToHex(portableSha256(typeof data === 'string' ? new TextEncoder().encode(data) : data));
}
