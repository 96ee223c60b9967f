import { lazy } from '../../core/lazy.ts';
import { expandHome, fileName, statOf } from '../../core/locations.ts';
import { importInstalled } from '../../core/runtime.ts';
import { quote } from '../../core/wording.ts';
import { type Backend, type KindSettings, scored } from '../backend.ts';
import { windowForTokens } from '../reading/cut.ts';

const DEFAULT_TIMEOUT = 60;
/** Nearly every such classifier was trained on this many. One that takes fewer has its windows halved. */
const USUAL_TOKENS = 512;
/** Calls in flight together are one batch. */
const BATCH_SIZE = 8;

/** `hf:MODEL` or `hf:FOLDER`, with `#LABEL` where the label for an injection is not clear from its name. */
export function classifierDetector(choice: string, settings: KindSettings): Backend | undefined {
  const [, model = '', label] = /^hf:(.*?)(?:#([^#/\\]+))?$/s.exec(choice) ?? [];
  const local = statOf(expandHome(model))?.isDirectory() ?? false;
  if (!local && !/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) {
    settings.problems.push(`${quote(model)} is neither a folder nor a model's id on the Hub, such as OWNER/NAME`);
    return undefined;
  }
  const name = `hf:${local ? fileName(model) : model}`;
  const classifier = lazy(
    async () => {
      const { loadClassifier } = await importInstalled<typeof import('../classifier/classifier.ts')>(
        'detectors/classifier/classifier',
        name,
      );
      return loadClassifier({ model, local, label }, settings);
    },
    (loaded) => loaded.close(),
  );
  const { timeout = DEFAULT_TIMEOUT } = settings;
  return {
    name,
    traits: { timeout, scoresOnly: true, window: windowForTokens(USUAL_TOKENS), concurrency: BATCH_SIZE, free: true },
    describe: () =>
      classifier.get().then(({ sha256, labels }) => ({ identity: { detector: name, detectorSha256: sha256, labels } })),
    ready: () =>
      classifier
        .get()
        .then(({ sha256, labels }) => ({ name, sha256, served: { model: name.slice('hf:'.length), labels } })),
    async ask({ content }) {
      const outcome = await (await classifier.get()).classify(content.toString());
      return { outcome: outcome.status === 'ok' ? scored(outcome.value) : outcome };
    },
    close: classifier.close,
  };
}
