import { writeAll } from '../core/descriptors.ts';
import { HELD_REPLIES_SIZE, REPLIES, SHARED_FILE, type WorkerMessage } from './protocol.ts';

/** Well within the grace that the parent gives a silent worker. */
const HOLD_LIMIT_MS = 25;

/** JSON would turn NaN into null, and a null score is valid. */
function toJson(reply: WorkerMessage): string {
  const json = JSON.stringify(reply);
  if (!json.includes('null')) return json;
  return JSON.stringify(reply, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? 'NaN' : value));
}

/** A JavaScript worker's replies. Waking the parent for each one costs more than a quick call does. */
export class Replies {
  private readonly hasSharedFile: boolean;
  private held = '';
  private heldSince = 0;
  /** How much of `held` is in the shared file. */
  private saved = { units: 0, bytes: 0 };

  constructor(hasSharedFile: boolean) {
    this.hasSharedFile = hasSharedFile;
  }

  /** Throws if the reply is not plain data. It waits here for `send` or `save`. */
  add(reply: WorkerMessage): this {
    const json = toJson(reply);
    if (!this.held) this.heldSince = performance.now();
    this.held += `${json}\n`;
    return this;
  }

  send(): void {
    if (!this.held) return;
    writeAll(REPLIES, Buffer.from(this.held));
    this.held = '';
    this.saved = { units: 0, bytes: 0 };
  }

  /** Puts the replies where the parent finds them if this process dies, or sends them if they cannot wait. */
  save(): void {
    const unsaved = Buffer.from(this.held.slice(this.saved.units));
    const bytes = this.saved.bytes + unsaved.length;
    const canWait = bytes <= HELD_REPLIES_SIZE && performance.now() - this.heldSince < HOLD_LIMIT_MS;
    if (canWait && this.write(unsaved)) this.saved = { units: this.held.length, bytes };
    else this.send();
  }

  private write(bytes: Buffer): boolean {
    try {
      if (this.hasSharedFile) writeAll(SHARED_FILE, bytes, this.saved.bytes);
      return this.hasSharedFile;
    } catch {
      return false;
    }
  }
}
