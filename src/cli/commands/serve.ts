import { appendFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { writeError } from '../../core/files.ts';
import { toFileKeys } from '../../core/json.ts';
import { expandHome } from '../../core/locations.ts';
import { plural } from '../../core/wording.ts';
import { SERVICE_DEFAULTS as DEFAULTS, SERVICE_LIMITS as LIMITS } from '../../service/http/limits.ts';
import type { ServiceOptions } from '../../service/http/server.ts';
import { showEvents } from '../display/progress.ts';
import { printable, printResult } from '../display/terminal.ts';
import { countFlag, type GlobalFlags, nonEmpty, numberFlag } from '../flags/common.ts';
import { addGuardFlags, auditFrom, type GuardFlags, guardOptionsFrom } from '../flags/guard.ts';

type Flags = GuardFlags & GlobalFlags & Omit<ServiceOptions, 'guard' | 'token' | 'onEvent'>;

const EXAMPLES = `
With BROWSESAFE_SERVE_TOKEN set, requests need it as a bearer token. Any --host but loopback needs one.

Examples:
  browsesafe serve --policy browsesafe.yaml
  curl http://127.0.0.1:${DEFAULTS.port}/v1/check -d '{"text": "We open at nine."}'`;

export function define(command: Command): void {
  const port = numberFlag('a port, or 0 for a free one', (n) => Number.isInteger(n) && n >= 0 && n <= 65_535);
  const hours = numberFlag(
    `hours, above 0 and at most ${LIMITS.conversationHours}`,
    (n) => n > 0 && n <= LIMITS.conversationHours,
  );
  const limit = (flag: string, help: string, name: 'maxBodyMb' | 'maxRequests' | 'maxConversations'): Command =>
    command.option(flag, help, countFlag(LIMITS[name]), DEFAULTS[name]);
  command
    .description("Serve the detector and the firewall over HTTP, with LiteLLM's guardrail API.")
    .optionsGroup('Service:')
    .option('--port <n>', 'the port; 0 for a free one', port, DEFAULTS.port)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1, this machine alone)', nonEmpty)
    .option('--redis <url>', 'share conversations with other replicas through this Redis', nonEmpty)
    .option('--workers <n>', 'the cores to check on (default: all)', countFlag(LIMITS.workers));
  limit('--max-body-mb <n>', 'a larger request gets 413', 'maxBodyMb');
  limit('--max-requests <n>', 'requests in progress; any more get 429', 'maxRequests');
  limit('--max-conversations <n>', 'past this, the one unused for longest is forgotten', 'maxConversations');
  command.option('--conversation-hours <n>', 'how long an unused one lasts', hours, DEFAULTS.conversationHours);
  addGuardFlags(command)
    .addHelpText('after', EXAMPLES)
    .action(() => run(command.optsWithGlobals()));
}

async function run(flags: Flags): Promise<void> {
  // Other commands let garbage pile up to finish sooner. A service is better off with steady memory.
  setFlagsFromString('--heap-growing-percent=50');
  const { startService } = await import('../../service/http/server.ts');
  const { view, host, port, redis, workers, maxBodyMb, maxRequests, maxConversations, conversationHours } = flags;
  const { audit: file } = flags;
  if (file) await appendFile(expandHome(file), '').catch((cause) => Promise.reject(writeError(file, cause)));
  const { onEvent, stop } = showEvents();
  const { close, ...started } = await startService({
    ...{ view, host, port, redis, workers, maxBodyMb, maxRequests, maxConversations, conversationHours, onEvent },
    guard: { ...guardOptionsFrom(flags), audit: auditFrom(flags) },
  }).finally(stop);
  try {
    const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
    const lines = [
      `  ${printable(started.detector)} on ${plural(started.workers, 'core')}, conversations in ${redis ? 'Redis' : 'memory'}`,
      `  ${started.needsToken ? 'Requests need the token' : 'For this machine alone'}. /openapi.json lists the routes`,
    ];
    await printResult(
      toFileKeys(started),
      ({ bold }) => [`Guard at ${bold(started.url)}`, ...lines].join('\n'),
      flags.json,
    );
    await stopped;
  } finally {
    await close();
  }
}
