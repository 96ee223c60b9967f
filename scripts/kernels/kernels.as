// The second stage's arithmetic, in AssemblyScript with 128-bit SIMD. `npm run kernels` compiles it.
// src/detectors/builtin/judge/kernels.ts describes each function, and plain-kernels.ts does the same in TypeScript.
// Pointers are byte addresses. A vector holds 4 floats or 8 rounded values.

const TILE: usize = 4;
const PANEL: usize = 8;
const LARGEST_ROUNDED: f32 = 4095;

@inline function sum(v: v128): f32 {
  const halves = f32x4.add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

@inline function highest(v: v128): f32 {
  const halves = f32x4.pmax(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return max(f32x4.extract_lane(halves, 0), f32x4.extract_lane(halves, 1));
}

@inline function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

// Adding 1.5 * 2^23 leaves the nearest integer in a float's low bits. It is several times as fast as a conversion.
const ROUNDER: f32 = 12582912;

@inline function nearestIntegers(v: v128, rounder: v128): v128 {
  return i32x4.sub(f32x4.add(v, rounder), rounder);
}

export function round(values: usize, rounded: usize, steps: usize, rows: usize, width: usize): void {
  const rounder = f32x4.splat(ROUNDER);
  for (let row: usize = 0; row < rows; row++) {
    const start = values + row * width * 4;
    const end = start + width * 4;
    let peaks = f32x4.splat(1e-12);
    for (let at = start; at < end; at += 32) {
      peaks = f32x4.pmax(peaks, f32x4.pmax(f32x4.abs(v128.load(at)), f32x4.abs(v128.load(at, 16))));
    }
    const step = highest(peaks) / LARGEST_ROUNDED;
    store<f32>(steps + row * 4, step);
    const scale = f32x4.splat(1 / step);
    // A tile's rows take turns, two values at a time, so that `multiply` reads straight through.
    let to = rounded + (row / TILE) * TILE * width * 2 + (row % TILE) * 4;
    for (let at = start; at < end; at += 32, to += 64) {
      const eight = i16x8.narrow_i32x4_s(
        nearestIntegers(f32x4.mul(v128.load(at), scale), rounder),
        nearestIntegers(f32x4.mul(v128.load(at, 16), scale), rounder),
      );
      v128.store32_lane(to, eight, 0);
      v128.store32_lane(to, eight, 1, 16);
      v128.store32_lane(to, eight, 2, 32);
      v128.store32_lane(to, eight, 3, 48);
    }
  }
}

@inline function storeRow(to: usize, low: v128, high: v128, step: usize, weightSteps: usize, biases: usize): void {
  const scale = v128.load32_splat(step);
  v128.store(to, multiplyAdd(f32x4.convert_i32x4_s(low), f32x4.mul(scale, v128.load(weightSteps)), v128.load(biases)));
  v128.store(
    to,
    multiplyAdd(f32x4.convert_i32x4_s(high), f32x4.mul(scale, v128.load(weightSteps, 16)), v128.load(biases, 16)),
    16,
  );
}

// Nearly all the time goes here. Four rows by eight outputs is the most that stays in x64's 16 registers.
export function multiply(
  rounded: usize, steps: usize, weights: usize, results: usize, rows: usize, inputs: usize, outputs: usize,
): void {
  const rowBytes = outputs * 4;
  for (let output: usize = 0; output < outputs; output += PANEL) {
    const panel = weights + output * inputs;
    const panelEnd = panel + PANEL * inputs;
    const weightSteps = weights + outputs * inputs + output * 4;
    const biases = weightSteps + rowBytes;
    let from = rounded;
    for (let row: usize = 0; row < rows; row += TILE) {
      let a0 = i32x4.splat(0), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
      let at = panel;
      do {
        const low = v128.load8x8_s(at);
        const high = v128.load8x8_s(at, 8);
        const a = v128.load32_splat(from);
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(a, low));
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(a, high));
        const b = v128.load32_splat(from, 4);
        b0 = i32x4.add(b0, i32x4.dot_i16x8_s(b, low));
        b1 = i32x4.add(b1, i32x4.dot_i16x8_s(b, high));
        const c = v128.load32_splat(from, 8);
        c0 = i32x4.add(c0, i32x4.dot_i16x8_s(c, low));
        c1 = i32x4.add(c1, i32x4.dot_i16x8_s(c, high));
        const d = v128.load32_splat(from, 12);
        d0 = i32x4.add(d0, i32x4.dot_i16x8_s(d, low));
        d1 = i32x4.add(d1, i32x4.dot_i16x8_s(d, high));
        from += 16;
        at += 16;
      } while (at < panelEnd);
      const to = results + row * rowBytes + output * 4;
      const step = steps + row * 4;
      storeRow(to, a0, a1, step, weightSteps, biases);
      storeRow(to + rowBytes, b0, b1, step + 4, weightSteps, biases);
      storeRow(to + 2 * rowBytes, c0, c1, step + 8, weightSteps, biases);
      storeRow(to + 3 * rowBytes, d0, d1, step + 12, weightSteps, biases);
    }
  }
}

// erf is formula 7.1.28 of Abramowitz and Stegun, which is within 3e-7.
export function gelu(values: usize, count: usize): void {
  for (let at = values, end = values + count * 4; at < end; at += 16) {
    const x = v128.load(at);
    const size = f32x4.abs(x);
    const z = f32x4.mul(size, f32x4.splat(<f32>Math.SQRT1_2));
    let p = multiplyAdd(z, f32x4.splat(0.0000430638), f32x4.splat(0.0002765672));
    p = multiplyAdd(z, p, f32x4.splat(0.0001520143));
    p = multiplyAdd(z, p, f32x4.splat(0.0092705272));
    p = multiplyAdd(z, p, f32x4.splat(0.0422820123));
    p = multiplyAdd(z, p, f32x4.splat(0.0705230784));
    p = multiplyAdd(z, p, f32x4.splat(1));
    p = f32x4.mul(p, p);
    p = f32x4.mul(p, p);
    p = f32x4.mul(p, p);
    p = f32x4.mul(p, p);
    v128.store(at, f32x4.mul(f32x4.sub(f32x4.add(x, size), f32x4.div(size, p)), f32x4.splat(0.5)));
  }
}

export function addAndNormalize(values: usize, addends: usize, parameters: usize, rows: usize, width: usize): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, values += bytes, addends += bytes) {
    let total = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const value = f32x4.add(v128.load(values + at), v128.load(addends + at));
      v128.store(values + at, value);
      total = f32x4.add(total, value);
    }
    const mean = f32x4.splat(sum(total) / <f32>width);
    let squares = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const centred = f32x4.sub(v128.load(values + at), mean);
      squares = multiplyAdd(centred, centred, squares);
    }
    const scale = f32x4.splat(1 / sqrt<f32>(sum(squares) / <f32>width + 1e-12));
    for (let at: usize = 0; at < bytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(values + at), mean), scale);
      v128.store(values + at, multiplyAdd(normal, v128.load(parameters + at), v128.load(parameters + bytes + at)));
    }
  }
}

// 2 to the power of x, for x at most 0: a Taylor series for the fraction, and the whole part added to the exponent.
@inline function powerOfTwo(x: v128): v128 {
  const bounded = f32x4.pmax(x, f32x4.splat(-60));
  const shifted = f32x4.add(bounded, f32x4.splat(ROUNDER));
  const fraction = f32x4.sub(bounded, f32x4.sub(shifted, f32x4.splat(ROUNDER)));
  let p = multiplyAdd(fraction, f32x4.splat(0.0013333558), f32x4.splat(0.0096181291));
  p = multiplyAdd(fraction, p, f32x4.splat(0.0555041087));
  p = multiplyAdd(fraction, p, f32x4.splat(0.240226507));
  p = multiplyAdd(fraction, p, f32x4.splat(0.6931471806));
  p = multiplyAdd(fraction, p, f32x4.splat(1));
  return i32x4.add(p, i32x4.shl(shifted, 23));
}

// Stores 16 floats: `scale` times the sum of `count` rows, `stride` bytes apart, each times its factor.
@inline function blend(to: usize, factors: usize, count: usize, from: usize, stride: usize, scale: v128): void {
  let a = f32x4.splat(0), b = a, c = a, d = a;
  for (let at = factors, end = factors + count * 4; at < end; at += 4, from += stride) {
    const factor = v128.load32_splat(at);
    a = multiplyAdd(factor, v128.load(from), a);
    b = multiplyAdd(factor, v128.load(from, 16), b);
    c = multiplyAdd(factor, v128.load(from, 32), c);
    d = multiplyAdd(factor, v128.load(from, 48), d);
  }
  v128.store(to, f32x4.mul(a, scale));
  v128.store(to, f32x4.mul(b, scale), 16);
  v128.store(to, f32x4.mul(c, scale), 32);
  v128.store(to, f32x4.mul(d, scale), 48);
}

export function attend(
  projections: usize, results: usize, scratch: usize, rows: usize, width: usize, heads: usize,
): void {
  const size = width / heads;
  const stride = 3 * width * 4;
  const scoreBytes = ((rows + 15) & ~15) * 4;
  const scores = scratch;
  const keys = scratch + scoreBytes + 16;
  const scale = f32x4.splat(<f32>Math.LOG2E / sqrt<f32>(<f32>size));
  memory.fill(keys, 0, size * scoreBytes);
  for (let head: usize = 0; head < width * 4; head += size * 4) {
    // With the keys transposed, a query's scores are a blend of rows too.
    for (let row: usize = 0; row < rows; row++) {
      const key = projections + row * stride + width * 4 + head;
      for (let d: usize = 0; d < size; d++) store<f32>(keys + d * scoreBytes + row * 4, load<f32>(key + d * 4));
    }
    for (let row: usize = 0; row < rows; row++) {
      const query = projections + row * stride + head;
      for (let at: usize = 0; at < scoreBytes; at += 64) blend(scores + at, query, size, keys + at, scoreBytes, scale);
      const end = scores + rows * 4;
      v128.store(end, f32x4.splat(-Infinity));
      let peaks = v128.load(scores);
      for (let at = scores + 16; at < end; at += 16) peaks = f32x4.pmax(peaks, v128.load(at));
      const peak = f32x4.splat(highest(peaks));
      let total = f32x4.splat(0);
      for (let at = scores; at < end; at += 16) {
        const share = powerOfTwo(f32x4.sub(v128.load(at), peak));
        v128.store(at, share);
        total = f32x4.add(total, share);
      }
      const inverse = f32x4.splat(1 / sum(total));
      for (let at = head; at < head + size * 4; at += 64) {
        blend(results + row * width * 4 + at, scores, rows, projections + 2 * width * 4 + at, stride, inverse);
      }
    }
  }
}

// Each lane keeps the two sums of every fourth word, and the lanes are combined at the end.
export function addToChecksum(sums: usize, words: usize, count: usize): void {
  let first = i32x4.splat(0), second = first;
  for (let at = words, end = words + count * 4; at < end; at += 16) {
    first = i32x4.add(first, v128.load(at));
    second = i32x4.add(second, first);
  }
  second = i32x4.sub(i32x4.shl(second, 2), i32x4.mul(first, i32x4(0, 1, 2, 3)));
  store<i32>(sums, load<i32>(sums, 4) + <i32>count * load<i32>(sums) + sumIntegers(second), 4);
  store<i32>(sums, load<i32>(sums) + sumIntegers(first));
}

@inline function sumIntegers(v: v128): i32 {
  return i32x4.extract_lane(v, 0) + i32x4.extract_lane(v, 1) + i32x4.extract_lane(v, 2) + i32x4.extract_lane(v, 3);
}
