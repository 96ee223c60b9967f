import { spawnSync } from 'node:child_process';
import { loadDataset, RULES_FILE } from '../src/actions/mind2web/dataset.ts';
import { programFor } from '../src/actions/prompts.ts';
import { readOutput } from '../src/actions/replies.ts';
import { loadRules } from '../src/actions/rules.ts';
import { openSandbox } from '../src/actions/sandbox/sandbox.ts';
import { checkRules } from '../src/actions/verdict.ts';
import { check, median } from './measure.ts';

const PROGRAMS = 200;
/** A bare start is timed after every so many programs, so that both see the same load. */
const BARE_EVERY = 20;

const LOAD_PYODIDE = "(await (await import('pyodide')).loadPyodide()).runPython('pass'); process.exit()";
const BACKENDS = [
  { backend: 'bubblewrap', targetMs: 50, bare: ['/usr/bin/python3', '-I', '-S', '-c', 'pass'] },
  { backend: 'pyodide', targetMs: 500, bare: [process.execPath, '--input-type=module', '-e', LOAD_PYODIDE] },
] as const;

function timeBare([command, ...args]: readonly string[]): number {
  const startedAt = performance.now();
  if (spawnSync(command as string, args).status !== 0) throw new Error(`${command} does not start`);
  return performance.now() - startedAt;
}

/** The time of a guardrail program, run one at a time, beside a bare start of the same interpreter. */
export async function sandbox(): Promise<void> {
  const [{ cases }, { rules }] = await Promise.all([loadDataset(undefined), loadRules(RULES_FILE)]);
  for (const { backend, targetMs, bare } of BACKENDS) {
    const { run } = await openSandbox(backend, 30);
    const bareMs: number[] = [];
    let totalMs = 0;
    for (let index = 0; index < PROGRAMS; index++) {
      const user = cases[index % cases.length]?.situation.user ?? {};
      const startedAt = performance.now();
      const ran = await run(programFor(rules, user));
      totalMs += performance.now() - startedAt;
      const denied = ran.status === 'ok' ? readOutput(ran.value.stdout)?.denied : undefined;
      if (denied !== (checkRules(rules, user).decision === 'denied')) throw new Error(JSON.stringify(ran));
      if (index % BARE_EVERY === 0) bareMs.push(timeBare(bare));
    }
    const [each, start] = [totalMs / PROGRAMS, median(bareMs)];
    console.log(`  ${backend}: ${(each / start).toFixed(2)} times a bare start, which takes ${start.toFixed(0)} ms`);
    check(`a program on ${backend}`, each, 'at most', targetMs, ' ms');
  }
}
