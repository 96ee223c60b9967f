import type { IncomingMessage } from 'node:http';
import { Refusal } from '../refusal.ts';

const MB = 2 ** 20;
/** All the bodies in memory may add up to this many of the largest. */
const LARGEST_BODIES = 8;

/** Bounds the requests in progress, and the memory of their bodies. */
export class Admission {
  requests = 0;

  private bytes = 0;
  private readonly limits: { maxRequests: number; maxBodyMb: number };

  constructor(limits: Admission['limits']) {
    this.limits = limits;
  }

  async withBody<T>(request: IncomingMessage, work: (body: Uint8Array) => Promise<T>): Promise<T> {
    this.checkSize(Number(request.headers['content-length'] ?? 0));
    if (this.requests >= this.limits.maxRequests) throw overloaded();
    this.requests++;
    let size = 0;
    try {
      const chunks: Buffer[] = [];
      // The connection must outlive a refusal, to carry it.
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        size += chunk.length;
        this.bytes += chunk.length;
        this.checkSize(size);
        if (this.bytes > LARGEST_BODIES * this.limits.maxBodyMb * MB) throw overloaded();
        chunks.push(chunk);
      }
      return await work(Buffer.concat(chunks.splice(0)));
    } finally {
      this.requests--;
      this.bytes -= size;
    }
  }

  private checkSize(bytes: number): void {
    const { maxBodyMb } = this.limits;
    if (bytes > maxBodyMb * MB)
      throw new Refusal('too_large', `The body is over ${maxBodyMb} MB`, 'Send less, or raise --max-body-mb.');
  }
}

function overloaded(): Refusal {
  return new Refusal('overloaded', 'Too many requests are in progress', 'Nothing was checked. Try again shortly.');
}
