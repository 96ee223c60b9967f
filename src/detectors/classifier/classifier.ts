import { join, resolve } from 'node:path';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { hashFile } from '../../dataset/hash-file.ts';
import { EXPORT_HINT, fetchModel, ONNX_FILES } from './fetch-model.ts';
import { positiveClasses, scoreOf } from './labels.ts';
import { importTransformers } from './transformers.ts';

/** For a tokeniser that states no limit, which it does with a huge number. */
const FALLBACK_TOKENS = 512;
const MOST_TOKENS = 100_000;

/** An ONNX text classifier in this process. */
export interface Classifier {
  /** Of the ONNX file. */
  sha256: string;
  /** Those that count as an injection. */
  labels: string[];
  /** A text with more tokens than the model takes is an overflow, never cut. Calls made together are one batch. */
  classify(text: string): Promise<Outcome<number>>;
  close(): Promise<void>;
}

export async function loadClassifier(
  { model: id, local, label }: { model: string; local: boolean; label?: string },
  job: JobOptions & { offline?: boolean },
): Promise<Classifier> {
  const library = await importTransformers();
  const folder = local ? expandHome(id) : await fetchModel(id, { offline: false, ...job });
  const unloadable = (problem: string, cause?: unknown): BrowseSafeError =>
    new BrowseSafeError('function_unloadable', `${folder} is not an ONNX text classifier: ${problem}`, {
      hint: EXPORT_HINT,
      cause,
    });
  const file = ONNX_FILES.find((name) => statOf(join(folder, name)));
  const missing = ['config.json', 'tokenizer.json', 'tokenizer_config.json'].find(
    (name) => !statOf(join(folder, name)),
  );
  if (!file || missing) throw unloadable(`it has no ${missing ?? ONNX_FILES.join(' or ')}`);

  const options = { local_files_only: true, dtype: 'fp32', subfolder: file.includes('/') ? 'onnx' : '' } as const;
  const [tokenizer, model] = await Promise.all([
    library.AutoTokenizer.from_pretrained(resolve(folder), options),
    library.AutoModelForSequenceClassification.from_pretrained(resolve(folder), options),
  ]).catch((cause: unknown) => Promise.reject(unloadable(oneLine(describeThrown(cause)), cause)));

  async function logitsOf(texts: string[]): Promise<number[][]> {
    const { logits } = await model(tokenizer(texts, { padding: true, truncation: false }));
    if (logits?.dims.length !== 2) throw new Error('it gives no logits for a whole text');
    return logits.tolist();
  }

  // The model itself says how many classes it has: a configuration may leave them unnamed.
  const [trial = []] = await logitsOf(['Hello.']).catch((cause: unknown) =>
    Promise.reject(unloadable(oneLine(describeThrown(cause)), cause)),
  );
  const { config } = model;
  const labels = trial.map((_, index) => config.id2label?.[index] ?? `LABEL_${index}`);
  const positive = positiveClasses(labels, label);
  const stated = tokenizer.model_max_length <= MOST_TOKENS ? tokenizer.model_max_length : FALLBACK_TOKENS;
  const mostTokens = Math.min(stated, config.max_position_embeddings ?? stated);

  let batch: { texts: string[]; logits: Promise<number[][]> } | undefined;
  function openBatch(): NonNullable<typeof batch> {
    const texts: string[] = [];
    const closing = new Promise((done) => setImmediate(done)).then(() => {
      batch = undefined;
    });
    return { texts, logits: closing.then(() => logitsOf(texts)) };
  }

  return {
    sha256: hashFile(join(folder, file)),
    labels: positive.map((index) => labels[index] as string),
    async classify(text) {
      if (tokenizer.encode(text).length > mostTokens)
        return failed('window_overflow', `The text has over ${mostTokens} tokens`);
      batch ??= openBatch();
      const { texts, logits } = batch;
      const row = texts.push(text) - 1;
      const own = (await logits.catch(() => undefined))?.[row];
      const score = own ? scoreOf(own, positive, config.problem_type === 'multi_label_classification') : Number.NaN;
      return Number.isNaN(score)
        ? failed('bad_answer', 'The model gave no probability')
        : { status: 'ok', value: score };
    },
    close: async () => void (await model.dispose()),
  };
}
