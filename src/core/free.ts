import type { MessagePort } from 'node:worker_threads';
import { nodeModule } from './runtime.ts';

let sink: MessagePort | undefined;

/**
 * Gives a buffer's memory back at once, by transferring it to a closed port. Left to the collector, a gigabyte of
 * short-lived buffers costs dozens of full collections. The buffer must own all of its memory and not be used again.
 */
export function free({ buffer }: Uint8Array): void {
  if (!sink && nodeModule) {
    sink = new (nodeModule('node:worker_threads').MessageChannel)().port1;
    sink.close();
  }
  sink?.postMessage(null, [buffer as ArrayBuffer]);
}

/**
 * Makes glibc reuse the memory of row groups rather than map each afresh, which is a twentieth of a fast run's time.
 * It stops mapping blocks below the size of the largest that it has seen freed, up to 32 MB. Elsewhere this does nothing.
 */
export function reuseLargeBlocks(): void {
  free(Buffer.allocUnsafeSlow(30 * 2 ** 20));
}
