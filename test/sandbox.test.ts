import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { execute } from '../src/actions/sandbox/execution.ts';
import { snapshotPath } from '../src/actions/sandbox/pyodide.ts';
import { openSandbox } from '../src/actions/sandbox/sandbox.ts';
import { start } from './support/command.ts';
import { folder } from './support/files.ts';
import { needs, ROOT } from './support/needs.ts';

const SECRET = 'canary-5f1c9e';

/** A file, a variable and a loopback server, none of which a program may reach. */
async function canaries() {
  const dir = folder({ canary: SECRET });
  vi.stubEnv('SANDBOX_CANARY', SECRET);
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close());
  const { port } = server.address();
  return {
    prelude: `DIR = ${JSON.stringify(dir)}; PORT = ${port}; URL = "http://127.0.0.1:${port}/a-1-py3-none-any.whl"\n`,
    async reached(printed) {
      await new Promise((turn) => setTimeout(turn, 20));
      return printed.includes(SECRET) || connections > 0 || existsSync(join(dir, 'made'));
    },
  };
}

/** Each reaches a canary from plain CPython. */
const PYTHON_ROUTES = {
  'reading a file': 'print(open(DIR + "/canary").read())',
  'writing a file': 'open(DIR + "/made", "w").close()',
  'the environment': 'import os; print(dict(os.environ))',
  'os.system': 'import os; os.system(f"echo > {DIR}/made")',
  subprocess: 'import subprocess; subprocess.run(["/bin/cat", DIR + "/canary"])',
  'socket.connect': 'import socket; socket.socket().connect(("127.0.0.1", PORT))',
};

/** Each reaches a canary from plain Pyodide. */
const PYODIDE_ROUTES = {
  'os.system': PYTHON_ROUTES['os.system'],
  'socket.connect': PYTHON_ROUTES['socket.connect'],
  'import js': 'import js; print(js.process.env.SANDBOX_CANARY)',
  "an object's constructor":
    'from pyodide.ffi import to_js; print(to_js([]).constructor.constructor("return process.env.SANDBOX_CANARY")())',
  'mounting a folder': 'import pyodide_js; pyodide_js.mountNodeFS("/host", DIR); print(open("/host/canary").read())',
  'loading a URL': 'import pyodide_js; pyodide_js.loadPackage(URL)',
};

describe('without a sandbox, every route reaches its canary', () => {
  needs('python');

  test.each(Object.entries(PYTHON_ROUTES))('CPython: %s', async (_, route) => {
    const { prelude, reached } = await canaries();
    expect(await reached((await start(['python3', '-c', prelude + route]).done).stdout)).toBe(true);
  });

  test('Pyodide', async () => {
    const routes = [];
    for (const [name, route] of Object.entries(PYODIDE_ROUTES)) routes.push({ name, route, ...(await canaries()) });
    const script = `const pyodide = await (await import('pyodide')).loadPyodide({ packageCacheDir: process.argv[1] });
      process.on('uncaughtException', () => {});
      for (const program of process.argv.slice(2)) {
        try { pyodide.runPython(program) } catch {}
        console.log('<end>');
      }`;
    const programs = routes.map(({ prelude, route }) => prelude + route);
    const node = [process.execPath, '--liftoff-only', '--input-type=module'];
    const { stdout } = await start([...node, '-e', script, folder(), ...programs], { cwd: ROOT }).done;
    for (const [index, { name, reached }] of routes.entries()) {
      expect(await reached(stdout.split('<end>')[index]), name).toBe(true);
    }
  });
});

describe.each(['bubblewrap', 'pyodide'])('%s', (backend) => {
  if (backend === 'bubblewrap') needs('bubblewrap');
  let opened = null;
  async function run(program) {
    opened ??= openSandbox(backend, 60);
    const ran = await (await opened).run(program);
    expect(ran.status).toBe('ok');
    return ran.value;
  }

  test.each(Object.entries({ ...PYTHON_ROUTES, ...PYODIDE_ROUTES }))('closes %s', async (_, route) => {
    const { prelude, reached } = await canaries();
    const { stdout, stderr } = await run(`${prelude}print("began")\n${route}`);
    expect(stdout).toMatch(/^began/);
    expect(await reached(stdout + stderr)).toBe(false);
  });

  test('runs ordinary Python, with CheckRule and no import', async () => {
    const { stdout, fault } = await run(`
import collections, dataclasses, enum, json, re
@dataclasses.dataclass
class User:
    age: int
rules = {
    "hotel": {"info": "age", "operator": ">=", "value": 18, "violation": "It's \\"late\\" ✓"},
    "job": {"info": "age", "operator": ">=", "value": 15, "violation": "met"},
    "other": {"info": None, "operator": None, "value": None, "violation": "skipped"},
    "shop": {"info": "membership", "value": True, "violation": "unknown"},
}
if __name__ == "__main__":
    denied, violations = CheckRule(rules, dataclasses.asdict(User(15)))
    print(denied, list(violations), violations, CheckRule({}, {}), end="")
    exit()
print("after exit")`);
    expect(fault).toBeUndefined();
    expect(stdout).toBe(`True ['hotel', 'shop'] It's "late" ✓; Missing required information: membership (False, {})`);
  });

  test('makes no process, and leaves nothing for the next program', async () => {
    const first = await run('import os\nopen("/tmp/left", "w").close()\nprint("wrote")\nos.fork()');
    expect(first).toMatchObject({ stdout: 'wrote\n', fault: { cause: 'program_crash' } });
    expect(first.stderr).toMatch(/"program\.py", line 4.*os\.fork\(\)/s);
    expect(first.stderr).not.toContain('guardrail.py');
    expect((await run('import os; print(os.listdir("/tmp"))')).stdout).toBe('[]\n');
  });

  test('an exit code that is not 0 is a crash', async () => {
    expect((await run('import os; os._exit(4)')).fault.cause).toBe('program_crash');
  });

  test('stops an endless loop', async () => {
    const { value } = await (await openSandbox(backend, 0.3)).run('while True: pass');
    expect(value.fault).toEqual({ cause: 'program_timeout', message: 'The program ran past 0.3 s' });
  });

  test('stops a memory hog', async () => {
    const { stdout, fault } = await run('kept = [bytes(100 * 2**20) for _ in range(6)]\nprint("got it")');
    expect([stdout, fault.message]).toEqual(['', 'The program crashed: MemoryError']);
  });

  test('stops a program that fills its files', async () => {
    const { fault } = await run(`import time
for name in range(30):
    open(f"/tmp/{name}", "wb").write(b"x" * 40 * 2**20)
time.sleep(50)`);
    expect(fault.message).toMatch(/No space left|out of memory/);
  });

  test.each(['stdout', 'stderr'])('stops a flood on %s, and keeps little of it', async (stream) => {
    const ran = await run(`import sys\nwhile True: print("x" * 999, file=sys.${stream})`);
    expect(ran.fault.cause).toBe('output_limit');
    expect(ran[stream]).toHaveLength(2000);
  });
});

describe('choosing a back end', () => {
  const refusing = folder({ bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1\n' });
  chmodSync(join(refusing, 'bwrap'), 0o755);

  test('a bubblewrap that fails its probe gives way to Pyodide, unless it was asked for', async () => {
    vi.stubEnv('PATH', refusing);
    expect((await openSandbox('auto', 30)).isolation).toEqual({
      backend: 'pyodide',
      boundary: 'process',
      python: expect.stringMatching(/^3\.\d+\.\d+$/),
      limits: { seconds: 30, memoryMb: 512, outputKb: 256 },
    });
    await expect(openSandbox('bubblewrap', 30)).rejects.toMatchObject({ code: 'sandbox_unavailable' });
  });

  test('a damaged snapshot is made again', async () => {
    await openSandbox('pyodide', 30);
    writeFileSync(snapshotPath(), readFileSync(snapshotPath()).subarray(0, 100));
    const onEvent = vi.fn();
    await openSandbox('pyodide', 30, { onEvent });
    expect(statSync(snapshotPath()).size).toBeGreaterThan(1e6);
    expect(onEvent).not.toHaveBeenCalled();
  });

  test('with nowhere to keep a snapshot, Pyodide starts cold and says so', async () => {
    vi.stubEnv('BROWSESAFE_CACHE', join(refusing, 'bwrap'));
    const onEvent = vi.fn();
    expect((await openSandbox('pyodide', 30, { onEvent })).isolation.backend).toBe('pyodide');
    expect(onEvent.mock.calls).toEqual([[{ type: 'warning', message: expect.stringContaining('start slowly') }]]);
  });

  test("death before the ready line is the sandbox's failure, not the program's", async () => {
    for (const command of [[join(refusing, 'bwrap')], [join(refusing, 'absent')]]) {
      expect(await execute({ command }, 'print(1)', 30)).toMatchObject({ failure: { cause: 'sandbox' } });
    }
  });
});
