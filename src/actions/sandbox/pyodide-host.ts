/**
 * The process in which Pyodide runs one program: `pyodide-host PYODIDE_FOLDER RUNNER [SNAPSHOT]`. Without a runner it
 * prints a snapshot instead. It may read few files, so it imports nothing else of this package.
 */
import childProcess from 'node:child_process';
import { constants, readFileSync, writeSync } from 'node:fs';
import { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Imported before the snapshot is taken, since each import compiles its module. */
const COMMON_IMPORTS = 'import __future__, dataclasses, datetime, json, linecache, operator, re, traceback, typing';
const COMMAND_NOT_FOUND = 127;

const [folder = '', runner, snapshot] = process.argv.slice(2);
const program = runner && readFileSync(0, 'utf8');
const exit = process.exit.bind(process);

/** Python's writes cannot wait for the event loop, so this sleeps while the pipe is full. */
function writeAll(descriptor: number, bytes: Uint8Array): number {
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(descriptor, bytes, sent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return bytes.length;
}

/** Closes what Node's permission model leaves open: the network, signals, and the loading of more modules. */
function harden(): void {
  function refuse(): never {
    throw new Error('The sandbox does not allow this');
  }
  // The permission model refuses `os.system` too, but by an error that Python cannot catch.
  Object.assign(childProcess, { spawnSync: () => ({ status: COMMAND_NOT_FOUND }) });
  Object.assign(Socket.prototype, { connect: refuse });
  Object.assign(Server.prototype, { listen: refuse, _listen2: refuse });
  for (const name of ['fetch', 'WebSocket', 'EventSource', 'require']) Reflect.deleteProperty(globalThis, name);
  for (const name of ['kill', '_kill', '_debugProcess', 'binding', '_linkedBinding', 'dlopen', 'getBuiltinModule']) {
    Reflect.deleteProperty(process, name);
  }
}

// Pyodide asks this for the flags of `open`, and the permission model refuses the real one.
Object.assign(process, { binding: () => ({ fs: constants }) });
const { loadPyodide }: typeof import('pyodide') = await import(pathToFileURL(join(folder, 'pyodide.mjs')).href);
const pyodide = await loadPyodide({
  indexURL: folder,
  jsglobals: Object.create(null),
  _sysExecutable: 'python',
  _makeSnapshot: !runner,
  _loadSnapshot: snapshot ? readFileSync(snapshot) : undefined,
});

if (!runner) {
  pyodide.runPython(COMMON_IMPORTS);
  writeAll(1, pyodide.makeMemorySnapshot());
  exit(0);
}

const globals = pyodide.toPy({ __name__: 'guardrail' });
pyodide.runPython(readFileSync(runner as string, 'utf8'), { globals, filename: 'guardrail.py' });
pyodide.setStdin({ stdin: () => null });
pyodide.setStdout({ write: (bytes: Uint8Array) => writeAll(1, bytes) });
pyodide.setStderr({ write: (bytes: Uint8Array) => writeAll(2, bytes) });
harden();

// The process ends before the event loop turns, so nothing that the program scheduled ever runs.
try {
  exit(globals.get('run')(program));
} catch (error) {
  // `os._exit` arrives as an exception with a status.
  const { status = 1, message } = error as { status?: number; message?: string };
  if (status !== 0) writeAll(2, Buffer.from(`${message}\n`));
  exit(status);
}
