/** Files that last as long as one proxy. They hold the policy and hashes, and no secret. */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

export const FOLDER_VARIABLE = 'BROWSESAFE_BROWSER_FOLDER';
export const FILES = { policy: 'policy.json', conversation: 'conversation.jsonl', stopped: 'stopped.jsonl' };

/** Each call gives the whole lines of JSON that were added since the last. */
export function follow<T>(file: string): () => T[] {
  let offset = 0;
  return () => {
    const handle = openSync(file, 'r');
    try {
      const added = Buffer.alloc(fstatSync(handle).size - offset);
      readSync(handle, added, 0, added.length, offset);
      const whole = added.subarray(0, added.lastIndexOf('\n') + 1);
      offset += whole.length;
      const lines = whole.toString().split('\n').filter(Boolean);
      return lines.map((line) => JSON.parse(line));
    } finally {
      closeSync(handle);
    }
  };
}
