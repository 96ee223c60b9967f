import { nodeModule } from './runtime.ts';

/** The part of WebAssembly that is used here. Node's types lack it, and `node --jitless` lacks the object. */
declare const WebAssembly: {
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** A module's memory, and the functions that work in it. */
export interface Started<Kernels> {
  buffer: ArrayBuffer;
  kernels: Kernels;
}

const PAGE_BYTES = 2 ** 16;

const modules = new Map<string, object>();

/**
 * Starts a module that `npm run kernels` wrote, in a memory of its own of at least `bytes`. `imports` are the functions
 * that it calls. The result is undefined where WebAssembly has no SIMD or may not be compiled, as in Cloudflare Workers.
 */
export function startKernels<Kernels>(
  base64: string,
  bytes: number,
  imports: object = {},
): Started<Kernels> | undefined {
  try {
    const module =
      modules.get(base64) ?? new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    modules.set(base64, module);
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    const { exports } = new WebAssembly.Instance(module, { env: { ...imports, memory } });
    return { buffer: memory.buffer, kernels: exports as Kernels };
  } catch {
    return undefined;
  }
}

/** A function that puts a text's UTF-16 code units at byte `at`, and returns how many. It throws past `capacity` units. */
export function textWriter(buffer: ArrayBuffer, at: number, capacity: number): (text: string) => number {
  const units = new Uint16Array(buffer, at, capacity);
  const native = nodeModule?.('node:buffer').Buffer.from(buffer, at, 2 * capacity);
  return (text) => {
    const { length } = text;
    if (length > capacity)
      throw new RangeError(`A kernel has room for ${capacity} characters, and was given ${length}`);
    if (native) native.write(text, 'utf16le');
    else for (let index = 0; index < length; index++) units[index] = text.charCodeAt(index);
    return length;
  };
}
