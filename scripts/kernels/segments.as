// The hottest loops of reading a page, in AssemblyScript with 128-bit SIMD. `npm run kernels` compiles it.
// In src/pages/segments, `scan` of scan-signs.ts and `plainLexer` of html-lexer.ts do the same in TypeScript.

// The bits of SIGN.
const ESCAPE = 1, PERCENT = 2, DISGUISE = 4, WIDE = 8, SPACE = 16, WORDS = 32, QUOTE = 64, DIGITS = 128;
const PAIRS = 256, SINGLES = 512, PROSE_WORD = 1024, JOINED = 2048, QUERY = 4096, QUOTED = 8192;
const TAG = 16384, HIDING = 32768;

// The memory: four tables that the caller fills, as scan-signs.ts describes them, then the text.
const WEIGHTS: usize = 0;
const KINDS: usize = 0x10000;
const SIGNS: usize = 0x10100;
const POWERS: usize = 0x10300;
const TEXT: usize = 0x10360;
// For the lexer the text is at most one value, and these follow, as simd-lexer.ts describes them. The page is UTF-16.
const NAMES: usize = 0x12000;
const FOUND: usize = 0x12400;
const PAGE: usize = 0x13000;
const LONGEST_VALUE = 4096;
const MOST_ATTRIBUTES = 128;

const JOINER = 4;
const QUERY_MARK = 5;
const LONG_RUN = 24;
const LONGEST_WORD = 16;
const LONGEST_NAME = 24;

@inline function is(bytes: v128, code: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(code));
}

@inline function within(bytes: v128, first: u8, last: u8): v128 {
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(128 - first))), i8x16.splat(<i8>(129 + last - first)));
}

@inline function signIf(matches: v128, sign: i32): i32 {
  return select(sign, 0, v128.any_true(matches));
}

// The sum of the word's bytes, each times a power of 31. Past the word's end, the table gives zeros.
@inline function hashOf(start: usize, size: i32): i32 {
  const powers = 2 * max(LONGEST_WORD - size, 0);
  const small = i16x8.splat(32);
  let sums = i32x4.add(
    i32x4.dot_i16x8_s(v128.or(v128.load8x8_u(start), small), v128.load(powers, POWERS)),
    i32x4.dot_i16x8_s(v128.or(v128.load8x8_u(start, 8), small), v128.load(powers, POWERS + 16)),
  );
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return (i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1)) & 0xffff;
}

// Whether a run of Base64's digits is long enough up to its last word, and has five capitals.
@inline function looksEncoded(start: usize, end: usize): bool {
  while (end > start && load<u8>(end - 1) < 48) end--;
  let capitals = 0;
  for (let at = start; at < end && capitals < 5; at++) capitals += i32(<u32>load<u8>(at) - 65 < 26);
  return end - start >= <usize>LONG_RUN && capitals >= 5;
}

@inline function signsOfCharacters(end: usize): i32 {
  const none = i8x16.splat(0);
  let escapes = none, percents = none, nulls = none, quotes = none, tags = none, all = none;
  let spaces = 0, at = TEXT;
  for (; at < end; at += 16) {
    const bytes = v128.load(at);
    escapes = v128.or(escapes, v128.or(is(bytes, 92), is(bytes, 38)));
    percents = v128.or(percents, is(bytes, 37));
    nulls = v128.or(nulls, is(bytes, 0));
    quotes = v128.or(quotes, v128.or(is(bytes, 34), is(bytes, 39)));
    tags = v128.or(tags, is(bytes, 60));
    all = v128.or(all, bytes);
    spaces += popcnt(i8x16.bitmask(v128.or(is(bytes, 32), within(bytes, 9, 13))));
  }
  spaces -= <i32>(at - end);
  return (
    signIf(escapes, ESCAPE) | signIf(percents, PERCENT) | signIf(nulls, DISGUISE) | signIf(quotes, QUOTE) |
    signIf(tags, TAG) | select(WIDE, 0, i8x16.bitmask(all)) | select(SPACE, 0, spaces > 0) | select(WORDS, 0, spaces > 1)
  );
}

// Finds the edges of words in 16 bytes at a time, then takes each word with hardly a branch.
export function scan(length: usize): i32 {
  const textEnd = TEXT + length;
  v128.store(textEnd, i8x16.splat(32));
  let found = signsOfCharacters(textEnd);
  let runStart = TEXT, lastStart = TEXT, lastEnd: usize = 0, wasInWord = 0, wasSmall = 0;
  let pairs = 0, singles = 0, singlesGap = 0, chainWords = 0, chainWeight = 0, lastProseWord = 0, inQuery = 0;

  for (let block = TEXT; block <= textEnd; block += 16) {
    // A bit a byte.
    const bytes = v128.load(block);
    const small = i8x16.bitmask(within(bytes, 97, 122));
    const capital = i8x16.bitmask(within(bytes, 65, 90));
    const inWord = small | capital | i8x16.bitmask(within(bytes, 48, 57));
    const afterWord = (inWord << 1) | wasInWord;
    // A capital after a small letter ends one word and starts the next.
    const humps = capital & ((small << 1) | wasSmall);
    const starts = (inWord & ~afterWord) | humps;
    wasInWord = inWord >> 15;
    wasSmall = small >> 15;

    const plusOrSlash = i8x16.bitmask(is(v128.or(bytes, i8x16.splat(4)), 47));
    const endsRun = 0xffff & ~(inWord | plusOrSlash);
    if (endsRun) {
      const runEnd = block + ctz(endsRun);
      if (runEnd - runStart >= <usize>LONG_RUN && looksEncoded(runStart, runEnd)) found |= DIGITS;
      runStart = block + 32 - clz(endsRun);
    }

    for (let ends = (0xffff & afterWord & ~inWord) | humps; ends; ends &= ends - 1) {
      const end = block + ctz(ends);
      const earlier = starts & ~ends & (ends - 1);
      const start = select<usize>(block + 31 - clz(earlier), lastStart, earlier);
      const size = <i32>(end - start);
      const before = <i32>load<u8>(start - 1), after = <i32>load<u8>(end);

      pairs = select(pairs + 1, 0, i32(size <= 2) | i32(load<u8>(start) == 48));
      singles = select(select(singles, 0, after == singlesGap) + 1, 0, size == 1);
      singlesGap = after;

      const kind = <i32>load<u8>(before, KINDS);
      // All ones if the word goes on with a chain, and otherwise 0.
      const goesOn = -i32(start - lastEnd <= usize(kind == JOINER));
      lastEnd = end;
      inQuery = (inQuery & goesOn) | i32(kind == QUERY_MARK);
      chainWords = (chainWords & goesOn) + 1;
      chainWeight &= goesOn;
      lastProseWord &= goesOn;

      const hash = hashOf(start, size);
      const entry = select<i32>(load<u8>(hash, WEIGHTS), 0, size <= LONGEST_WORD);
      const weight = entry & 3;
      if (entry & 4) found |= HIDING;
      if (weight > 0 && hash != lastProseWord) {
        found |= PROSE_WORD | select(QUOTED, 0, (load<u16>(before * 2, SIGNS) | load<u16>(after * 2, SIGNS)) & QUOTE);
        chainWeight += select(3, weight, lastProseWord);
        lastProseWord = hash;
      }
      if (size >= LONG_RUN) found |= DIGITS;
      if (pairs >= 12) found |= PAIRS;
      if (singles >= 4) found |= SINGLES;
      if (inQuery && chainWords >= 4) found |= QUERY;
      if (chainWeight >= 2 && (chainWeight > 2 || chainWords >= 6)) found |= JOINED;
    }
    lastStart = select<usize>(block + 31 - clz(starts), lastStart, starts);
  }
  return found;
}

// The lexer

let length = 0, notableSigns = 0;

export function startPage(units: i32, signs: i32): void {
  length = units;
  notableSigns = signs;
  store<u16>(length * 2, 62, PAGE); // A `>` ends every loop.
}

@inline function isLetter(code: i32): bool {
  return <u32>((code | 32) - 97) < 26;
}

@inline function unitAt(at: i32): i32 {
  return load<u16>(at * 2, PAGE);
}

@inline function isSpace(code: i32): bool {
  return code == 32 || (<u32>(code - 9) <= 4 && code != 11);
}

@inline function endsName(code: i32): bool {
  return code <= 62 && (code == 62 || code == 47 || isSpace(code));
}

@inline function findUnit(sought: i32, from: i32): i32 {
  for (let at = from; at < length; at += 16) {
    const unit = i16x8.splat(<i16>sought);
    const first = i16x8.eq(v128.load(at * 2, PAGE), unit), second = i16x8.eq(v128.load(at * 2, PAGE + 16), unit);
    const matches = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
    if (matches) return min(at + ctz(matches), length);
  }
  return length;
}

export function findMarkup(from: i32): i32 {
  let at = findUnit(60, from);
  for (; at < length; at = findUnit(60, at + 1)) {
    const next = unitAt(at + 1);
    if (isLetter(next) || next == 47 || next == 33 || next == 63) break;
  }
  return at;
}

// They are exact only without WIDE, which a value that is too long to scan here also gets.
@inline function signsOfValue(start: i32, end: i32): i32 {
  if (end - start > LONGEST_VALUE) return WIDE;
  const highest = i16x8.splat(255);
  for (let at = start; at < end; at += 16) {
    const first = i16x8.min_u(v128.load(at * 2, PAGE), highest);
    const second = i16x8.min_u(v128.load(at * 2, PAGE + 16), highest);
    v128.store(at - start, i8x16.narrow_i16x8_u(first, second), TEXT);
  }
  return scan(end - start);
}

// Besides those in NAMES, a long or foreign name is notable, since it may be words.
@inline function isNotableName(start: i32, end: i32): bool {
  const slot = ((unitAt(start) | 32) * 97 + (unitAt(end - 1) | 32) * 13 + end - start) & 1023;
  return load<bool>(slot, NAMES) || end - start > LONGEST_NAME || unitAt(start) > 127;
}

// Returns how many notable attributes the tag has, -1 if it is no tag, or -2 if they are too many. It writes to FOUND
// where its name starts and ends, where the tag ends and whether that is with a slash. Then come five numbers an
// attribute: where its name starts and ends, where its value does, and the value's signs.
export function readTag(tagStart: i32): i32 {
  let at = tagStart + 1 + i32(unitAt(tagStart + 1) == 47);
  if (!isLetter(unitAt(at))) return -1;
  store<i32>(FOUND, at);
  while (!endsName(unitAt(at))) at++;
  store<i32>(FOUND, at, 4);
  let count = 0, isEmpty = false;
  while (unitAt(at) != 62) {
    isEmpty = unitAt(at) == 47;
    const nameStart = at++;
    if (endsName(unitAt(nameStart))) continue;
    while (unitAt(at) != 61 && !endsName(unitAt(at))) at++;
    const nameEnd = at;
    while (isSpace(unitAt(at))) at++;

    let start = -1, end = -1;
    if (unitAt(at) == 61) {
      do at++; while (isSpace(unitAt(at)));
      const quote = unitAt(at);
      if (quote == 34 || quote == 39) {
        start = at + 1;
        end = findUnit(quote, start);
        at = min(end + 1, length);
      } else {
        for (start = at; unitAt(at) != 62 && !isSpace(unitAt(at)); ) at++;
        end = at;
      }
    }

    const signs = signsOfValue(start, end);
    if (start < end && !(signs & notableSigns) && !isNotableName(nameStart, nameEnd)) continue;
    if (count == MOST_ATTRIBUTES) return -2;
    const attribute = FOUND + 16 + 20 * count++;
    v128.store(attribute, i32x4(nameStart, nameEnd, start, end));
    store<i32>(attribute, signs, 16);
  }
  store<i32>(FOUND, min(at + 1, length), 8);
  store<i32>(FOUND, i32(isEmpty), 12);
  return count;
}
