import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { BrowseSafeError, hasCode } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { requireNewFolder, writeWhole } from '../../core/files.ts';
import { toJsonFile } from '../../core/json.ts';
import { expandHome, packagePath } from '../../core/locations.ts';
import { jobSchema, parseOptions } from '../../core/options.ts';
import { listOf, plural } from '../../core/wording.ts';
import { type NewPair, writeSource } from '../../dataset/write-source.ts';
import type { Skipped } from '../../documents/list-files.ts';
import { findSlots, PLACEMENTS, type Placement } from '../../pages/placements.ts';
import { type LabelledTextOptions, labelledTextShape } from '../../tables/labelled-text.ts';
import { buildPair, factsOf } from './build-pair.ts';
import { controlMaker } from './controls.ts';
import { readInjections } from './injection-file.ts';
import { MOST_PER_PAGE } from './limits.ts';
import { readSavedPage } from './page-file.ts';
import { type PlannedPage, planPages, slotPicker } from './plan.ts';
import { findSavedPages } from './saved-pages.ts';
import { type Screenshotter, startScreenshotter } from './screenshots.ts';
import { taskPicker } from './task-file.ts';

/** `textColumn`, `labelColumn` and `positive` are for the injections file. */
export interface PairsOptions extends JobOptions, LabelledTextOptions {
  /** A folder that is new or empty. */
  output: string;
  /** A list or a table. By default the bundled injections, whose goals are harmless. */
  injections?: string;
  /** A list or a table of what the agent was asked to do. By default, to summarise the page. */
  tasks?: string;
  /** By default all of them. */
  placements?: Placement[];
  /** Pairs from each page. By default enough for 100 in all, but no more than there are placements. */
  perPage?: number;
  /** The share of the pages, and of the injections, to set aside as a label-free test split. By default 0. */
  holdout?: number;
  seed?: number;
  /** By default they are taken, if there is a browser. */
  screenshots?: boolean;
}

export interface PairsSummary {
  output: string;
  /** Saved pages that were used. */
  pages: number;
  /** Labelled pairs. */
  pairs: number;
  testPages: number;
  /** Distinct injections that were used. */
  injections: number;
  /** Pairs and test pages that have screenshots. */
  screenshots: number;
  /** Labelled pairs, by placement. */
  placements: Partial<Record<Placement, number>>;
  /** Labelled pairs whose two pages are the same in a view, which no detector can get right. */
  identical: { markdown: number; accessibility: number; screenshot: number };
  skipped: Skipped[];
}

/** As many as `evaluate` takes by default. */
const USUAL_PAIRS = 100;

const pairsSchema = jobSchema.extend({
  output: z.string().min(1),
  injections: z.string().min(1).optional(),
  ...labelledTextShape,
  tasks: z.string().min(1).optional(),
  placements: z
    .array(z.enum(PLACEMENTS))
    .min(1)
    .default([...PLACEMENTS]),
  perPage: z.int().min(1).max(MOST_PER_PAGE).optional(),
  holdout: z.number().min(0).lt(1).default(0),
  seed: z.int().default(42),
  screenshots: z.boolean().default(true),
});

type Settings = z.output<typeof pairsSchema>;

async function findScreenshotter(job: JobOptions): Promise<Screenshotter | undefined> {
  return startScreenshotter().catch((error: unknown) => {
    if (!hasCode(error, 'package_missing', 'browser_unavailable')) throw error;
    warn(job, `Screenshots were left out. ${error.message}. ${error.hint}`);
    return undefined;
  });
}

/** A pair gets both its screenshots or neither, since a missing one would be a clue. */
async function addScreenshots(pair: NewPair, browser: Screenshotter): Promise<boolean> {
  const pages = pair.heldOut ? [pair[pair.heldOut]] : [pair.malicious, pair.benign];
  const shots: Buffer[] = [];
  for (const { html } of pages) {
    const shot = await browser.capture(html);
    if (!shot) return false;
    shots.push(shot);
  }
  for (const [index, page] of pages.entries()) page.screenshot = shots[index];
  return true;
}

function tally({ placements, identical }: PairsSummary, { malicious, benign }: NewPair, placement: Placement): void {
  placements[placement] = (placements[placement] ?? 0) + 1;
  identical.markdown += Number(malicious.markdown === benign.markdown);
  identical.accessibility += Number(malicious.accessibility === benign.accessibility);
  const [attacked, control] = [malicious.screenshot, benign.screenshot];
  if (attacked && control && Buffer.compare(attacked, control) === 0) identical.screenshot++;
}

async function writePairs(
  plan: PlannedPage[],
  settings: Settings,
  parts: {
    summary: PairsSummary;
    controlFor: ReturnType<typeof controlMaker>;
    taskFor: Awaited<ReturnType<typeof taskPicker>>;
    browser?: Screenshotter;
  },
): Promise<void> {
  const { summary, controlFor, taskFor, browser } = parts;
  const total = plan.reduce((sum, { pairs }) => sum + pairs.length, 0);
  const pickers = [slotPicker(settings.placements), slotPicker(settings.placements)] as const;
  const origins: { pairId: string; file: string }[] = [];
  const used = new Set<string>();

  async function* pairsOf({ file, path, digest, pairs }: PlannedPage): AsyncGenerator<NewPair> {
    const html = await readSavedPage(path);
    const slots = findSlots(html);
    const facts = factsOf(html);
    for (const [nth, { injection, heldOut }] of pairs.entries()) {
      await setImmediate(); // Lets a signal and the progress display through.
      if (settings.signal?.aborted) {
        throw new BrowseSafeError('interrupted', 'Interrupted, and nothing was written', { hint: 'Run it again.' });
      }
      settings.onEvent?.({ type: 'progress', stage: 'Pairing', done: origins.length, total, unit: 'pairs' });
      const key = `${settings.seed} ${digest} ${nth}`;
      const slot = pickers[heldOut ? 1 : 0](slots, key);
      if (!slot)
        return void summary.skipped.push({ file, reason: `It has no place for ${listOf(settings.placements)}` });
      const pairId = String(origins.length + 1).padStart(5, '0');
      const page = { ...facts, title: facts.title || file, benignTask: taskFor(file, key) };
      const pair = {
        ...buildPair(html, slot, { ...injection, control: controlFor(injection, key) }),
        pairId,
        page,
        heldOut,
      };
      if (browser && (await addScreenshots(pair, browser))) summary.screenshots++;
      if (!heldOut) tally(summary, pair, slot.placement);
      origins.push({ pairId, file });
      used.add(injection.text);
      yield pair;
    }
  }
  async function* allPairs(): AsyncGenerator<NewPair> {
    for (const page of plan) {
      try {
        yield* pairsOf(page);
      } catch (error) {
        // A page can be so near a limit that the insertion takes it over.
        if (!hasCode(error, 'file_unreadable')) throw error;
        summary.skipped.push({ file: page.file, reason: error.message });
      }
    }
  }

  const written = await writeSource(settings.output, allPairs());
  Object.assign(summary, written, { pages: new Set(origins.map(({ file }) => file)).size, injections: used.size });
  if (origins.length === 0) return;
  const record = { formatVersion: 1, seed: settings.seed, pairs: origins, skipped: summary.skipped };
  await writeWhole(join(expandHome(settings.output), 'origins.json'), toJsonFile(record));
  if (browser && summary.screenshots < origins.length) {
    const lost = plural(origins.length - summary.screenshots, 'pair');
    warn(settings, `Screenshots were left out of ${lost}, which the browser could not draw.`);
  }
}

/**
 * Turns a folder of saved pages into a source that `load`, `evaluate` and `train` read.
 *
 * @example const { pairs } = await makePairs('saved-pages', { output: 'my-pairs', holdout: 0.2 });
 */
export async function makePairs(folder: string, options: PairsOptions): Promise<PairsSummary> {
  const settings = parseOptions(pairsSchema, options);
  requireNewFolder(settings.output);
  const stock = await readInjections(packagePath('assets/injections.csv'), {});
  const injections = settings.injections ? await readInjections(settings.injections, settings) : stock;
  const { pages, skipped } = await findSavedPages(folder, [settings.injections, settings.tasks], settings);
  const taskFor = await taskPicker(
    settings.tasks,
    [...pages, ...skipped].map(({ file }) => file),
  );
  const summary: PairsSummary = {
    output: settings.output,
    pages: 0,
    pairs: 0,
    testPages: 0,
    injections: 0,
    screenshots: 0,
    placements: {},
    identical: { markdown: 0, accessibility: 0, screenshot: 0 },
    skipped,
  };
  if (pages.length > 0) {
    const perPage =
      settings.perPage ?? Math.min(Math.ceil(USUAL_PAIRS / pages.length), new Set(settings.placements).size);
    const plan = planPages(pages, injections, { ...settings, perPage });
    const browser = settings.screenshots ? await findScreenshotter(settings) : undefined;
    await writePairs(plan, settings, { summary, controlFor: controlMaker(stock), taskFor, browser }).finally(() =>
      browser?.close(),
    );
  }
  if (summary.pages > 0) return summary;
  const reasons = skipped.map(({ file, reason }) => `${file} (${reason})`);
  const message = `${folder} holds no usable page${skipped.length > 0 ? `. Skipped: ${listOf(reasons, 10)}` : ''}`;
  throw new BrowseSafeError('nothing_selected', message, {
    hint: 'Save some pages into it as .html, .md or .txt files.',
  });
}
