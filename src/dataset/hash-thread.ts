/** The program of a thread that hashes each file it is sent, adding what it has read to a counter that its parent watches. */
import { parentPort, workerData } from 'node:worker_threads';
import { hashFile } from './hash-file.ts';

const counter = workerData as BigInt64Array;
parentPort?.on('message', (path: string) =>
  parentPort?.postMessage(hashFile(path, (bytes) => Atomics.add(counter, 0, BigInt(bytes)))),
);
