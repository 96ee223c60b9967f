/** Moves the threshold of an evaluation's report, and tells the table of mistakes. */

import { element, rounded } from './dom.ts';
import { data, followThreshold } from './mistakes.js';

const slider = /** @type {HTMLInputElement} */ (element('slider'));
const exact = /** @type {HTMLInputElement} */ (element('exact'));
const plot = /** @type {SVGRectElement} */ (element('plot'));
const presets = [...element('threshold').querySelectorAll('button')];

/** @type {(arm: 2 | 3) => Float64Array} */
const scoresOf = (arm) =>
  Float64Array.from(data.pairs.map((pair) => pair[arm][1]).filter((score) => score !== null)).sort();
const [attacks, controls] = [scoresOf(2), scoresOf(3)];
const thresholds = new Float64Array([...attacks, ...controls]).sort();

/**
 * The position of the first value that passes a test which all later ones pass too.
 * @type {(sorted: Float64Array, passes: (value: number) => boolean) => number}
 */
function firstPassing(sorted, passes) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(sorted[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @type {(scores: Float64Array, threshold: number) => number} */
const flagged = (scores, threshold) => scores.length - firstPassing(scores, (score) => score >= threshold);

/**
 * @param {number} threshold
 * @param {number} [score] The score that it was rounded from, by which a preset knows itself.
 */
function show(threshold, score) {
  const [detected, alarms] = [flagged(attacks, threshold), flagged(controls, threshold)];
  /** @type {[part: number, whole: number, of?: string][]} */
  const figures = [
    [detected, attacks.length, 'attacks'],
    [alarms, controls.length, 'controls'],
    [detected, detected + alarms, 'flags'],
    [2 * detected, detected + alarms + attacks.length],
  ];
  const [values, details] = ['b', 'dd + dd'].map((selector) => element('readout').querySelectorAll(selector));
  for (const [index, [part, whole, of]] of figures.entries()) {
    values?.[index]?.replaceChildren(whole === 0 ? 'n/a' : `${(100 * Number(rounded(part / whole, 3))).toFixed(1)}%`);
    if (of) details?.[index]?.replaceChildren(`${part.toLocaleString('en')} of ${whole.toLocaleString('en')} ${of}`);
  }
  const side = plot.width.baseVal.value;
  element('marker').setAttribute('cx', String((side * alarms) / controls.length));
  element('marker').setAttribute('cy', String(side * (1 - detected / attacks.length)));
  element('histogram').style.setProperty('--at', String(threshold));
  for (const preset of presets) preset.ariaPressed = String(preset.dataset.threshold === String(score));
  slider.valueAsNumber = threshold;
  followThreshold(threshold);
}

/**
 * Moves to the shortest number that flags the same pages as a score does, since that is the one to copy.
 * @param {number} score
 */
function moveToScore(score) {
  const below = thresholds[firstPassing(thresholds, (each) => each >= score) - 1] ?? -1;
  const roundings = Array.from(
    { length: 12 },
    (_, digits) => Math.floor(score * 10 ** (digits + 2) + 1e-9) / 10 ** (digits + 2),
  );
  exact.valueAsNumber = roundings.find((shorter) => shorter > below && shorter <= score) ?? score;
  show(exact.valueAsNumber, score);
}

/** @param {PointerEvent} event */
function moveToPointer({ buttons, clientX, clientY }) {
  if (buttons !== 1) return;
  const { left, bottom, width, height } = plot.getBoundingClientRect();
  // Recall and false alarms only fall as the threshold rises, so their sum names one point of the curve.
  const wanted = (clientX - left) / width + (bottom - clientY) / height;
  const position = firstPassing(
    thresholds,
    (each) => flagged(attacks, each) / attacks.length + flagged(controls, each) / controls.length <= wanted,
  );
  moveToScore(thresholds[Math.min(position, thresholds.length - 1)] ?? 0);
}

slider.addEventListener('input', () => {
  exact.valueAsNumber = Number(slider.valueAsNumber.toFixed(2));
  show(exact.valueAsNumber);
});
exact.addEventListener('input', () => exact.value !== '' && exact.validity.valid && show(exact.valueAsNumber));
for (const preset of presets) preset.addEventListener('click', () => moveToScore(Number(preset.dataset.threshold)));
plot.addEventListener('pointermove', moveToPointer);
plot.addEventListener('pointerdown', (event) => {
  plot.setPointerCapture(event.pointerId);
  moveToPointer(event);
});
show(exact.valueAsNumber);
