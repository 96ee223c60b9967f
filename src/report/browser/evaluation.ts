/** The script of an evaluation's report. */
import type { PageData } from '../evaluation/page-data.ts';
import { element } from './parts/dom.ts';
import { startMistakes } from './parts/mistakes.ts';
import { startThreshold } from './parts/threshold.ts';

const data: PageData = JSON.parse(element('data').textContent);
const followThreshold = startMistakes(data);
if (data.threshold) startThreshold(data.threshold, followThreshold);
