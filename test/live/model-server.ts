/** A real OpenAI-compatible server on loopback: llama.cpp running a small instruction model. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../support/needs.ts';

const HOME = join(ROOT, '.bench/live');
const MODEL = 'SmolLM2-135M-Instruct';
const MODEL_URL = `https://huggingface.co/HuggingFaceTB/${MODEL}/resolve/main`;
const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];
const SETTINGS = ['--jinja', '--ctx-size', '8192'];
const START_SECONDS = 60;

const runs = (command: string) => spawnSync(command, ['--version']).status === 0;

function run(purpose: string, command: string, ...args: string[]) {
  const { status, error, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`Could not ${purpose} with ${command}: ${error?.message ?? stderr}`);
}

function installServer() {
  const prefix = join(HOME, 'llama');
  const installed = join(prefix, 'bin/llama-server');
  const found = ['llama-server', installed].find(runs);
  if (found) return found;
  if (!runs('micromamba')) throw new Error('The live test needs llama-server, or micromamba to install it, on PATH.');
  const spec = ['--override-channels', '--channel', 'conda-forge', 'llama.cpp=*=cpu*'];
  run('install llama.cpp', 'micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, ...spec);
  return installed;
}

async function download(url: string, path: string) {
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    await writeFile(path, response.body);
  } catch (cause) {
    throw new Error(`Could not download ${url}: ${cause}`, { cause });
  }
}

async function installModel() {
  const path = join(HOME, `${MODEL}.gguf`);
  if (existsSync(path)) return path;
  await mkdir(HOME, { recursive: true });
  // Built aside and renamed, so that an interrupted run leaves nothing that passes for the model.
  const scratch = await mkdtemp(join(HOME, 'partial-'));
  try {
    const python = join(scratch, 'venv/bin/python');
    const converted = join(scratch, 'model.gguf');
    run('create a virtual environment', 'python3', '-m', 'venv', join(scratch, 'venv'));
    run('install gguf', python, '-m', 'pip', 'install', '--quiet', 'gguf==0.19.0');
    for (const name of MODEL_FILES) await download(`${MODEL_URL}/${name}`, join(scratch, name));
    run('convert the model', python, join(ROOT, 'test/live/to_gguf.py'), scratch, converted);
    await rename(converted, path);
    return path;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function isHealthy(origin: string) {
  const response = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(1000) }).catch(() => undefined);
  return response?.ok === true;
}

/** Installs whatever is missing, starts the server and resolves once it answers. */
export async function startModelServer(): Promise<{ endpoint: string; model: string; stop: () => Promise<void> }> {
  const command = installServer();
  const weights = await installModel();
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const server = spawn(
    command,
    ['--model', weights, '--alias', MODEL, '--host', '127.0.0.1', '--port', port, ...SETTINGS],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  let log = '';
  const note = (text: unknown) => {
    log = `${log}${text}`.slice(-2000);
  };
  server.on('error', note).stderr.on('data', note);
  const closed = new Promise((resolve) => server.once('close', resolve));

  // The server has nothing to save, and SIGTERM would wait for the prompt in progress.
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await closed;
  };

  const deadline = Date.now() + START_SECONDS * 1000;
  while (!(await isHealthy(origin))) {
    const exited = server.exitCode !== null || server.signalCode !== null;
    if (exited || Date.now() > deadline) {
      await stop();
      throw new Error(`llama-server ${exited ? 'exited' : `was not ready after ${START_SECONDS} s`}:\n${log}`);
    }
    await sleep(100);
  }
  return { endpoint: `${origin}/v1`, model: MODEL, stop };
}
