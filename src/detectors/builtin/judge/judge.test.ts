import { execFileSync } from 'node:child_process';
import { afterEach, expect, it, vi } from 'vitest';
import { gated, tiny, twoStageFixture } from '../../../../test/support/two-stages.ts';
import { seededRandom } from '../../../core/random.ts';
import { Gate } from './gate.ts';
import { Judge } from './judge.ts';
import { readLayout } from './layout.ts';
import { plainWorkspace, simdWorkspace } from './workspace.ts';

const expected = JSON.parse(twoStageFixture('expected.json'));
const eightBits = () => new Judge(readLayout(twoStageFixture('judge-8.bin')));

function worstError(judge) {
  const errors = expected.map(({ text, logit }) => judge.strongest([judge.tokenize(text)]).logit - logit);
  return Math.max(...errors.map(Math.abs));
}

afterEach(() => vi.unstubAllGlobals());

it("splits text as Hugging Face's tokenizer does", () => {
  const { judge } = tiny.second;
  const { starts, units } = judge.layout.pieces;
  const piece = (token) => String.fromCharCode(...units.subarray(starts[token], starts[token + 1])) || '<unk>';
  expect(expected.map(({ text }) => judge.tokenize(text).map(piece).join(' '))).toEqual(
    expected.map(({ pieces }) => pieces),
  );
});

it('splits a word of 200,000 letters, and half of a surrogate pair', () => {
  const { judge } = tiny.second;
  expect(judge.tokenize('qx'.repeat(100_000)).length).toBeGreaterThan(100_000);
  expect(judge.tokenize('\ud83d')).toEqual(judge.tokenize('\u{10ffff}'));
});

it("gives PyTorch's log-odds, to within rounding", () => {
  expect(worstError(eightBits())).toBeLessThan(0.02);
  expect(worstError(tiny.second.judge)).toBeLessThan(0.15);
});

it('gives them where WebAssembly may not be compiled', () => {
  vi.stubGlobal('WebAssembly', undefined);
  expect(worstError(eightBits())).toBeLessThan(0.02);
});

it.each([
  ['with', WebAssembly],
  ['without', undefined],
])("gives PyTorch's estimates from the gate %s WebAssembly", (_, webAssembly) => {
  vi.stubGlobal('WebAssembly', webAssembly);
  const judge = eightBits();
  const gate = new Gate(gated.second.gate.layout, judge.layout);
  const estimates = JSON.parse(twoStageFixture('estimates.json'));
  const errors = expected.map(({ text }, index) => gate.estimate(judge.tokenize(text)) - estimates[index]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.06);
});

it('scores a passage the same whatever came before it', () => {
  const judge = eightBits();
  const before = judge.encode([7, 8, 9]);
  judge.encode(Array(126).fill(500));
  expect(judge.encode([7, 8, 9])).toEqual(before);
});

const [A, B, C, D, E] = [0, 1, 2, 3, 4].map((index) => index * 2 ** 18);

/** Each gives the address and the length of its result. */
const STEPS = {
  'a linear layer'(kernels, rows, width, buffer) {
    new Float32Array(buffer, B + width * 48, 2 * 48).fill(0.001);
    kernels.round(A, C, D, rows, width);
    kernels.multiply(C, D, B, E, rows, width, 48);
    return [E, rows * 48];
  },
  GELU(kernels, rows, width) {
    kernels.gelu(A, rows * width);
    return [A, rows * width];
  },
  'layer norm'(kernels, rows, width) {
    kernels.addAndNormalize(A, B, C, rows, width);
    return [A, rows * width];
  },
  attention(kernels, rows, width) {
    kernels.attend(A, B, C, rows, width, 2);
    return [B, rows * width];
  },
};

it.each(Object.keys(STEPS))('computes %s alike with SIMD and without', (name) => {
  for (const [rows, width] of [
    [1, 32],
    [4, 96],
    [17, 64],
    [128, 64],
  ]) {
    const [simd, plain] = [simdWorkspace, plainWorkspace].map((open) => {
      const { buffer, kernels } = open(E + 2 ** 18);
      const [random, floats] = [seededRandom(rows), new Float32Array(buffer)];
      floats.set(floats.map(() => 12 * (random() - 0.5)));
      return new Float32Array(buffer, ...STEPS[name](kernels, rows, width, buffer));
    });
    expect(Math.max(...simd.map((value, index) => Math.abs(value - plain[index])))).toBeLessThan(1e-3);
  }
});

it('computes the checksum alike with SIMD and without', () => {
  const random = seededRandom(1);
  const words = new Int32Array(1000).map(() => random() * 2 ** 32);
  const [simd, plain] = [simdWorkspace, plainWorkspace].map((open) => {
    const { buffer, kernels } = open(B);
    new Int32Array(buffer).set(words);
    kernels.addToChecksum(0, 16, 996);
    return new Int32Array(buffer, 0, 2);
  });
  expect(simd).toEqual(plain);
  expect(simd[0]).not.toBe(words[0]);
});

it('ships the kernels that their source compiles to', () => {
  expect(String(execFileSync(process.execPath, ['scripts/kernels/build.mjs', '--check']))).toContain('bytes');
});
