import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These take minutes each. Started last, as their size would have it, they would leave a core idle. */
const SLOW = /test\/(package|docs|train)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    reporters: ['default', './test/support/skips.ts'],
    // Most tests wait on child processes, and a loaded machine must not fail them.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    // Loading the source and its packages anew for each file would take longer than most files' tests.
    isolate: false,
    // Node loads the built package itself, as it does for users. Through Vite, every imported name is a getter.
    server: { deps: { external: [/\/dist\//] } },
    sequence: { sequencer: SlowFirst },
    unstubEnvs: true,
  },
});
