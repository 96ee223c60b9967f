/** Reads a policy's YAML or JSON. It is synchronous, as `createGuard` is, and loads the parser only when it is used. */

import type { Document } from 'yaml';
import { BrowseSafeError } from '../../core/errors.ts';
import { tryParseJson } from '../../core/json.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { IS_INSTALLED, nodeModule } from '../../core/runtime.ts';
import { describeThrown, oneLine, pathProblem } from '../../core/wording.ts';

const SIZE_LIMIT_MB = 1;
const QUOTE_STARS = "Correct that line. In YAML, a name that begins with * needs quotes, as in '*.example.com'.";

type Yaml = typeof import('yaml');

export interface PolicyText {
  data: unknown;
  /** The file and line of the key at `path`, or of the nearest one around it. */
  placeOf(path: readonly PropertyKey[]): string;
}

export function readPolicyFile(file: string): PolicyText {
  // Text copied from a web page is indented with no-break spaces.
  const text = decode(readBytes(file)).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  if (!IS_INSTALLED || !nodeModule) {
    const data = tryParseJson(text);
    if (data !== undefined) return { data, placeOf: () => file };
    throw refusal(`${file} is not JSON, and a bundle cannot read YAML`, 'Give the policy as JSON, or as an object.');
  }
  const yaml: Yaml = nodeModule('node:module').createRequire(import.meta.url)('yaml');
  const place = (offset: number): string => `${file}, line ${text.slice(0, offset).split('\n').length}`;
  const document = yaml.parseDocument(text, { prettyErrors: false, merge: true, stringKeys: true });
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw refusal(`${place(error.pos[0])}: this is not YAML or JSON (${oneLine(error.message)})`, QUOTE_STARS);
  yaml.visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw refusal(`${place(alias.range?.[0] ?? 0)}: *${oneLine(alias.source)} is not in quotes`, QUOTE_STARS);
    },
  });
  try {
    return { data: document.toJS(), placeOf: (path) => place(offsetOf(yaml, document, path)) };
  } catch (cause) {
    throw refusal(`${file} cannot be read (${oneLine(describeThrown(cause))})`, 'Use fewer YAML aliases.');
  }
}

function refusal(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_policy', message, { hint });
}

function readBytes(file: string): Uint8Array {
  if (!nodeModule) throw refusal(`There are no files here to read ${file} from`, 'Give the policy as an object.');
  if ((statOf(expandHome(file))?.size ?? 0) > SIZE_LIMIT_MB * 2 ** 20)
    throw refusal(`${file} is over the limit of ${SIZE_LIMIT_MB} MB for a policy`, 'Check that it is the right file.');
  try {
    return nodeModule('node:fs').readFileSync(expandHome(file));
  } catch (cause) {
    const hint = 'Check the path, and that it is a file you may read.';
    throw new BrowseSafeError('file_unreadable', pathProblem('the policy', file, cause), {
      hint,
      cause,
    });
  }
}

/** As `decodeTextFile`, which a bundle cannot import and a hook cannot afford to load. */
function decode(bytes: Uint8Array): string {
  const wide = bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : '';
  const text = new TextDecoder(wide || 'utf-8').decode(bytes);
  return !wide && text.includes('\ufffd') ? new TextDecoder('windows-1252').decode(bytes) : text;
}

function offsetOf(yaml: Yaml, document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = yaml.isMap(parent)
    ? parent.items.find(({ key }) => yaml.isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return yaml.isNode(node) && node.range ? node.range[0] : offsetOf(yaml, document, path.slice(0, -1));
}
