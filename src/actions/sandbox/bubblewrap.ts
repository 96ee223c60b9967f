import { realpathSync } from 'node:fs';
import { findProgram } from '../../core/find-program.ts';
import { statOf } from '../../core/locations.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { type Launch, MEMORY_LIMIT_MB, RUNNER } from './execution.ts';
import { seccompFilter } from './seccomp.ts';

/** Only a Python of the system's is used: one in a home folder would bring that folder into the sandbox. */
const PREFIXES = ['/usr', '/usr/local'];
const LIBRARIES = ['/lib', '/lib64', '/usr/lib', '/usr/lib64'];
const SCRATCH_MB = 16;
const NOBODY = '65534';

/** The system's Python in namespaces of its own, seeing only itself, its libraries and an empty /tmp. */
export function bubblewrapLaunch(): Outcome<Launch> {
  const attachment = process.platform === 'linux' && seccompFilter();
  if (!attachment) return failed('sandbox', 'It needs Linux on x64 or arm64');
  const bwrap = findProgram('bwrap');
  if (!bwrap) return failed('sandbox', 'bwrap is not on the path');
  const prefix = PREFIXES.find((each) => statOf(`${each}/bin/python3`));
  if (!prefix) return failed('sandbox', 'There is no python3 in /usr/bin or /usr/local/bin');

  const python = realpathSync(`${prefix}/bin/python3`);
  const command = [
    [bwrap, '--unshare-all', '--unshare-user', '--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox'],
    ['--cap-drop', 'ALL', '--die-with-parent', '--seccomp', '3'],
    ...[...new Set([...LIBRARIES, `${prefix}/lib`, python])].map((path) => ['--ro-bind-try', path, path]),
    ['--ro-bind', RUNNER, '/guardrail.py'],
    ['--size', String(SCRATCH_MB * 2 ** 20), '--tmpfs', '/tmp', '--chdir', '/tmp', '--remount-ro', '/'],
    [python, '-I', '-S', '-B', '-u', '-X', 'utf8', '/guardrail.py', String(MEMORY_LIMIT_MB * 2 ** 20)],
  ].flat();
  return { status: 'ok', value: { command, attachment } };
}
