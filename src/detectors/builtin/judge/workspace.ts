import { type Started, startKernels } from '../../../core/webassembly.ts';
import { COMPILED_KERNELS } from './compiled-kernels.ts';
import type { Kernels } from './kernels.ts';
import { plainKernels } from './plain-kernels.ts';

export function simdWorkspace(bytes: number): Started<Kernels> | undefined {
  return startKernels(COMPILED_KERNELS, bytes);
}

export function plainWorkspace(bytes: number): Started<Kernels> {
  const buffer = new ArrayBuffer(bytes);
  return { buffer, kernels: plainKernels(buffer) };
}

/** Cloudflare Workers and pages with a strict content security policy get the plain kernels. */
export function fastestWorkspace(bytes: number): Started<Kernels> {
  return simdWorkspace(bytes) ?? plainWorkspace(bytes);
}
