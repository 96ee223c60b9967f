/** The sums of a ridge regression: `a` is λI + Σxxᵀ, and `b` is Σ reward·x. */
export interface Ridge {
  a: number[][];
  b: number[];
}

/** Over the length of `x`. */
function dot(x: readonly number[], y: readonly number[]): number {
  return x.reduce((sum, value, index) => sum + value * (y[index] as number), 0);
}

export function emptyRidge(dimensions: number, regularization: number): Ridge {
  const b = Array.from({ length: dimensions }, () => 0);
  return { a: b.map((_, row) => b.with(row, regularization)), b };
}

export function withObservation({ a, b }: Ridge, x: readonly number[], reward: number): Ridge {
  const plus = (values: number[], weight: number): number[] =>
    values.map((value, index) => value + weight * (x[index] as number));
  return { a: a.map((row, index) => plus(row, x[index] as number)), b: plus(b, reward) };
}

/** Solves Lz = v for a lower triangle L, as far as L has rows. */
function solve(lower: readonly number[][], v: readonly number[]): number[] {
  const z: number[] = [];
  for (const [index, row] of lower.entries()) z.push(((v[index] as number) - dot(z, row)) / (row[index] as number));
  return z;
}

/** Gives xᵀA⁻¹b + exploration·√(xᵀA⁻¹x), by Cholesky's factors: with A = LLᵀ, both are products of L⁻¹x. */
export function upperBound({ a, b }: Ridge, exploration: number): (x: readonly number[]) => number {
  const lower: number[][] = [];
  for (const [index, row] of a.entries()) {
    const left = solve(lower, row);
    lower.push([...left, Math.sqrt((row[index] as number) - dot(left, left))]);
  }
  const rewards = solve(lower, b);
  return (x) => {
    const z = solve(lower, x);
    return dot(z, rewards) + exploration * Math.sqrt(dot(z, z));
  };
}
