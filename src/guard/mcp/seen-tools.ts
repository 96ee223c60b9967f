import { z } from 'zod';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { tryParseJson } from '../../core/json.ts';
import { nodeModule } from '../../core/runtime.ts';
import { pathProblem } from '../../core/wording.ts';

const lineSchema = z.object({ version: z.literal(1), tool: z.string(), sha256: z.string().regex(/^[\da-f]{64}$/) });

/** The file beside a policy in which the command remembers definitions: `browsesafe.tools.jsonl` for `browsesafe.yaml`. */
export function seenToolsFile(policyFile: string): string {
  return `${policyFile.replace(/\.(ya?ml|json)$/i, '')}.tools.jsonl`;
}

/** The hash of each tool's definition as it was first seen. The file only grows, so proxies can share it. */
export class SeenTools {
  private readonly hashes = new Map<string, string>();
  private readonly job: JobOptions;
  private file?: string;
  private isMidLine = false;

  constructor(file: string | undefined, job: JobOptions) {
    this.file = file;
    this.job = job;
    const text = file === undefined ? '' : read(file);
    this.isMidLine = /[^\n]$/.test(text);
    for (const [index, line] of text.split('\n').entries()) {
      if (!line.trim()) continue;
      const data = tryParseJson(line.trim());
      const { tool, sha256 } = lineSchema.safeParse(data).data ?? refuse(`${file}, line ${index + 1}`, data);
      if (!this.hashes.has(tool)) this.hashes.set(tool, sha256);
    }
  }

  get(tool: string): string | undefined {
    return this.hashes.get(tool);
  }

  add(tool: string, sha256: string): void {
    if (this.hashes.has(tool)) return;
    this.hashes.set(tool, sha256);
    if (this.file === undefined) return;
    try {
      const line = `${this.isMidLine ? '\n' : ''}${JSON.stringify({ version: 1, tool, sha256 })}\n`;
      nodeModule?.('node:fs').appendFileSync(this.file, line);
      this.isMidLine = false;
    } catch (error) {
      const problem = `Cannot write ${this.file} (${systemCode(error)})`;
      warn(this.job, `${problem}, so a tool that changes between two starts will not be noticed.`);
      this.file = undefined;
    }
  }
}

function read(file: string): string {
  try {
    return nodeModule?.('node:fs').readFileSync(file, 'utf8') ?? '';
  } catch (cause) {
    if (systemCode(cause) === 'ENOENT') return '';
    const hint = 'Check that it is a file you may read.';
    throw new BrowseSafeError('file_unreadable', pathProblem('the file', file, cause), { hint, cause });
  }
}

function refuse(place: string, data: unknown): never {
  const isNewer = Number((data as { version?: unknown } | null | undefined)?.version) > 1;
  throw new BrowseSafeError('file_unreadable', `${place} is ${isNewer ? 'of a newer version' : 'damaged'}`, {
    hint: isNewer ? 'Upgrade browsesafe-ts.' : "Delete that line. The tool's next definition then counts as its first.",
  });
}
