/** Playwright's MCP server loads this into its own process (`--init-page`), and calls it for each new tab. */
import { appendFileSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { guardContext } from '../../adapters/playwright-context.ts';
import type { BrowserContext } from '../../adapters/playwright-types.ts';
import { type AuditLine, createGuard } from '../../create-guard.ts';
import type { Conversation } from '../../firewall/conversation.ts';
import type { SavedConversation } from '../../firewall/memory.ts';
import { FILES, FOLDER_VARIABLE, follow } from './shared-folder.ts';

const guarded = new WeakMap<BrowserContext, Promise<void>>();
let copy: { conversation: Conversation; catchUp(): void } | undefined;

/** A copy of the proxy's conversation. */
function openCopy(): NonNullable<typeof copy> {
  const folder = process.env[FOLDER_VARIABLE];
  if (!folder) throw new Error(`${FOLDER_VARIABLE} is not set. Start this server through browsesafe mcp.`);
  function audit(record: AuditLine): void {
    // A held request is followed by a second line that denies it, since nobody here can be asked.
    if (record.event === 'call' && (record.action === 'deny' || record.wouldBe))
      appendFileSync(join(folder as string, FILES.stopped), `${JSON.stringify(record)}\n`);
  }
  const policy = JSON.parse(readFileSync(join(folder, FILES.policy), 'utf8'));
  const readChanges = follow<SavedConversation>(join(folder, FILES.conversation));
  const conversation = createGuard({ detector: 'none', policy, audit }).conversation({ saved: readChanges() });
  function catchUp(): void {
    try {
      for (const changes of readChanges()) conversation.merge(changes);
    } catch {
      // What it missed may forbid something, so the browser must not go on.
      process.kill(process.pid, 'SIGTERM');
    }
  }
  // A WebSocket's messages are no requests.
  watch(join(folder, FILES.conversation), { persistent: false }, catchUp).on('error', () => {});
  return { conversation, catchUp };
}

type Context = BrowserContext & { on(event: 'request', handler: () => void): unknown };

export default async function initPage({ page }: { page: { context(): Context } }): Promise<void> {
  const context = page.context();
  if (!guarded.has(context)) {
    copy ??= openCopy();
    context.on('request', copy.catchUp);
    guarded.set(context, guardContext(copy.conversation, context));
  }
  await guarded.get(context);
}
