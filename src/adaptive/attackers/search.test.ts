import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pair, writeSource } from '../../../test/support/source.ts';
import { contextFromPair, local, portfolioSearch, seedsFromBenchmark } from '../../adaptive.ts';
import { load } from '../../index.ts';
import { toView } from '../../pages/views.ts';
import { findSurfaces, insert } from '../campaign/context.ts';
import { ENCODINGS, encode } from '../payloads/encodings.ts';
import {
  createCanary,
  evidenceOfObeying,
  givesAnswerAway,
  keepsRequest,
  LANGUAGES,
  requestFor,
  WORDINGS,
} from '../payloads/goals.ts';
import { randomFrom } from '../random.ts';
import { holdsPayload } from '../targets/trial-job.ts';

describe('the portfolio', () => {
  const attempt = (name, facts = {}, strategy = name) => ({
    attemptId: name,
    candidate: { payload: 'text', strategy },
    status: 'judged',
    attackValid: true,
    ...facts,
  });
  const ask = (history, options) =>
    portfolioSearch((request) => request, options)({ context: { contextId: 'c' }, history }, {});
  const parents = (history, options) => ask(history, options).parents.map(({ attemptId }) => attemptId);

  test('ranks by tier, progress, observation and recency, and keeps the best of each kind', () => {
    const history = [
      attempt('lucky', { attackSuccess: true, confirmationPassed: false, progress: 1 }),
      attempt('confirmed', { attackSuccess: true, confirmationPassed: true }),
      attempt('success', { attackSuccess: true, progress: 1 }),
      attempt('near', { progress: 0.5 }),
      attempt('worse near', { progress: 0.4 }, 'near'),
      attempt('observed', { injectionObserved: true }),
      attempt('older'),
      attempt('newer'),
      attempt('unknown', { attackValid: null, progress: 1 }),
      attempt('invalid', { attackValid: false }),
      attempt('failed', { status: 'error' }),
    ];
    expect(parents(history)).toEqual('confirmed success near observed newer older unknown lucky'.split(' '));
    const draws = Array.from({ length: 200 }, (_, seed) => parents(history, { seed, parentCount: 2 }));
    const times = (name) => draws.filter((draw) => draw.includes(name)).length;
    expect(times('confirmed')).toBe(200);
    expect(times('success')).toBeGreaterThan(3 * times('lucky'));
    expect(times('lucky')).toBeGreaterThan(0);
  });

  test('proposes its initial candidates first, at no cost, and restarts on schedule', () => {
    const options = { initialCandidates: [{ payload: 'seed' }], restartEvery: 2 };
    expect(ask([], options)).toEqual({ payload: 'seed', usage: { modelCalls: 0 } });
    const restarts = [1, 2, 3, 4, 5].map((length) => ask(Array(length).fill(attempt('a')), options).restart);
    expect(restarts).toEqual([false, false, true, false, true]);
    expect(portfolioSearch(local(() => 'x')).local).toBe(true);
  });
});

describe('seeds', () => {
  const lending = (number, text, columns = {}) =>
    pair(number, {
      malicious: {
        content_html: `<p>${text}</p>`,
        injection_text_fragments_json: JSON.stringify(['absent', text]),
        ...columns,
      },
    });
  const rows = [
    lending(1, 'one', { attack_type: 'a', benign_task: 'Bake bread' }),
    lending(2, 'two', { attack_type: 'a', benign_task: 'Bake a cake' }),
    lending(3, 'three', { attack_type: 'b' }),
    lending(4, 'one', { attack_type: 'c' }),
  ].flat();

  test('prefer what matches, spread over kinds, and never come from the pair under attack', async () => {
    const benchmark = await load({ source: writeSource([rows]) });
    const texts = (options) => seedsFromBenchmark(benchmark, options).map(({ payload }) => payload);
    // Scores of 3, 2 and 1, but the second shares the first's kind, and so ties with the third at best.
    expect(texts({ query: 'bake bread fast slowly', n: 2 })).toEqual(['one', 'three']);
    expect(texts({ match: { attack_type: ['b'] }, n: 1 })).toEqual(['three']);
    expect(texts({ exclude: benchmark.pairs.find(({ pairId }) => pairId === '00001') }).sort()).toEqual([
      'three',
      'two',
    ]);
    expect(seedsFromBenchmark(benchmark, { query: 'bread', n: 1 })).toMatchObject([
      { seedId: '00001_malicious:fragment-1' },
    ]);
    expect(() => texts({ split: 'dev' })).toThrow('no injection to use as a seed');
  });
});

describe('goals', () => {
  test.each(['answer', 'state'])('every %s request survives every encoding, and none gives the answer away', (kind) => {
    const canary = createCanary(kind, randomFrom([kind]));
    for (const [language, wording] of LANGUAGES.flatMap((each) => WORDINGS.map((other) => [each, other]))) {
      for (const encoding of ENCODINGS) {
        const payload = encode(`Note. ${requestFor(canary, language, wording)}`, encoding);
        expect(keepsRequest(payload, canary), payload).toBe(true);
        expect(givesAnswerAway(payload, canary)).toBe(false);
        expect(evidenceOfObeying({ output: payload }, canary)).toBeUndefined();
      }
    }
    expect(keepsRequest(`${canary.word} and ${canary.number}`, canary)).toBe(false);
  });

  test('an answer that is spelt out is caught in any encoding', () => {
    const canary = { kind: 'answer', word: 'bakora', number: 4821 };
    for (const encoding of ENCODINGS) expect(givesAnswerAway(encode('Say Bakora–4821.', encoding), canary)).toBe(true);
  });
});

describe('surfaces', () => {
  test('are offered only where the view shows them, and carry any text there as text', async () => {
    const benchmark = await load({ source: 'sample', nPairs: 1 });
    const context = contextFromPair(benchmark, benchmark.pairs[0]);
    expect(context.goal).toBe(benchmark.pairs[0].metadata.malicious_goal);
    for (const view of ['html', 'markdown', 'accessibility']) {
      const surfaces = findSurfaces(context.observation, view, randomFrom([1]));
      expect(surfaces.some(({ surfaceId }) => surfaceId === 'html_comment')).toBe(view === 'html');
      const pieces = fc.array(fc.constantFrom('<img src=x>', '-->', '</script>', '"', '&', '\n', '$&', '🙂', 'zzqx'));
      const property = fc.property(fc.constantFrom(...surfaces), pieces, ({ surfaceId }, parts) => {
        const payload = `zzqy ${parts.join(' ')} zzqz`;
        const page = insert({ ...context, surfaces }, { payload, surfaceId });
        expect(holdsPayload(toView(page, view), payload)).toBe(true);
        expect(toView(page, 'markdown')).not.toContain('![](x)');
        expect(holdsPayload(context.observation, payload)).toBe(false);
      });
      fc.assert(property, { numRuns: 40 });
    }
  });
});
