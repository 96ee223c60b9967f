import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    reporters: ['default', './test/support/skips.ts'],
    // Most tests wait on child processes, and a loaded machine must not fail them.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    unstubEnvs: true,
  },
});
