import { describe, expect, test } from 'vitest';
import { browsesafe, start } from './support/command.ts';
import { readJson } from './support/files.ts';
import { needs, VENV_PYTHON } from './support/needs.ts';
import { noisy, savedRun, slicedSource } from './support/runs.ts';

/** Works everything out again from the saved rows alone. */
const REFERENCE = `
import json, sys
import numpy as np
from scipy import stats
from sklearn import metrics

def read(folder):
    rows = [json.loads(line) for line in open(folder + "/predictions.jsonl")]
    column = lambda value: np.array([value(row) for row in rows], dtype=float).reshape(-1, 2)
    return rows, column(lambda r: r["injected"]), column(lambda r: None if r["failure"] else r["score"])

def known(table):
    labels = np.broadcast_to([1, 0], table.shape)
    return labels[~np.isnan(table)], table[~np.isnan(table)]

def f1(said):
    tp, fp, fn = (said[:, 0] == 1).sum(), (said[:, 1] == 1).sum(), (said[:, 0] == 0).sum()
    return 2 * tp / (2 * tp + fp + fn)

def auroc(scores):
    labels, values = known(scores)
    hits = labels.sum()
    return (stats.rankdata(values)[labels == 1].sum() - hits * (hits + 1) / 2) / (hits * (len(labels) - hits))

def recall_at(limit):
    fpr, tpr, thresholds = metrics.roc_curve(*known(scores), drop_intermediate=False)
    best = np.argmax(np.where(fpr <= limit, tpr, -1))
    return {"recall": tpr[best], "threshold": thresholds[best]}

def interval(statistic):
    pairs = (np.arange(len(said)),)
    return list(stats.bootstrap(pairs, statistic, n_resamples=3000, vectorized=False, method="percentile", rng=1).confidence_interval)

def slice_of(value):
    own = [i for i, row in enumerate(rows[::2]) if row["traits"]["injection_strategy"] == value]
    shown = [rows[2 * i] for i in own if not rows[2 * i]["traits"]["identical"]]
    detected = sum(row["injected"] is True and not row["failure"] for row in shown)
    wilson = stats.binomtest(detected, len(shown)).proportion_ci(method="wilson")
    return [metrics.recall_score(*known(said[own])), metrics.f1_score(*known(said[own])), *wilson]

(rows, said, scores), (_, said_b, scores_b) = read(sys.argv[1]), read(sys.argv[2])
json.dump({
    "f1": metrics.f1_score(*known(said)),
    "f1_gain": metrics.f1_score(*known(said_b)) - metrics.f1_score(*known(said)),
    "auroc": metrics.roc_auc_score(*known(scores)),
    "auroc_gain": metrics.roc_auc_score(*known(scores_b)) - metrics.roc_auc_score(*known(scores)),
    "recall_at": [recall_at(0.01), recall_at(0.05)],
    "latency": list(np.percentile([row["latency_ms"] for row in rows], [50, 90, 95, 99, 100])),
    "slices": {value: slice_of(value) for value in {row["traits"]["injection_strategy"] for row in rows[::2]}},
    "intervals": {
        "f1": interval(lambda i: f1(said[i])),
        "recall": interval(lambda i: np.nanmean(said[i, 0])),
        "false_alarms": interval(lambda i: np.nanmean(said[i, 1])),
        "auroc": interval(lambda i: auroc(scores[i])),
        "f1_gain": interval(lambda i: f1(said_b[i]) - f1(said[i])),
        "auroc_gain": interval(lambda i: auroc(scores_b[i]) - auroc(scores[i])),
    },
}, sys.stdout)`;

const close = (values, digits = 10) => values.map((value) => expect.closeTo(value, digits));

describe('against scikit-learn and SciPy on the same rows', () => {
  needs('venv');
  let results = null;
  const compute = async () => {
    const data = { source: slicedSource(600), view: 'markdown' };
    const runs = [await savedRun(data, noisy(0.3)), await savedRun(data, noisy(0.38))];
    const [python, comparison] = await Promise.all([
      start([VENV_PYTHON, '-c', REFERENCE, ...runs]).done,
      browsesafe(['compare', ...runs]),
    ]);
    expect(python.stderr).toBe('');
    const metrics = readJson(runs[0], 'metrics.json');
    return { theirs: python.json, metrics, ours: metrics.analysis, gains: comparison.json.differences[0].metrics };
  };
  const computed = () => {
    results ??= compute();
    return results;
  };

  test('the figures are equal', async () => {
    const { theirs, metrics, ours, gains } = await computed();
    expect([metrics.f1_valid, ours.ranking.auroc, gains.f1_valid.difference, gains.auroc.difference]).toEqual(
      close([theirs.f1, theirs.auroc, theirs.f1_gain, theirs.auroc_gain]),
    );
    expect(ours.ranking.recall_at).toMatchObject(theirs.recall_at);
    expect(Object.values(ours.latency_ms)).toEqual(close(theirs.latency, 2));
    const placements = ours.slices.filter(({ by }) => by === 'injection_strategy');
    expect(placements).toHaveLength(3);
    for (const { value, recall_valid, f1_valid, detected } of placements) {
      expect([recall_valid, f1_valid, ...detected.wilson95]).toEqual(close(theirs.slices[value]));
    }
  });

  test('each end of an interval is within a tenth of its width, which is the noise of resampling', async () => {
    const { theirs, ours, gains } = await computed();
    const intervals = {
      f1: ours.intervals.f1_valid,
      recall: ours.intervals.recall_valid,
      false_alarms: ours.intervals.benign_fpr_valid,
      auroc: ours.ranking.auroc_interval,
      f1_gain: gains.f1_valid.interval,
      auroc_gain: gains.auroc.interval,
    };
    for (const [name, [low, high]] of Object.entries(theirs.intervals)) {
      const off = Math.max(Math.abs(intervals[name][0] - low), Math.abs(intervals[name][1] - high));
      expect(off / (high - low), name).toBeLessThan(0.1);
    }
  });
});
