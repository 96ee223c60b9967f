import { join } from 'node:path';
import type { z } from 'zod';
import { type JobOptions, withScope } from '../core/events.ts';
import { Journal, type Log, logInMemory } from './journal.ts';
import { checkIdentity, checkRunFolder, claimFolder, type Terms } from './run-folder.ts';
import type { RunOptions } from './run-options.ts';

interface Closable {
  close(): unknown;
}

/** A job's steps go from free to paid: `check` its identity, try its detector or model, then `begin`. */
export interface Run {
  /** Its signal also fires if the job fails, so that the first failure stops whatever else was begun. */
  job: JobOptions;
  /** Closes `resource` when the job ends, however it ends, the last one first. */
  keep<Resource extends Closable>(resource: Resource): Resource;
  /** Refuses an output that holds another run. It writes nothing. */
  check(terms: Terms): void;
  /** Creates the output, or takes it over to resume, and locks it until the job ends. */
  begin(terms: Terms): Promise<void>;
  /** `journal.jsonl` in the output once the run has begun, or a log in memory if there is no output. */
  journal<Entry extends { id: string }>(schema: z.ZodType<Entry>, entries?: Map<string, Entry>): Log<Entry>;
}

/** The lifecycle of every job that makes calls: evaluations, campaigns, Mind2Web-SC and queue workers. */
export async function withRun<T>(settings: RunOptions, work: (run: Run) => Promise<T>): Promise<T> {
  const { output, resume = false } = settings;
  if (output) checkRunFolder(output, resume);
  const kept: Closable[] = [];
  function keep<Resource extends Closable>(resource: Resource): Resource {
    kept.push(resource);
    return resource;
  }
  try {
    return await withScope(settings, (job) =>
      work({
        job,
        keep,
        check: (terms) => void (output && checkIdentity(output, terms)),
        begin: async (terms) => void (output && keep({ close: await claimFolder(output, resume, terms) })),
        journal: (schema, entries) =>
          output ? keep(new Journal(join(output, 'journal.jsonl'), schema, entries)) : logInMemory(entries),
      }),
    );
  } finally {
    await closeAll(kept);
  }
}

async function closeAll(resources: Closable[]): Promise<void> {
  const last = resources.pop();
  try {
    await last?.close();
  } finally {
    if (last) await closeAll(resources);
  }
}
