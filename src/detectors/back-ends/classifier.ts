import { basename } from 'node:path';
import { expandHome, statOf } from '../../core/files.ts';
import { quote } from '../../core/wording.ts';
import type { Classifier } from '../classifier/classifier.ts';
import { importTransformers } from '../classifier/transformers.ts';
import { type BackEnd, type BackEndSettings, scored } from './back-end.ts';
import { windowForTokens } from './question.ts';

const DEFAULT_TIMEOUT = 60;
/** Nearly every such classifier was trained on this many. One that takes fewer has its windows halved. */
const USUAL_TOKENS = 512;
/** Calls in flight together are one batch. */
const BATCH_SIZE = 8;

/** `hf:MODEL` or `hf:FOLDER`, with `#LABEL` where the label for an injection cannot be told by its name. */
export function classifierBackEnd(choice: string, settings: BackEndSettings): BackEnd | undefined {
  const [, model = '', label] = /^hf:(.*?)(?:#([^#/\\]+))?$/s.exec(choice) ?? [];
  const local = statOf(expandHome(model))?.isDirectory() ?? false;
  if (!local && !/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) {
    settings.problems.push(`${quote(model)} is neither a folder nor a model's id on the Hub, such as OWNER/NAME`);
    return undefined;
  }
  const name = `hf:${local ? basename(model) : model}`;
  let loading: Promise<Classifier> | undefined;

  async function load(): Promise<Classifier> {
    const { loadClassifier } = await import('../classifier/classifier.ts');
    const { fetchModel } = await import('../classifier/fetch-model.ts');
    const library = await importTransformers();
    return loadClassifier(library, local ? expandHome(model) : await fetchModel(model, settings), label);
  }

  function loaded(): Promise<Classifier> {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }

  return {
    name,
    scoresOnly: true,
    timeout: settings.timeout ?? DEFAULT_TIMEOUT,
    window: windowForTokens(USUAL_TOKENS),
    concurrency: BATCH_SIZE,
    loaded: () =>
      loaded().then(({ sha256, labels }) => ({ identity: { detector: name, detectorSha256: sha256, labels } })),
    ready: () =>
      loaded().then(({ sha256, labels }) => ({ name, sha256, served: { model: name.slice('hf:'.length), labels } })),
    async ask({ content }) {
      const outcome = await (await loaded()).classify(content);
      return { outcome: outcome.status === 'ok' ? scored(outcome.value) : outcome };
    },
    close: async () => (await loading?.catch(() => undefined))?.close(),
  };
}
