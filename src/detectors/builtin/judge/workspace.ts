import { COMPILED_KERNELS } from './compiled-kernels.ts';
import type { Kernels } from './kernels.ts';
import { plainKernels } from './plain-kernels.ts';

/** The part of WebAssembly that is used here. Node's types lack it, and `node --jitless` lacks the object. */
declare const WebAssembly: {
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

/** Memory, and the kernels that work in it. */
export interface Workspace {
  buffer: ArrayBuffer;
  kernels: Kernels;
}

const PAGE_BYTES = 2 ** 16;

let compiled: object | undefined;

/** Throws where WebAssembly cannot be compiled at run time, or has no SIMD. */
export function simdWorkspace(bytes: number): Workspace {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(COMPILED_KERNELS), (byte) => byte.charCodeAt(0)));
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  return { buffer: memory.buffer, kernels: new WebAssembly.Instance(compiled, { env: { memory } }).exports };
}

export function plainWorkspace(bytes: number): Workspace {
  const buffer = new ArrayBuffer(bytes);
  return { buffer, kernels: plainKernels(buffer) };
}

/** Cloudflare Workers and pages with a strict content security policy get the plain kernels. */
export function fastestWorkspace(bytes: number): Workspace {
  try {
    return simdWorkspace(bytes);
  } catch {
    return plainWorkspace(bytes);
  }
}
