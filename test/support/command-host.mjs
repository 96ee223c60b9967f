/**
 * Runs the command's real entry point again and again in one process, so that its modules are loaded once.
 * A run ends where a process would: when nothing is left to wait for. One that crashes or exits ends the host as well.
 */
import { pathToFileURL } from 'node:url';

const [main, endMark] = process.argv.slice(2);
const home = process.cwd();
const UNFINISHED_AWAIT = 13;
const listeners = () => ['exit', 'SIGINT', 'SIGTERM', 'SIGHUP'].map((name) => process.listenerCount(name)).join();

let runs = 0;

process.on('message', async ({ args, cwd, env }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, main, ...args];

  const before = listeners();
  let returned = false;
  process.channel.unref();
  process.once('beforeExit', () => {
    if (!returned) process.exitCode ??= UNFINISHED_AWAIT;
    // What a run left behind must not act on the next, so then the host ends like any process.
    if (!returned || listeners() !== before || !process.connected) return;
    for (const stream of [process.stdout, process.stderr]) {
      stream.removeAllListeners('error').write(`${endMark}${process.exitCode ?? 0}\n`);
    }
    process.exitCode = undefined;
    process.chdir(home);
    process.channel.ref();
  });
  await import(`${pathToFileURL(main)}?run=${runs++}`);
  returned = true;
});
