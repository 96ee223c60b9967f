import { formatCount, percent } from '../core/wording.ts';
import type { PageMetrics } from '../metrics/detection.ts';

export const RATES: Record<string, (metrics: PageMetrics) => string> = {
  F1: ({ f1Valid }) => percent(f1Valid),
  Precision: ({ precisionValid }) => percent(precisionValid),
  Recall: ({ recallValid }) => percent(recallValid),
  'False alarms': ({ benignFprValid }) => percent(benignFprValid),
  'Pages decided': ({ valid, pages }) => `${formatCount(valid)}/${formatCount(pages)}`,
};
