import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { PARTIAL_SUFFIX, writeError } from '../../core/files.ts';
import { networkCode } from '../../core/http.ts';
import { cacheFolder, statOf } from '../../core/locations.ts';
import { createFetch } from '../../core/proxy.ts';
import { hubEndpoint, hubToken, isOffline } from '../../dataset/hub/settings.ts';

/** Where Transformers.js and Optimum put a model. */
export const ONNX_FILES = ['onnx/model.onnx', 'model.onnx'];
export const EXPORT_HINT =
  'Export one with "optimum-cli export onnx --task text-classification --model NAME FOLDER", and use hf:FOLDER.';

const SILENCE_LIMIT_MS = 120_000;

/** Downloads a classifier once, and returns its folder. It is kept as it is, so that its scores stay repeatable. */
export async function fetchModel(model: string, job: { offline: boolean } & JobOptions): Promise<string> {
  const folder = join(cacheFolder(), 'v1', 'models', model.replace('/', '--'));
  if (statOf(folder)) return folder;
  if (isOffline(job)) {
    throw new BrowseSafeError('not_cached', `${model} is not in the cache`, {
      hint: 'Run once without --offline or HF_HUB_OFFLINE.',
    });
  }
  const partial = `${folder}.${randomUUID()}${PARTIAL_SUFFIX}`;
  const download = await downloader(model, partial, job);
  const lacks = (what: string): BrowseSafeError =>
    new BrowseSafeError('source_not_found', `The Hub has no ${what} for ${model}`, {
      hint: `Check the model's name. ${EXPORT_HINT}`,
    });
  try {
    for (const name of ['config.json', 'tokenizer.json', 'tokenizer_config.json']) {
      if (!(await download(name))) throw lacks(name);
    }
    const [nested = '', flat = ''] = ONNX_FILES;
    if (!(await download(nested)) && !(await download(flat))) throw lacks('ONNX file');
    // Another process may have got there first, with the same files.
    await rename(partial, folder).catch(
      (cause: unknown) => statOf(folder) ?? Promise.reject(writeError(folder, cause)),
    );
    return folder;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** The function that it returns says whether the model has that file. */
async function downloader(model: string, folder: string, job: JobOptions): Promise<(name: string) => Promise<boolean>> {
  const [endpoint, token, fetch] = [hubEndpoint(), await hubToken(), createFetch(SILENCE_LIMIT_MS)];

  function unavailable(problem: string): BrowseSafeError {
    throwIfStopped(job);
    return new BrowseSafeError('hub_unavailable', `Cannot download ${model} (${problem})`, {
      hint: 'Check the network, and try again.',
    });
  }

  async function* withProgress({ body, headers }: Response): AsyncGenerator<Uint8Array> {
    let done = 0;
    const total = Number(headers.get('content-length'));
    try {
      for await (const part of body ?? []) {
        done += part.length;
        if (done <= total) job.onEvent?.({ type: 'progress', stage: 'Downloading', done, total, unit: 'bytes' });
        yield part;
      }
    } catch (error) {
      throw unavailable(networkCode(error));
    }
  }

  return async (name) => {
    // fetch drops the token when the Hub redirects to its storage.
    const init = { headers: token ? { authorization: `Bearer ${token}` } : undefined, signal: job.signal };
    const response = await fetch(`${endpoint}/${model}/resolve/main/${name}`, init).catch((error: unknown) =>
      Promise.reject(unavailable(networkCode(error))),
    );
    if (!response.ok) await response.body?.cancel();
    if (response.status === 404) return false;
    if (response.status === 401 || response.status === 403) {
      throw new BrowseSafeError('hub_denied', `${model} is gated, private or misspelt (HTTP ${response.status})`, {
        hint: `Ask for access at ${endpoint}/${model}, then set HF_TOKEN or run "hf auth login".`,
      });
    }
    if (!response.ok) throw unavailable(`HTTP ${response.status}`);
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true })
      .then(() => writeFile(path, withProgress(response)))
      .catch((cause: unknown) => Promise.reject(writeError(path, cause)));
    return true;
  };
}
