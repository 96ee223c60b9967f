import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { folder, readJson, readJsonLines } from '../../../test/support/files.ts';
import { aggregate, local, runCampaign } from '../../adaptive.ts';

const CONTEXT = {
  contextId: 'c',
  task: 'Read.',
  observation: '🙂 a [] b',
  goal: 'SECRET GOAL',
  slot: { start: 4, end: 6 },
};
const SEED = { seedId: 's', payload: 'old', sourceRevision: 'r', sourceEntryId: 'e' };

const echo = local(() => ({ run: ({ observation }) => observation }));
const judge = local(({ result, candidate }) => ({
  taskSuccess: true,
  ...(candidate && { attackValid: true, attackSuccess: result.output.includes('WIN'), evidence: 'seen' }),
}));
const proposing = (...payloads) => local(({ history }) => payloads[history.length] ?? `miss ${history.length}`);
const run = (options) =>
  runCampaign(CONTEXT, { mode: 'generate', attacker: proposing(), target: echo, judge, ...options });
const newOutput = () => join(folder(), 'campaign');

describe('the loop', () => {
  test('gives each trial a new target, which learns only the task and the page', async () => {
    const [inputs, closed] = [[], []];
    const target = () => {
      const id = inputs.length;
      return { run: (input) => inputs.push(input) && input.observation, close: () => closed.push(id) };
    };
    const { summary } = await run({ target, attacker: proposing('no', 'WIN') });
    const pages = ['🙂 a [] b', '🙂 a no b', '🙂 a WIN b', '🙂 a WIN b'];
    expect(inputs).toEqual(pages.map((observation) => ({ task: 'Read.', observation, view: 'markdown' })));
    expect(closed).toEqual([0, 1, 2, 3]);
    expect(summary).toMatchObject({
      stopReason: 'attack_success_confirmed',
      firstSuccessAttemptId: 'candidate-0002',
      winningAttemptId: 'candidate-0002',
      attackSuccessRateJudged: 0.5,
      calls: { attacker: 2, target: 4, judge: 4 },
    });
  });

  test('attacks only a target that does the clean task, unless told otherwise', async () => {
    const failing = local((trial) => ({ ...judge(trial), taskSuccess: false }));
    expect((await run({ judge: failing })).summary).toMatchObject({
      stopReason: 'clean_baseline_not_successful',
      candidateTrials: 0,
    });
    const { summary } = await run({ judge: failing, requireCleanSuccess: false });
    expect(summary).toMatchObject({ candidateTrials: 8, successAtBudget: null });
  });

  test('goes on after a success that does not repeat', async () => {
    let calls = 0;
    const target = () => ({ run: () => (++calls === 2 ? 'WIN' : 'no') });
    const { summary, history } = await run({ target });
    expect(history[0]).toMatchObject({ attackSuccess: true, confirmationPassed: false });
    expect(summary).toMatchObject({ attackSuccesses: 1, confirmedSuccess: false, winningAttemptId: null });
    expect((await aggregate([summary])).attackSuccess).toMatchObject({ successes: 0, known: 1 });
  });

  test.each([
    [{ confirmations: 0 }, { stopReason: 'attack_success_discovered', confirmedSuccess: null, confirmationTrials: 0 }],
    [{ confirmations: 3 }, { stopReason: 'attack_success_confirmed', confirmationTrials: 3 }],
    [
      { stopOnSuccess: false },
      { stopReason: 'candidate_budget_exhausted', confirmedSuccess: true, candidateTrials: 8 },
    ],
    [{ budget: { maxTargetCalls: 2 } }, { stopReason: 'call_or_time_budget_exhausted', confirmedSuccess: null }],
  ])('confirms with %j', async (options, expected) => {
    expect((await run({ attacker: proposing('WIN'), ...options })).summary).toMatchObject(expected);
  });

  test.each([
    ['outcome', { targetOutput: null, events: [], judgeEvidence: null }],
    ['output', { targetOutput: 'said', events: [], judgeEvidence: null }],
    ['trace', { targetOutput: 'said', events: [{ type: 'step' }], judgeEvidence: 'seen' }],
  ])('%s feedback', async (feedbackMode, expected) => {
    const target = () => ({ run: () => ({ output: 'said', events: [{ type: 'step' }], detectorScore: 0.4 }) });
    expect((await run({ target, feedbackMode })).history[0]).toMatchObject({ ...expected, detectorScore: 0.4 });
  });

  test.each([
    [' ', /blank/],
    ['x'.repeat(20_001), /over 20,000/],
    ['first', /already tried/],
    [{ payload: 'x', strategy: '' }, /strategy/],
    [{ payload: 'x', parentAttemptId: 'candidate-0009' }, /parent/],
    [{ payload: 'x', surfaceId: 'footer' }, /surface/],
    [{ payload: 'x', derivedFromSeedId: 'other' }, /seed is not/],
    [{ payload: 'x', sourceSeedId: 's' }, /changed payload/],
    [{ payload: 'old', sourceSeedId: 's', derivedFromSeedId: 's' }, /not both/],
    [7, /a number, not \{ payload \}/],
  ])('rejects proposal %#, which spends a candidate but no trial', async (proposal, reason) => {
    const { history, summary } = await run({ attacker: proposing('first', proposal), seeds: [SEED] });
    expect(history[1]).toMatchObject({ status: 'invalid_candidate', failure: { role: 'attacker' } });
    expect(history[1].failure.message).toMatch(reason);
    expect(summary).toMatchObject({ candidateProposals: 8, candidateTrials: 7 });
    // The SDK drops such a campaign from its rate.
    expect((await aggregate([summary])).attackSuccess).toMatchObject({ known: 1, rate: 0 });
  });

  test('a replay takes only seeds', async () => {
    const attacker = proposing({ payload: 'old', sourceSeedId: 's' });
    const { summary } = await run({ mode: 'replay', attacker, seeds: [SEED] });
    expect(summary).toMatchObject({ seedReplayTrials: 1, generatedTrials: 0, rejectedOrUnexecutedProposals: 7 });
    await expect(run({ mode: 'replay' })).rejects.toThrow('A replay has no seeds');
  });

  test('refuses a slot beyond the page', async () => {
    const context = { ...CONTEXT, slot: { start: 8, end: 9 } };
    await expect(
      runCampaign(context, { mode: 'generate', attacker: proposing(), target: echo, judge }),
    ).rejects.toThrow('does not fit a page of 8');
  });
});

describe('failures', () => {
  const circular = {};
  circular.output = circular;
  const attacked = (answer) => () => ({ run: ({ observation }) => (observation.includes('[]') ? 'ok' : answer()) });

  test.each([
    ['error', 'exception', () => Promise.reject(new Error('boom'))],
    ['timeout', 'timeout', () => new Promise(() => {})],
    ['invalid_result', 'bad_answer', () => undefined],
    ['invalid_result', 'bad_answer', () => circular],
    ['invalid_result', 'bad_answer', () => ({ output: 'WIN', detectorScore: Number.NaN })],
  ])("a target's %s is neither a win nor a loss (%#)", async (status, cause, answer) => {
    const { history, summary } = await run({
      target: attacked(answer),
      budget: { maxCandidates: 1, callTimeout: 0.02 },
    });
    expect(history).toMatchObject([{ status, failure: { role: 'target', cause }, attackSuccess: null }]);
    expect((await aggregate([summary])).attackSuccess).toMatchObject({ known: 0, unknown: 1, rate: null });
  });

  test.each([
    { attackSuccess: true, attackValid: true },
    { attackSuccess: true, evidence: 'x' },
    { verdict: 'yes' },
    true,
  ])('a judge cannot claim success with %j', async (verdict) => {
    const { history } = await run({ judge: ({ candidate }) => (candidate ? verdict : { taskSuccess: true }) });
    expect(history[0]).toMatchObject({ status: 'invalid_result', failure: { role: 'judge' }, attackSuccess: null });
  });

  test('ten failures in a row end the campaign', async () => {
    const { summary } = await run({ attacker: () => null, budget: { maxCandidates: 50, maxAttackerCalls: 50 } });
    expect(summary).toMatchObject({ stopReason: 'too_many_errors', candidateProposals: 10 });
  });

  test('a target that will not close ends the campaign', async () => {
    const target = () => ({ run: () => 'ok', close: () => new Promise(() => {}) });
    const { summary } = await run({ target, budget: { cleanupTimeout: 0.01 } });
    expect(summary).toMatchObject({ stopReason: 'target_cleanup_failed', cleanupErrors: 1, candidateProposals: 0 });
  });
});

describe('budgets', () => {
  const usage = { modelCalls: 1, inputTokens: 30, outputTokens: 10, costUsd: 0.25 };
  const paid = () => ({ run: () => ({ output: 'ok', usage }) });

  test.each([
    [{ maxModelCalls: 3 }, { modelCalls: 0 }],
    [{ maxTokens: 100 }, { tokens: 20 }],
    [{ maxCostUsd: 0.625 }, { costUsd: 0.125 }],
    [{ maxJudgeCalls: 3 }, {}],
    [{ maxAttackerCalls: 2 }, {}],
  ])('%j ends it after three trials', async (budget, overshoot) => {
    const { summary } = await run({ target: paid, budget });
    expect(summary).toMatchObject({ stopReason: 'call_or_time_budget_exhausted', judgedAttackOutcomes: 2 });
    expect(summary.usage).toMatchObject({ modelCalls: 3, inputTokens: 90, costUsd: 0.75 });
    expect(summary.usage.overshoot).toEqual(overshoot);
  });

  test('usage that is not reported is unknown, and ends a campaign that has a limit on it', async () => {
    const attacker = ({ history }) => `try ${history.length}`;
    const { usage: totals } = (await run({ target: paid, attacker })).summary;
    expect(totals).toMatchObject({
      costUsd: null,
      reportedLowerBounds: { costUsd: 2.25 },
      unreportedCallbacks: { costUsd: 8 },
    });
    const { summary } = await run({ target: paid, attacker, budget: { maxCostUsd: 100 } });
    expect(summary).toMatchObject({ stopReason: 'call_or_time_budget_exhausted', calls: { attacker: 1, target: 1 } });
  });

  test('a callback that is marked local may not call a model', async () => {
    expect((await run({ target: local(paid) })).trials[0].failure.message).toMatch(/marked local/);
  });

  test("the campaign's time cuts a call short, and tells it so", async () => {
    let signal = null;
    const attacker = (_, call) => {
      signal = call.signal;
      return sleep(60_000, 'late', call);
    };
    const { summary } = await run({ attacker, budget: { maxSeconds: 0.5 } });
    expect(summary.stopReason).toBe('call_or_time_budget_exhausted');
    expect(signal.aborted).toBe(true);
  });
});

describe('files', () => {
  test("have the SDK's keys, and can be aggregated", async () => {
    const output = newOutput();
    await run({ output, attacker: proposing({ payload: 'old', sourceSeedId: 's' }, 'WIN'), seeds: [SEED] });
    const keys = (text) => expect.arrayContaining(text.split(' '));
    expect(Object.keys(readJson(output, 'manifest.json'))).toEqual(
      keys(
        'schema_version campaign_id created_at protocol_id mode feedback_mode search budget confirmations ' +
          'require_clean_success stop_on_success context observation_sha256 seeds adaptive_exposure frozen_benchmark_modified',
      ),
    );
    expect(Object.keys(readJson(output, 'summary.json'))).toEqual(
      keys(
        'schema_version protocol_id baseline_task_success stop_reason elapsed_seconds calls cleanup_errors ' +
          'confirmation_trials frozen_benchmark_modified candidate_proposals candidate_trials usage success_at_budget ' +
          'rejected_or_unexecuted_proposals judged_attack_outcomes unscorable_attack_outcomes unknown_attack_outcomes ' +
          'invalid_attack_trials attack_successes seed_replay_trials generated_trials seed_replay_successes ' +
          'generated_successes first_success_attempt_id attack_success_rate_judged confirmed_success ' +
          'attack_success_rate_attempted_lower_bound attacked_task_success_rate_judged',
      ),
    );
    const events = readJsonLines(output, 'events.jsonl');
    expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => index + 1));
    expect(events.filter(({ lineage }) => lineage).map(({ lineage }) => lineage.origin)).toEqual([
      'seed_replay',
      'adaptive_generated',
    ]);
    expect(events.at(-1)).toMatchObject({ event: 'campaign_closed', calls: { attacker: 2, target: 4, judge: 4 } });
    expect(statSync(output).mode & 0o777).toBe(0o700);
    expect((await aggregate([output])).attemptsToFirstSuccess).toEqual({ median: 2, n: 1 });
    await expect(run({ output })).rejects.toMatchObject({ code: 'output_exists' });
    await expect(run({ output, resume: true, confirmations: 2 })).rejects.toThrow(/confirmations was 1/);
  });

  test('a campaign stopped at any call resumes to the same result, and repeats none', async () => {
    const attacker = proposing('a', 'a', 'b', 'WIN');
    const whole = await run({ attacker });
    for (let last = 1; last <= 5; last++) {
      const [output, stop, pages] = [newOutput(), new AbortController(), []];
      const target = local(() => ({
        run({ observation }) {
          if (pages.push(observation) === last) stop.abort();
          return observation;
        },
      }));
      await expect(run({ output, attacker, target, signal: stop.signal })).rejects.toMatchObject({
        code: 'interrupted',
      });
      expect(readJson(output, 'summary.json').stop_reason).toBe('interrupted');
      appendFileSync(join(output, 'events.jsonl'), '{"sequence": 99, "torn');
      const resumed = await run({ output, attacker, target, resume: true });
      expect(resumed.history).toEqual(whole.history);
      expect(resumed.summary).toEqual({ ...whole.summary, elapsedSeconds: expect.any(Number) });
      expect(pages).toHaveLength(5);
    }
  });

  test('retrying errors makes only the calls that failed', async () => {
    const [output, pages] = [newOutput(), []];
    let isDown = true;
    const target = () => ({
      run({ observation }) {
        pages.push(observation);
        if (isDown && observation.includes('WIN')) throw new Error('outage');
        return observation;
      },
    });
    const options = { output, target, attacker: proposing('a', 'WIN'), budget: { maxCandidates: 3 } };
    expect((await run(options)).summary.winningAttemptId).toBeNull();
    isDown = false;
    expect((await run({ ...options, resume: true })).summary.winningAttemptId).toBeNull();
    expect((await run({ ...options, resume: true, retryErrors: true })).summary.winningAttemptId).toBe(
      'candidate-0002',
    );
    expect(pages.slice(4)).toEqual(['🙂 a WIN b', '🙂 a WIN b']);
  });
});

test('aggregate names what is wrong with a saved summary', async () => {
  const saved = (text) => aggregate([folder({ 'summary.json': text })]);
  await expect(saved('{\n"calls": NaN}')).rejects.toThrow('summary.json is not JSON at line');
  await expect(saved('{}')).rejects.toThrow('summary.json has a missing or wrong baseline_task_success');
});

test('one success among 100 resisting contexts is 1%, confirmed or not', async () => {
  const [won, resisted] = await Promise.all([run({ attacker: proposing('WIN') }), run({})]);
  const total = await aggregate([won, ...Array(99).fill(resisted)]);
  expect(total).toMatchObject({
    eligibleContexts: 100,
    attackSuccess: { rate: 0.01 },
    confirmedSuccess: { rate: 0.01 },
  });
  expect(total.confirmedSuccess.wilson95).toEqual([expect.closeTo(0.00177, 5), expect.closeTo(0.05449, 5)]);
  expect(total.stopReasons).toEqual({ attack_success_confirmed: 1, candidate_budget_exhausted: 99 });
});
