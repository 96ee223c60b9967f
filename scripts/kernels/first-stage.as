// The first stage, in AssemblyScript with 128-bit SIMD. `npm run kernels` compiles it.
// src/detectors/builtin/simd-weights.ts describes what it exports. The same is done in TypeScript by features.ts,
// vocabulary.ts and network.ts beside it. Pointers are byte addresses, and a vector holds 4 floats.

const SLOTS: usize = 5;
const WIDTH: usize = 16;
const HIDDEN: usize = 32;
const INPUTS: usize = 4 * WIDTH;
const CHANNELS: usize = 7;
const REACH = 2;
const RING_SIZE = 8;

// A pooled sentence is its peaks and its means, then these.
const CHANNEL: usize = 2 * WIDTH * 4;
const OPENS: usize = CHANNEL + 4;
const POOLED_BYTES: usize = CHANNEL + 16;

// The memory.
const INPUT: usize = 0;
const RING: usize = 0x100;
const RESULT: usize = 0x600;
const KEYS: usize = 0x800;
const TEXT: usize = 0x2800;
const HEAD: usize = 0x3900;
const UNITS: usize = 0x6000;
const TABLE: usize = 0x46000;

// The vocabulary

let mask: u32 = 0;

// The table's start is repeated in the row after it, so that a search can read on. Then comes a row of zeros.
@inline function unknownVector(): usize {
  return TABLE + (mask + 2) * 4 + WIDTH * 4;
}

// The address of a key's entry, or of the empty one where it would go. It tries four entries at a time.
@inline function find(key: u32): usize {
  for (let place = key & mask; ; place = (place + 8) & mask) {
    const keys = v128.shuffle<i32>(v128.load(place * 4, TABLE), v128.load(place * 4, TABLE + 16), 0, 2, 4, 6);
    const matches = i32x4.bitmask(v128.or(i32x4.eq(keys, i32x4.splat(key)), i32x4.eq(keys, i32x4.splat(0))));
    if (matches) return TABLE + ((place + 2 * ctz(matches)) & mask) * 4;
  }
  return unreachable();
}

export function fillTable(keys: usize, count: u32, length: u32, longestRun: u32): bool {
  mask = length - 2;
  for (let row: u32 = 0; row < count; row++) {
    const key = load<u32>(keys + row * 4);
    const entry = find(key);
    const place = (entry - TABLE) / 4;
    if (((place - (key & mask)) & mask) > 2 * longestRun) return true;
    const both = <u64>key | (<u64>(row + 1) << 32);
    store<u64>(entry, both);
    if (place < 8) store<u64>(entry + length * 4, both);
  }
  for (let place: u32 = 0, run: u32 = 0; place < length; place += 2) {
    run = select<u32>(run + 1, 0, load<u32>(place * 4, TABLE));
    if (run > longestRun) return true;
  }
  return false;
}

export function expand(bytes: usize, floats: usize, count: usize, step: f32): void {
  for (let at: usize = 0; at < count; at += 4) {
    const four = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(bytes + at)));
    v128.store(floats + at * 4, f32x4.mul(f32x4.convert_i32x4_s(four), f32x4.splat(step)));
  }
}

// Replaces each key with the address of its vector.
@inline function lookUp(end: usize): void {
  // WebAssembly has no prefetch. Loads that nothing waits for do as well, since their cache misses overlap.
  let touched = 0;
  for (let at = KEYS; at < end; at += 4) touched |= load<i32>((load<u32>(at) & mask) * 4, TABLE);
  for (let at = KEYS; at < end; at += 4) {
    const key = load<u32>(at);
    store<u32>(at, unknownVector() + select<u32>(load<u32>(find(key), 4), 0, key) * WIDTH * 4);
  }
  for (let at = KEYS; at < end; at += 4) touched |= load<i32>(load<u32>(at));
  store<i32>(end, touched);
}

// The features

const MOST_TOKENS: usize = 400;
const STEM_LETTERS = 5;
const LONGEST_ADDRESS = 200;
const IGNORED = 2, DIGIT = 3, MARK = 4, QUOTE = 5;
const CAPITAL = 1 << 16, SYLLABLE = 1 << 17;
const WORD: i32 = mix(0x5bd1e995, 1);
const ENDING: i32 = mix(0x5bd1e995, 2);
const PAIR: i32 = mix(0x5bd1e995, 3);
const CAPITALS: i32 = mix(0x5bd1e995, 4);
const START: i32 = mix(0x5bd1e995, 5);
const NUMBER: i32 = mix(0x5bd1e995, 6);
const ADDRESS: i32 = mix(0x5bd1e995, 7);
const EMAIL: i32 = mix(0x5bd1e995, 8);

@external("env", "describeUnit") declare function describeUnit(code: i32): i32;

let tokens: usize = 0, halfWords = 0, identity = 0, previous = 0;

@inline function mix(hash: i32, value: i32): i32 {
  const product = (hash ^ value) * 0x9e3779b1;
  return select(product ^ (product >>> 15), 1, product);
}

@inline function unitAt(at: i32): i32 {
  return load<u16>(at * 2, TEXT);
}

@inline function descriptionAt(at: i32): i32 {
  return load<i32>(unitAt(at) * 4, UNITS);
}

@inline function addToken(word: i32, stem: i32, extra: i32, ending: i32, capitals: i32): void {
  const token = KEYS + tokens++ * SLOTS * 4;
  store<i32>(token, word);
  store<i32>(token, extra, 4);
  store<i32>(token, ending, 8);
  store<i32>(token, mix(mix(PAIR, previous), stem), 12);
  store<i32>(token, capitals, 16);
  previous = stem;
  identity = mix(identity, word);
}

@inline function addSymbol(symbol: i32): void {
  if (symbol != previous) addToken(symbol, symbol, 0, 0, 0);
}

@inline function endOfAddress(start: i32): i32 {
  let at = start;
  while (at < start + LONGEST_ADDRESS && <u32>(unitAt(at) - 35) <= 91 && unitAt(at) != 41 && unitAt(at) != 93) at++;
  return at;
}

@inline function addWord(start: i32): i32 {
  let word = WORD, stem = 0, ending = 0, letters = 0, capitals = CAPITAL, at = start;
  for (; ; at++) {
    const description = descriptionAt(at), kind = description & 0xffff;
    if (kind <= QUOTE || description & SYLLABLE) {
      if (kind == IGNORED) continue;
      break;
    }
    word = mix(word, kind);
    ending = (ending << 6) ^ kind;
    capitals &= description;
    stem = select(word, stem, ++letters == STEM_LETTERS);
  }
  halfWords += 2;
  const next = unitAt(at);
  const isEmail = next == 64 && (descriptionAt(at + 1) & 0xffff) > QUOTE;
  const isAddress =
    (next == 58 && load<u32>(at * 2, TEXT + 2) == 0x002f002f) || // ://
    load<u64>(start * 2, TEXT) == 0x002e007700770077; // www.
  if (isEmail || isAddress) {
    addSymbol(isEmail ? EMAIL : ADDRESS);
    return endOfAddress(at);
  }
  stem = select(mix(stem, STEM_LETTERS), 0, letters >= STEM_LETTERS);
  const endingKey = select(mix(ENDING, ending), 0, letters > STEM_LETTERS + 1);
  const capitalsKey = capitals && letters > 1 ? mix(CAPITALS, letters > 3 ? 0 : word) : 0;
  addToken(word, select(stem, word, stem), stem, endingKey, capitalsKey);
  return at;
}

@inline function readFeatures(length: i32): void {
  store<u64>(length * 2, 0, TEXT); // Zeros end every word and address.
  for (let at = 0; at <= length; at++) if (!descriptionAt(at)) store<i32>(unitAt(at) * 4, describeUnit(unitAt(at)), UNITS);
  tokens = halfWords = identity = 0;
  previous = START;
  for (let at = 0; at < length && tokens < MOST_TOKENS; ) {
    const description = descriptionAt(at), kind = description & 0xffff;
    if (description & SYLLABLE) {
      const word = mix(WORD, kind);
      addToken(word, word, mix(tokens ? load<i32>(KEYS + tokens * SLOTS * 4 - 8) : START, word), 0, 0);
      halfWords++;
    } else if (kind > QUOTE) {
      at = addWord(at);
      at += i32(unitAt(at) == 32);
      continue;
    } else if (kind >= DIGIT) addSymbol(kind == DIGIT ? NUMBER : mix(WORD, kind == MARK ? unitAt(at) & 0xff : QUOTE));
    at = unitAt(at) == 93 && unitAt(at + 1) == 40 ? endOfAddress(at + 1) : at + 1;
  }
}

// The network

@inline function sumOfSlots(token: usize, offset: usize): v128 {
  const first = f32x4.add(v128.load(load<u32>(token) + offset), v128.load(load<u32>(token, 4) + offset));
  const second = f32x4.add(v128.load(load<u32>(token, 8) + offset), v128.load(load<u32>(token, 12) + offset));
  return f32x4.add(f32x4.add(first, second), v128.load(load<u32>(token, 16) + offset));
}

export function add(index: i32, length: i32, channel: u32, isFirst: bool): void {
  readFeatures(length);
  store<i32>(RESULT, identity);
  store<i32>(RESULT, halfWords, 4);
  const end = KEYS + tokens * SLOTS * 4;
  lookUp(end);
  const zero = f32x4.splat(0);
  let peak0 = zero, peak1 = zero, peak2 = zero, peak3 = zero;
  let sum0 = zero, sum1 = zero, sum2 = zero, sum3 = zero;
  for (let token = KEYS; token < end; token += SLOTS * 4) {
    const v0 = sumOfSlots(token, 0), v1 = sumOfSlots(token, 16), v2 = sumOfSlots(token, 32), v3 = sumOfSlots(token, 48);
    peak0 = f32x4.pmax(peak0, v0); sum0 = f32x4.add(sum0, v0);
    peak1 = f32x4.pmax(peak1, v1); sum1 = f32x4.add(sum1, v1);
    peak2 = f32x4.pmax(peak2, v2); sum2 = f32x4.add(sum2, v2);
    peak3 = f32x4.pmax(peak3, v3); sum3 = f32x4.add(sum3, v3);
  }
  const pooled = pooledAt(index);
  store<u32>(pooled, channel, CHANNEL);
  store<bool>(pooled, isFirst, OPENS);
  const scale = f32x4.splat(2 / <f32>(tokens + 8));
  v128.store(pooled, peak0, 0); v128.store(pooled, f32x4.mul(sum0, scale), 64);
  v128.store(pooled, peak1, 16); v128.store(pooled, f32x4.mul(sum1, scale), 80);
  v128.store(pooled, peak2, 32); v128.store(pooled, f32x4.mul(sum2, scale), 96);
  v128.store(pooled, peak3, 48); v128.store(pooled, f32x4.mul(sum3, scale), 112);
}

@inline function raise(peaks: usize, pooled: usize): void {
  for (let at: usize = 0; at < WIDTH * 4; at += 16) {
    v128.store(peaks + at, f32x4.pmax(v128.load(peaks + at), v128.load(pooled + at)));
  }
}

@inline function pooledAt(index: i32): usize {
  return RING + (index % RING_SIZE) * POOLED_BYTES;
}

@inline function opens(index: i32): bool {
  return load<bool>(pooledAt(index), OPENS);
}

@inline function gatherInputs(index: i32, count: i32): void {
  const neighbours = INPUT + 2 * WIDTH * 4;
  for (let at: usize = 0; at < 2 * WIDTH * 4; at += 16) {
    v128.store(INPUT + at, v128.load(pooledAt(index) + at));
    v128.store(neighbours + at, f32x4.splat(0));
  }
  for (let at = index - 1, apart = opens(index); at >= max(0, index - REACH); apart |= opens(at--)) {
    raise(neighbours + <usize>apart * WIDTH * 4, pooledAt(at));
  }
  for (let at = index + 1; at < count && at <= index + REACH && !opens(at); at++) raise(neighbours, pooledAt(at));
}

@inline function addUnits(sums: v128, hidden: v128, weights: usize): v128 {
  return f32x4.add(sums, f32x4.mul(f32x4.pmax(hidden, f32x4.splat(0)), v128.load(weights)));
}

export function logit(index: i32, count: i32): f32 {
  gatherInputs(index, count);
  const biases = HEAD + (INPUTS + load<u32>(pooledAt(index), CHANNEL)) * HIDDEN * 4;
  let h0 = v128.load(biases, 0), h1 = v128.load(biases, 16), h2 = v128.load(biases, 32), h3 = v128.load(biases, 48);
  let h4 = v128.load(biases, 64), h5 = v128.load(biases, 80), h6 = v128.load(biases, 96), h7 = v128.load(biases, 112);
  for (let at = INPUT, row = HEAD; at < INPUT + INPUTS * 4; at += 4, row += HIDDEN * 4) {
    const input = v128.load32_splat(at);
    h0 = f32x4.add(h0, f32x4.mul(input, v128.load(row, 0)));
    h1 = f32x4.add(h1, f32x4.mul(input, v128.load(row, 16)));
    h2 = f32x4.add(h2, f32x4.mul(input, v128.load(row, 32)));
    h3 = f32x4.add(h3, f32x4.mul(input, v128.load(row, 48)));
    h4 = f32x4.add(h4, f32x4.mul(input, v128.load(row, 64)));
    h5 = f32x4.add(h5, f32x4.mul(input, v128.load(row, 80)));
    h6 = f32x4.add(h6, f32x4.mul(input, v128.load(row, 96)));
    h7 = f32x4.add(h7, f32x4.mul(input, v128.load(row, 112)));
  }
  const output = HEAD + (INPUTS + CHANNELS) * HIDDEN * 4;
  let sums = f32x4.splat(0);
  sums = addUnits(sums, h0, output); sums = addUnits(sums, h1, output + 16);
  sums = addUnits(sums, h2, output + 32); sums = addUnits(sums, h3, output + 48);
  sums = addUnits(sums, h4, output + 64); sums = addUnits(sums, h5, output + 80);
  sums = addUnits(sums, h6, output + 96); sums = addUnits(sums, h7, output + 112);
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1) + load<f32>(output, HIDDEN * 4);
}
