/** The proxy's side of the firewall inside Playwright's server. The two processes share a private folder. */
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type JobOptions, warn } from '../../../core/events.ts';
import type { Awaitable } from '../../../core/outcome.ts';
import type { CallRecord } from '../../firewall/audit.ts';
import type { Policy } from '../../firewall/policy.ts';
import { NOTICE_MARK } from '../../verdict.ts';
import type { ContainedBrowser } from '../playwright.ts';
import { FILES, FOLDER_VARIABLE, follow } from './shared-folder.ts';

export interface Containment extends ContainedBrowser {
  /** To add to the server's command line. */
  args: string[];
  /** To add to its environment. */
  env: Record<string, string>;
  close(): void;
}

export interface ContainOptions extends Pick<JobOptions, 'onEvent'> {
  /** Is told of each request that the policy does not allow. */
  audit?: (record: CallRecord) => Awaitable<void>;
}

/**
 * Settings for Playwright's MCP server under which it writes no snapshot file and takes no tools from pages. With a
 * policy, the firewall also decides every request of its browser.
 * @example
 * const browser = containBrowser(guard.policy);
 * const child = spawn('npx', ['@playwright/mcp', ...browser.args], { env: { ...process.env, ...browser.env } });
 * await proxyMcp(guard, { client, server: { input: child.stdout, output: child.stdin } }, { browser });
 */
export function containBrowser(policy: Policy | undefined, { audit, ...job }: ContainOptions = {}): Containment {
  const args = ['--snapshot-mode', 'none', '--no-webmcp'];
  if (!policy) return { args, env: {}, update: async () => {}, takeNotices: async () => [], close() {} };

  const folder = mkdtempSync(join(tmpdir(), 'browsesafe-'));
  // The browser's side scans nothing, and needs no detector's settings.
  writeFileSync(join(folder, FILES.policy), JSON.stringify({ ...policy.data, guard: undefined }));
  for (const file of [FILES.conversation, FILES.stopped]) writeFileSync(join(folder, file), '');
  const readStopped = follow<CallRecord>(join(folder, FILES.stopped));
  const hook = fileURLToPath(new URL(`./init-page${extname(import.meta.url)}`, import.meta.url));
  return {
    args: [...args, '--block-service-workers', '--init-page', hook],
    env: { [FOLDER_VARIABLE]: folder },
    async update(conversation) {
      const changes = conversation.takeChanges();
      if (changes) appendFileSync(join(folder, FILES.conversation), `${JSON.stringify(changes)}\n`);
    },
    async takeNotices() {
      const notices = new Set<string>();
      for (const record of readStopped()) {
        const { tool, rule, url, wouldBe } = record;
        await audit?.(record);
        warn(job, `${tool}: ${wouldBe ? `would ${wouldBe}` : 'denied'} (${rule}), to ${url}`);
        if (!wouldBe) notices.add(noticeFor(record));
      }
      return [...notices];
    },
    close: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** A page chose the address, so the agent is not shown it. */
function noticeFor({ tool, rule }: CallRecord): string {
  const why =
    rule === 'secret' ? 'it would have sent a secret to a site that is not trusted' : 'the user has not allowed it';
  return `${NOTICE_MARK} The browser's request (${tool.replace('browser:', '')}) was stopped, because ${why}. Tell the user. Do not try another way round.`;
}
