import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BrowseSafeError, systemCode } from '../core/errors.ts';

/**
 * Claims a folder against other processes on this machine, and returns the release.
 *
 * The claim is a listening local socket, which the system drops however the process ends. A lock file would go stale
 * after SIGKILL, and a process id in it could by then belong to someone else.
 */
export async function lockFolder(folder: string, platform: string = process.platform): Promise<() => void> {
  const { dev, ino } = statSync(folder, { bigint: true });
  const name = `browsesafe-${dev}-${ino}`;
  const fileless = { linux: `\0${name}`, win32: `\\\\.\\pipe\\${name}` }[platform];
  const address = fileless ?? join(tmpdir(), name);
  if (!fileless && !(await isAnswering(address))) rmSync(address, { force: true });
  const server: Server = createServer((visitor) => visitor.destroy()).unref();
  try {
    await once(server.listen({ path: address, exclusive: true }), 'listening');
  } catch (cause) {
    if (systemCode(cause) !== 'EADDRINUSE') throw cause;
    throw new BrowseSafeError('run_in_use', `Another process is running in ${folder}`, {
      hint: 'Wait for it or stop it, then resume.',
    });
  }
  return () => server.close();
}

function isAnswering(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
