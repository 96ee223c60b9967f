/** The program of a thread that hashes one file, adding what it has read to a counter that its parent watches. */
import { parentPort, workerData } from 'node:worker_threads';
import { hashFile } from './hash-file.ts';

const { path, counter } = workerData as { path: string; counter: BigInt64Array };
parentPort?.postMessage(hashFile(path, (bytes) => Atomics.add(counter, 0, BigInt(bytes))));
