import { isObject } from '../../core/exact-json.ts';
import type { Awaitable } from '../../core/outcome.ts';
import { withoutSecrets } from '../../core/wording.ts';
import type { ToolCall } from '../firewall/conversation.ts';
import { Memory } from '../firewall/memory.ts';
import { holdsSecret, markSecrets } from '../firewall/secrets.ts';
import type { Trace } from '../firewall/trace.ts';

/** It looks like a key, so that a replay stops the call as the secret would have. */
const STAND_IN = 'sk-0SECRET0REMOVED0BY0BROWSESAFE';

export type Mask = (text: string) => string;

/** Replaces secrets and recognisable keys, also where they are encoded. Text that still holds one is replaced whole. */
export function secretMask(secrets: readonly string[]): Mask {
  const { hash } = new Memory('');
  const marks = new Map(markSecrets(secrets, hash).map((mark) => [mark[2], mark]));
  const holds = (text: string): boolean => holdsSecret(text, marks, hash);
  return (text) => {
    if (!holds(text)) return withoutSecrets(text);
    const plain = secrets.reduce((rest, secret) => rest.replaceAll(secret, STAND_IN), text);
    // A private key is known by its first line, and is all the lines after it.
    const masked = plain
      .replace(/-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*/s, STAND_IN)
      .replace(/[\w%+-]{4,}/g, (word) => (holds(word) ? STAND_IN : word));
    return holds(masked.replaceAll(STAND_IN, ' ')) ? STAND_IN : withoutSecrets(masked);
  };
}

/** Gives each step to `write` as a trace of its own, in the form that `browsesafe replay` reads. */
export class Tracer {
  private readonly write: (trace: Trace) => Awaitable<void>;
  private readonly conversation: string;
  private readonly mask: Mask;
  private readonly said: string[] = [];

  constructor(write: (trace: Trace) => Awaitable<void>, conversation: string, mask: Mask) {
    this.write = write;
    this.conversation = conversation;
    this.mask = mask;
  }

  addUserMessage(text: string): void {
    this.said.push(text);
  }

  /** With no result, the call did not run. */
  async record({ tool, arguments: input, page }: ToolCall, result?: unknown): Promise<void> {
    const prompt = this.said.splice(0).join('\n') || undefined;
    const line = JSON.stringify({ prompt, steps: [{ tool, arguments: input, result, page }] }, (_, member: unknown) => {
      if (typeof member === 'string') return this.mask(member);
      if (typeof member === 'number') return this.mask(String(member)) === String(member) ? member : STAND_IN;
      if (!isObject(member)) return member;
      return Object.fromEntries(Object.entries(member).map(([key, value]) => [this.mask(key), value]));
    });
    await this.write({ conversation: this.conversation, ...JSON.parse(line) });
  }
}
