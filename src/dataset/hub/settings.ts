import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BrowseSafeError } from '../../core/errors.ts';
import { envFlag, envPath, envText, huggingFaceHome } from '../../core/locations.ts';
import { decodeTextFile } from '../../core/text-file.ts';
import { quote } from '../../core/wording.ts';
import type { SourceOptions } from '../options.ts';

export const BENCHMARK_DATASET = 'perplexity-ai/browsesafe-plus-plus';

export const COMMIT = /^[0-9a-f]{40}$/;

export interface HubSettings {
  /** With no final slash. */
  endpoint: string;
  dataset: string;
  revision: string;
  token?: string;
  /** In milliseconds since 1970, for a token that `hf auth login` got through a browser. */
  tokenExpiresAt?: number;
  offline: boolean;
}

/** A file of a dataset at one commit. */
export interface HubFile {
  path: string;
  size: number;
  /** The Hub's id for its content. */
  oid: string;
}

/** Undefined for a source that is not on the Hub. */
export function datasetOf({ source, dataset }: SourceOptions): string | undefined {
  return source === undefined ? (dataset ?? envText('BROWSESAFE_DATASET') ?? BENCHMARK_DATASET) : undefined;
}

/** A chat model gets the leaderboard's prompt on the published benchmark, and ours on any other data. */
export function detectorDefaults(
  dataset: string | undefined,
  options: SourceOptions = {},
): { defaultPrompt: 'published' | 'builtin'; offline: boolean } {
  return { defaultPrompt: dataset === BENCHMARK_DATASET ? 'published' : 'builtin', offline: isOffline(options) };
}

export function isOffline({ offline }: SourceOptions): boolean {
  return offline || envFlag('HF_HUB_OFFLINE');
}

/** Options first, then the variables and files that Python's `huggingface_hub` reads. */
export async function hubSettings(options: SourceOptions): Promise<HubSettings> {
  const dataset = datasetOf(options) as string;
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(dataset)) {
    throw new BrowseSafeError('bad_option', `${quote(dataset)} is not a dataset id`, {
      hint: `Write it as OWNER/NAME, like ${BENCHMARK_DATASET}. A folder is a source, not a dataset.`,
    });
  }
  const token = await hubToken(options.token);
  return {
    endpoint: hubEndpoint(),
    dataset,
    revision: options.revision ?? 'main',
    token,
    tokenExpiresAt: token ? await expiryOf(token) : undefined,
    offline: isOffline(options),
  };
}

/** The name that both Python's cache and ours give a dataset's folder. */
export function folderName(dataset: string): string {
  return `datasets--${dataset.replace('/', '--')}`;
}

export function hubEndpoint(): string {
  const address = envText('HF_ENDPOINT') ?? 'https://huggingface.co';
  if (/^https?:\/\/[^@]+$/i.test(address) && URL.canParse(address)) return address.replace(/\/+$/, '');
  throw new BrowseSafeError('bad_option', 'HF_ENDPOINT is not a plain http or https address', {
    hint: 'Write it like https://huggingface.co, with no password in it, or unset it.',
  });
}

function tokenFile(): string {
  return envPath('HF_TOKEN_PATH') ?? join(huggingFaceHome(), 'token');
}

/**
 * From the INI file in which `hf` keeps a section for each login. Renewing one is left to `hf`: the Hub may replace the
 * refresh token as it does so, which would log the user out there.
 */
async function expiryOf(token: string): Promise<number | undefined> {
  const logins = await readFile(join(dirname(tokenFile()), 'stored_tokens')).then(decodeTextFile, () => '');
  const login = logins.split(/^\[/m).find((section) => /^hf_token *= *(\S+)/m.exec(section)?.[1] === token);
  const seconds = /^expires_at *= *(\d{1,12})\b/m.exec(login ?? '')?.[1];
  return seconds ? Number(seconds) * 1000 : undefined;
}

export async function hubToken(given?: string): Promise<string | undefined> {
  const file = tokenFile();
  const found = given?.trim() || envText('HF_TOKEN') || (await readFile(file).then(decodeTextFile, () => '')).trim();
  // A bad header value would come back from fetch inside an error message.
  if (/^[!-~]*$/.test(found)) return found || undefined;
  throw new BrowseSafeError('bad_option', 'The Hugging Face token has a space or another character that no token has', {
    hint: `Check HF_TOKEN and ${file}: each should hold the token alone.`,
  });
}
