import { type JobOptions, warn } from '../core/events.ts';
import { percent } from '../core/wording.ts';
import type { Stages } from '../detectors/builtin/weights-file.ts';
import { openPairs } from './pair-stream.ts';
import { type Comparison, compareOn } from './validation.ts';

/** As `evaluate --source sample` takes by default, so that the figures can be compared. */
const SAMPLE_PAIRS = 100;

/** Both weights on the bundled sample, whose attacks are of many kinds. A warning tells what the new ones lose. */
export async function checkGeneral(models: Record<keyof Comparison, Stages>, job: JobOptions): Promise<Comparison> {
  const sample = await openPairs({ source: 'sample', nPairs: SAMPLE_PAIRS }, ['html'], job);
  const figures = (await compareOn(sample.read('Checking on general attacks'), models)).html as Comparison;
  const { shipped, trained } = figures;
  const losses = [
    (trained.recall ?? 0) < (shipped.recall ?? 0) &&
      `recall fell from ${percent(shipped.recall)} to ${percent(trained.recall)}`,
    (trained.falseAlarms ?? 0) > (shipped.falseAlarms ?? 0) &&
      `false alarms rose from ${percent(shipped.falseAlarms)} to ${percent(trained.falseAlarms)}`,
  ].filter(Boolean);
  if (losses.length > 0) warn(job, `On the general attacks of the bundled sample, ${losses.join(' and ')}.`);
  return figures;
}
