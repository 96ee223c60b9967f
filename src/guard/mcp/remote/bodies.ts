/** Reads the messages in HTTP responses, of which any number may be open at once, in bounded memory. */
import { createParser } from 'eventsource-parser';
import pLimit from 'p-limit';
import { MESSAGE_LIMIT_MB } from '../lines.ts';

/** A response that holds more than this of one message must wait its turn, and this many have a turn at once. */
const LARGE = { bytes: 256 * 1024, atOnce: 4 };

export class TooLarge extends Error {}

/** Where an event stream has got to, for a server that lets a client resume it. */
export interface Position {
  lastEventId?: string;
  retryMs?: number;
}

export class Bodies {
  private readonly turns = pLimit(LARGE.atOnce);

  /** No more is read until the caller is done with the message that it was given. */
  async *messagesIn(response: Response, position: Position): AsyncGenerator<string> {
    const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
    const decoder = new TextDecoder();
    const ready: string[] = [];
    let [whole, size] = ['', 0];
    let endTurn: (() => void) | undefined;
    const parser = createParser({
      onEvent({ id, event = 'message', data }) {
        position.lastEventId = id ?? position.lastEventId;
        if (event === 'message' && data.trim()) ready.push(data);
      },
      onRetry(ms) {
        position.retryMs = ms;
      },
      onComment(comment) {
        // A quiet stream's keep-alives are no part of any message.
        size = Math.max(0, size - comment.length - ': \r\n\r\n'.length);
      },
    });
    try {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (size > MESSAGE_LIMIT_MB * 2 ** 20) throw new TooLarge();
        const text = decoder.decode(chunk, { stream: true });
        if (isStream) parser.feed(text);
        else whole += text;
        if (ready.length > 0) {
          yield* ready.splice(0);
          endTurn?.();
          [endTurn, size] = [undefined, 0];
        } else if (size > LARGE.bytes) endTurn ??= await this.takeTurn();
      }
      if (whole.trim()) yield whole;
    } finally {
      endTurn?.();
    }
  }

  private takeTurn(): Promise<() => void> {
    return new Promise((begin) => this.turns(() => new Promise<void>((end) => begin(end))));
  }
}
