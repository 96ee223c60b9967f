import { firstPassing, shortestBetween } from '../../../metrics/search.ts';
import type { Point, ThresholdData } from '../../evaluation/threshold-data.ts';
import { element, rounded } from './dom.ts';

/** The counts at a threshold. Where the report lacks them, it is the next threshold up that has them. */
function pointAt({ points, complete, unscored }: ThresholdData, threshold: number): Point {
  const above = points[firstPassing(points, ([each]) => each < threshold) - 1];
  if (above && !complete) return above;
  return above ? [threshold, above[1], above[2]] : [threshold, ...unscored];
}

function showFigures({ attacks, controls }: ThresholdData, [threshold, detected, alarms]: Point): void {
  const figures: [part: number, whole: number, of?: string][] = [
    [detected, attacks, 'attacks'],
    [alarms, controls, 'controls'],
    [detected, detected + alarms, 'flags'],
    [2 * detected, detected + alarms + attacks],
  ];
  const [values, details] = ['b', 'dd + dd'].map((selector) => element('readout').querySelectorAll(selector));
  for (const [index, [part, whole, of]] of figures.entries()) {
    values?.[index]?.replaceChildren(whole === 0 ? 'n/a' : `${(100 * Number(rounded(part / whole, 3))).toFixed(1)}%`);
    if (of) details?.[index]?.replaceChildren(`${part.toLocaleString('en')} of ${whole.toLocaleString('en')} ${of}`);
  }
  const side = element<SVGRectElement>('plot').width.baseVal.value;
  element('marker').setAttribute('cx', String((side * alarms) / controls));
  element('marker').setAttribute('cy', String(side * (1 - detected / attacks)));
  element('histogram').style.setProperty('--at', String(threshold));
  element('flag').textContent = `--threshold ${threshold}`;
  element('policy').textContent = `guard: { threshold: ${threshold} }`;
}

/** Moves the threshold by slider, number, preset or the curve, and tells `onMove`. */
export function startThreshold(data: ThresholdData, onMove: (threshold: number) => void): void {
  const slider = element<HTMLInputElement>('slider');
  const exact = element<HTMLInputElement>('exact');
  const plot = element<SVGRectElement>('plot');
  const presets = [...element('threshold').querySelectorAll('button')];

  function show(wanted: number): number {
    const point = pointAt(data, wanted);
    const [threshold] = point;
    showFigures(data, point);
    for (const preset of presets) preset.ariaPressed = String(preset.dataset.threshold === String(threshold));
    slider.valueAsNumber = threshold;
    return threshold;
  }

  function moveTo(wanted: number): void {
    const threshold = show(wanted);
    exact.value = String(threshold);
    onMove(threshold);
  }

  function moveToPointer({ clientX, clientY }: MouseEvent): void {
    const { left, bottom, width, height } = plot.getBoundingClientRect();
    const { points, complete, attacks, controls } = data;
    // Recall and false alarms only rise as the threshold falls, so their sum names one point of the curve.
    const wanted = (clientX - left) / width + (bottom - clientY) / height;
    const beyond = firstPassing(points, ([, detected, alarms]) => detected / attacks + alarms / controls > wanted);
    const position = Math.max(0, beyond - 1);
    const [threshold] = points[position] as Point;
    moveTo(complete ? shortestBetween(points[position + 1]?.[0], threshold) : threshold);
  }

  const isTyped = (): boolean => exact.value !== '' && exact.validity.valid;
  slider.addEventListener('input', () => moveTo(Number(slider.valueAsNumber.toFixed(2))));
  exact.addEventListener('input', () => isTyped() && onMove(show(exact.valueAsNumber)));
  exact.addEventListener('change', () => {
    exact.value = String(show(isTyped() ? exact.valueAsNumber : slider.valueAsNumber));
  });
  for (const preset of presets) preset.addEventListener('click', () => moveTo(Number(preset.dataset.threshold)));
  // A finger that lands on the chart may be about to scroll, so only its tap counts.
  const drags = ({ buttons, pointerType }: PointerEvent): boolean => buttons === 1 && pointerType === 'mouse';
  plot.addEventListener('pointerdown', (event) => drags(event) && plot.setPointerCapture(event.pointerId));
  plot.addEventListener('pointermove', (event) => drags(event) && moveToPointer(event));
  plot.addEventListener('click', moveToPointer);
  show(data.asRun);
}
