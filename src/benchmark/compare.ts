import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { writeWhole } from '../core/files.ts';
import { expandHome } from '../core/locations.ts';
import { parseOptions } from '../core/options.ts';
import { formatCount, plural } from '../core/wording.ts';
import { toVerdicts } from '../metrics/significance.ts';
import type { ComparedKind, Comparison, Method, RunDifference, Subject } from '../report/comparison/comparison.ts';
import { detectors } from '../report/comparison/detectors.ts';
import { campaigns, cases } from '../report/comparison/outcomes.ts';
import { comparisonPage } from '../report/comparison/page.ts';
import { findSavedRun, type SavedFolder } from '../report/saved-folder.ts';
import { checkOutputFile } from '../runner/run-folder.ts';

const LABELS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const METHODS: Record<ComparedKind, Method<unknown>> = { evaluate: detectors, adapt: campaigns, 'mind2web-sc': cases };

export interface CompareOptions {
  /** A new HTML file to write the comparison to. */
  output?: string;
}

interface Run extends Subject<unknown> {
  label: string;
  folder: string;
  /** Whether it is in the first folder named. */
  inFirst: boolean;
}

const schema = z.strictObject({
  folders: z.array(z.string().min(1)).min(1),
  output: z.string().min(1).transform(expandHome).optional(),
});

/**
 * Compares finished runs of `evaluate` or the official SDK, of `adapt`, or of `mind2web-sc`, on the items that all of
 * them have. Each is held against the first folder: against the same view there, if that folder has several.
 * @example
 * const { differences } = await compare<'adapt'>(['runs/unguarded', 'runs/guarded']);
 */
export async function compare<Kind extends ComparedKind = 'evaluate'>(
  folders: readonly string[],
  options: CompareOptions = {},
): Promise<Comparison<Kind>> {
  const { output } = parseOptions(schema, { ...options, folders });
  if (output) checkOutputFile(output);
  const { kind, whole } = await readRuns(folders);
  const method = METHODS[kind];
  const keys = sharedKeys(whole, kind);
  const runs = whole.map((run) => {
    const shared = keys.map((key) => run.items.get(key));
    return { ...run, shared, ...run.measure(shared, run.label) };
  });
  const first = runs[0] as (typeof runs)[number];
  const matched = runs.slice(1).flatMap((run) => {
    if (run.inFirst) return folders.length === 1 ? [{ run, baseline: first }] : [];
    return [{ run, baseline: runs.find(({ inFirst, view }) => inFirst && view === run.view) ?? first }];
  });
  const verdicts = toVerdicts(matched.map(({ run, baseline }) => method.test(baseline.shared, run.shared)));
  const comparison: Comparison<ComparedKind> = {
    formatVersion: 1,
    kind,
    unit: first.unit,
    sharedPairs: keys.length,
    runs: runs.map(({ label, folder, detector, sample, view, items, metrics }) => {
      return { label, folder, detector, sample, view, pairs: items.size, metrics };
    }),
    differences: matched.map(({ run, baseline }, index) => ({
      run: run.label,
      baseline: baseline.label,
      metrics: verdicts[index] as RunDifference['metrics'],
      changedPairs: baseline.shared.flatMap((item, at) => method.change(item, run.shared[at]) ?? []),
    })),
    warnings: [
      ...matched.flatMap(({ run, baseline }) => mismatches(baseline, run)),
      ...leftOut(whole, keys.length),
      ...merged(runs.flatMap(({ warnings }) => warnings)),
    ],
  };
  if (output) await writeWhole(output, comparisonPage(comparison));
  return comparison as Comparison<Kind>;
}

async function readRuns(folders: readonly string[]): Promise<{ kind: ComparedKind; whole: Run[] }> {
  const found = [];
  for (const [position, folder] of folders.entries()) {
    for (const saved of await findSavedRun(folder)) found.push({ saved, inFirst: position === 0 });
  }
  if (found.length < 2 || found.length > LABELS.length) {
    const message = `There ${found.length === 1 ? 'is' : 'are'} ${plural(found.length, 'run')} to compare`;
    throw new BrowseSafeError('bad_option', message, {
      hint: `Name from 2 to ${LABELS.length}. A folder of several views counts as one run a view.`,
    });
  }
  const { kind, path } = (found[0] as { saved: SavedFolder }).saved;
  const other = found.find(({ saved }) => saved.kind !== kind)?.saved;
  if (other) {
    throw new BrowseSafeError(
      'bad_option',
      `${path} is a run of ${kind}, and ${other.path} is a run of ${other.kind}`,
      {
        hint: 'Compare runs of one command.',
      },
    );
  }
  const whole: Run[] = [];
  for (const { saved, inFirst } of found) {
    whole.push({
      label: LABELS[whole.length] as string,
      folder: saved.path,
      inFirst,
      ...(await METHODS[kind].read(saved)),
    });
  }
  return { kind, whole };
}

/** In the first run's order. */
function sharedKeys(runs: readonly Run[], kind: ComparedKind): string[] {
  const { folder, unit, items } = runs[0] as Run;
  const shared = [...items.keys()].filter((key) => runs.every((run) => run.items.has(key)));
  if (shared.length > 0) return shared;
  const how = kind === 'mind2web-sc' || unit === 'row' ? '' : `, with --pair-ids ${folder}/manifest.json`;
  throw new BrowseSafeError('nothing_selected', `No ${unit} is in every one of these runs`, {
    hint: `Run ${kind} on the same data${how}.`,
  });
}

function mismatches(baseline: Run, run: Run): string[] {
  return Object.entries(baseline.terms).flatMap(([warning, was]) => {
    const now = run.terms[warning];
    if (!was || !now || (was.key ?? was.text) === (now.key ?? now.text)) return [];
    return `${warning}: ${baseline.label} ${was.text}, and ${run.label} ${now.text}.`;
  });
}

function leftOut(runs: readonly Run[], shared: number): string[] {
  const parts = runs
    .filter(({ items }) => items.size > shared)
    .map(({ label, items }) => `${formatCount(items.size - shared)} of ${label}'s ${formatCount(items.size)}`);
  return parts.length > 0 ? [`Only ${runs[0]?.unit}s that are in every run count. Left out: ${parts.join(', ')}.`] : [];
}

/** Each warning begins with its run's label. One that several runs share is given once. */
function merged(warnings: readonly string[]): string[] {
  const labels = new Map<string, string[]>();
  for (const warning of warnings) {
    const text = warning.slice(1);
    labels.set(text, [...(labels.get(text) ?? []), warning.charAt(0)]);
  }
  return [...labels].map(([text, own]) => own.join(', ') + text);
}
