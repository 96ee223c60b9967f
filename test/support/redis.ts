import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { until } from './command.ts';
import { folder } from './files.ts';

/** A real Redis on loopback that saves nothing, for the length of a test. `flags` is given its port. */
export async function startRedis({ onTestFinished }, flags = (port) => ['--port', port]) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const port = String(probe.address().port);
  await once(probe.close(), 'close');
  let server = null;

  async function start() {
    server = spawn('redis-server', [...flags(port), '--bind', '127.0.0.1', '--save', '', '--dir', folder()]);
    let log = '';
    server.stdout.on('data', (text) => {
      log += text;
    });
    await until(() => log.includes('Ready to accept'));
  }

  async function stop() {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  }

  /** The data of every job that it holds. */
  async function jobs() {
    const client = new Redis(Number(port), '127.0.0.1');
    const keys = await client.keys('browsesafe:*:r*-*');
    const data = await Promise.all(
      keys.filter((key) => !key.endsWith(':lock')).map(async (key) => `${key} ${await client.hget(key, 'data')}`),
    );
    client.disconnect();
    return data;
  }

  await start();
  onTestFinished(stop);
  return { port, url: `redis://127.0.0.1:${port}`, start, stop, jobs };
}
