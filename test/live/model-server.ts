/** Real OpenAI-compatible servers on loopback, llama.cpp and Ollama, running a small instruction model. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { killGroup } from '../../src/runner/process-group.ts';
import { ROOT } from '../support/needs.ts';

const HOME = join(ROOT, '.bench/live');
const MODEL = 'SmolLM2-135M-Instruct';
const MODEL_URL = `https://huggingface.co/HuggingFaceTB/${MODEL}/resolve/main`;
const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];
const SETTINGS = ['--jinja', '--ctx-size', '8192'];
const START_SECONDS = 60;

const runs = (command: string) => spawnSync(command, ['--help']).status === 0;

function run(purpose: string, command: string, ...args: string[]) {
  const { status, error, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`Could not ${purpose} with ${command}: ${error?.message ?? stderr}`);
}

/** `command` from the PATH, or else from the CPU build of conda-forge's package `name`. */
function installProgram(command: string, name: string) {
  const prefix = join(HOME, name);
  const installed = join(prefix, 'bin', command);
  const found = [command, installed].find(runs);
  if (found) return found;
  if (!runs('micromamba')) throw new Error(`The live test needs ${command}, or micromamba to install it, on PATH.`);
  const spec = ['--override-channels', '--channel', 'conda-forge', `${name}=*=cpu*`];
  run(`install ${name}`, 'micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, ...spec);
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

async function isHealthy(url: string) {
  const response = await fetch(url, { signal: AbortSignal.timeout(1000) }).catch(() => undefined);
  return response?.ok === true;
}

/** Resolves, once `healthUrl` answers, to the function that stops the server and the processes that it began. */
async function launch(command: string, args: string[], healthUrl: string, env = process.env) {
  const server = spawn(command, args, { env, detached: true, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  const note = (text: unknown) => {
    log = `${log}${text}`.slice(-2000);
  };
  server.on('error', note).stderr.on('data', note);
  const closed = new Promise((resolve) => server.once('close', resolve));

  // The server has nothing to save, and SIGTERM would wait for the prompt in progress.
  const kill = () => killGroup(server);
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await closed;
  };

  const deadline = Date.now() + START_SECONDS * 1000;
  while (!(await isHealthy(healthUrl))) {
    const exited = server.exitCode !== null || server.signalCode !== null;
    if (exited || Date.now() > deadline) {
      await stop();
      throw new Error(`${command} ${exited ? 'exited' : `was not ready after ${START_SECONDS} s`}:\n${log}`);
    }
    await sleep(100);
  }
  return stop;
}

/** Installs whatever is missing, starts llama.cpp and resolves once it answers. */
export async function startModelServer() {
  const command = installProgram('llama-server', 'llama.cpp');
  const weights = await installModel();
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const args = ['--model', weights, '--alias', MODEL, '--host', '127.0.0.1', '--port', port, ...SETTINGS];
  return { endpoint: `${origin}/v1`, model: MODEL, stop: await launch(command, args, `${origin}/health`) };
}

/** The same for Ollama, with a context of `tokens` and a home folder of its own. */
export async function startOllama(tokens: number) {
  const command = installProgram('ollama', 'ollama');
  const weights = await installModel();
  const home = await mkdtemp(join(tmpdir(), 'ollama-'));
  const host = `127.0.0.1:${await freePort()}`;
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1' };
  const end = await launch(command, ['serve'], `http://${host}/api/version`, env);
  const stop = () => end().then(() => rm(home, { recursive: true, force: true }));
  await writeFile(join(home, 'Modelfile'), `FROM ${weights}\nPARAMETER num_ctx ${tokens}\nPARAMETER num_thread 1\n`);
  const created = spawnSync(command, ['create', 'small', '--file', join(home, 'Modelfile')], { env, encoding: 'utf8' });
  if (created.status === 0) return { endpoint: `http://${host}/v1`, model: 'small', stop };
  await stop();
  throw new Error(`Ollama could not import the model: ${created.stderr}`);
}
