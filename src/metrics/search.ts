/** The position of the first value that passes a test which all later ones pass too. The length if none does. */
export function firstPassing<Value>(sorted: ArrayLike<Value>, passes: (value: Value) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(sorted[middle] as Value)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The shortest threshold that flags `score` and not the next score `below` it, since that is the one to copy. */
export function shortestBetween(below: number | undefined, score: number): number {
  for (let scale = 100; scale < 1e15; scale *= 10) {
    const shorter = Math.floor(score * scale + 1e-9) / scale;
    if (shorter > (below ?? -1) && shorter <= score) return shorter;
  }
  return score;
}
