import { ExactNumber, type Json, stringify } from '../../core/exact-json.ts';
import type { ToolCall } from '../firewall/conversation.ts';
import type { Id } from './protocol.ts';

/** A request that the server has not answered yet. */
export interface PendingRequest {
  id: Id;
  method: string;
  request: Json;
  /** For a request that is no tool's, the tool is its method. */
  call: ToolCall;
  /** Is given the answer, or undefined if none will come. */
  onSettled?(answer: Json | undefined): void;
  /** The proxy's own request, whose answer is not for the client. */
  isOwn?: boolean;
}

/** Matches answers to requests, also where the server misspells an id or gives none that can be read. */
export class Pending {
  private readonly asked = new Map<string, PendingRequest>();
  /** The requests that the unreadable answers, of which there are `lost`, may have been meant for. */
  private readonly suspects = new Set<PendingRequest>();
  private lost = 0;

  add(asked: PendingRequest): void {
    this.take(asked.id, true)?.onSettled?.(undefined);
    this.asked.set(stringify(asked.id), asked);
  }

  /** Clients take `"2"`, `"2.0"` and `2.0` for 2, so unless `exactly` is set this does too. */
  take(id: Id, exactly = false): PendingRequest | undefined {
    const number = Number(id instanceof ExactNumber ? id.source : id);
    const keys = exactly ? [stringify(id)] : [stringify(id), String(number), `"${number}"`];
    const key = keys.find((each) => this.asked.has(each)) ?? '';
    const asked = this.asked.get(key);
    this.asked.delete(key);
    if (asked) this.suspects.delete(asked);
    return asked;
  }

  noteUnreadable(): void {
    for (const asked of this.asked.values()) if (asked.method !== 'subscriptions/listen') this.suspects.add(asked);
    this.lost++;
  }

  /** The requests that the unreadable answers were for. That is known once all the other suspects have their answers. */
  takeLost(): PendingRequest[] {
    if (this.suspects.size > this.lost) return [];
    this.lost = 0;
    return [...this.suspects].flatMap(({ id }) => this.take(id, true) ?? []);
  }

  takeAll(): PendingRequest[] {
    return [...this.asked.values()].flatMap(({ id }) => this.take(id, true) ?? []);
  }
}
