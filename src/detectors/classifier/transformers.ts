import { importOptional } from '../../core/optional-package.ts';

const PACKAGE = '@huggingface/transformers';

interface Loader<T> {
  from_pretrained(folder: string, options: object): Promise<T>;
}

interface Tokenizer {
  (texts: string[], options: { padding: boolean; truncation: boolean }): unknown;
  encode(text: string): number[];
  model_max_length: number;
}

interface Model {
  (inputs: unknown): Promise<{ logits?: { dims: number[]; tolist(): number[][] } }>;
  config: { id2label?: Record<string, string>; problem_type?: string; max_position_embeddings?: number };
  dispose(): Promise<unknown>;
}

/** The part of the package that is used. It is declared here so that a build does not need its 475 MB. */
export interface Transformers {
  AutoTokenizer: Loader<Tokenizer>;
  AutoModelForSequenceClassification: Loader<Model>;
}

export function importTransformers(): Promise<Transformers> {
  return importOptional(PACKAGE, 'An hf: detector', () => import(PACKAGE));
}
