import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The slowest files, in the order to start them. Started last, as their size would have it, they would leave a core idle. */
const SLOW = ['package', 'docs', 'queue', 'sandbox', 'adapt-agent', 'leaderboard-page', 'train', 'isolation'];

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => {
      const place = SLOW.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
      return place < 0 ? SLOW.length : place;
    };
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
    maxWorkers: 4,
    // Loading the source and its packages anew for each file would take longer than most files' tests.
    isolate: false,
    // Node loads the built package itself, as it does for users. Through Vite, every imported name is a getter.
    server: { deps: { external: [/\/dist\//] } },
    sequence: { sequencer: SlowFirst },
    unstubEnvs: true,
  },
});
