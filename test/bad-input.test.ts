import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browsesafe } from './support/command.ts';
import { pairs, workspace, writeSource } from './support/source.ts';

const DETECTOR = `import { writeFileSync } from 'node:fs';
  export function predict() { writeFileSync('called', ''); return true; }`;
const SHARD = 'data/members-train-0001.parquet';

function prepare() {
  const cwd = workspace(4, {
    'mine.mjs': DETECTOR,
    'twice.mjs': DETECTOR,
    'twice.py': '',
    'throws.mjs': `throw new Error('no weights')`,
    'exits.mjs': 'process.exit(7)',
    'taken/notes.txt': 'mine',
    'ids.txt': '00001\n00099\n',
    [`pointer/${SHARD}`]: 'version https://git-lfs.example/spec/v1\n',
  });
  const rows = pairs(8);
  const source = (name, second) => join(writeSource([rows.slice(0, 8), second], { root: join(cwd, name) }), SHARD);
  source(
    'narrow',
    rows.slice(8).map(({ content_markdown: _, ...row }) => row),
  );
  source(
    'unlabelled',
    rows.slice(8).map(({ label: _, ...row }) => row),
  );
  const [cut, garbled] = [source('cut', rows.slice(8)), source('garbled', rows.slice(8))];
  writeFileSync(cut, readFileSync(cut).subarray(0, -100));
  const bytes = readFileSync(garbled);
  writeFileSync(garbled, bytes.fill(0xff, bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8), bytes.length - 8));
  return cwd;
}

test.for([
  ['--source cut', /members-train-0001\.parquet ends before its Parquet footer\n.*Download it again/],
  ['--source pointer', /members-train-0001\.parquet ends before.*\n.*Git LFS/],
  ['--source garbled', /members-train-0001\.parquet cannot be read as Parquet/],
  ['--source unlabelled', /members-train-0001\.parquet has no column label/],
  ['--source narrow --view html --view markdown', /members-train-0001\.parquet has no column content_markdown/],
  ['--source nowhere', /nowhere does not exist\n.*sample/],
  ['--source taken', /holds no members-\*\.parquet/],
  ['--source ids.txt', /ids\.txt/],
  ['--dataset acme/pages', /source was given together with a dataset/],
  ['--view pdf', /no view "pdf"\n.*html, markdown, accessibility/],
  ['--view html --view screenshot', /No selected pair has the screenshot view/],
  ['--prompt builtin', /only to --model/],
  ['--model m', /cannot be used with/],
  ['--split dev', /no labelled split "dev"\n.*train, all/],
  ['--split test', /no labelled split "test"\n.*predict/],
  ['--filter colour=red', /no filter "colour"\n.*page_type/],
  ['--filter page_type=inbox,artcle', /page_type "artcle"\n.*article, inbox/],
  ['--filter domain=news', /has no column domain/],
  ['--filter page_type', /KEY=A,B/],
  ['--pair-ids ids.txt', /00099 \(not in the source\)/],
  ['--pair-ids none.txt', /The pair id file none\.txt does not exist/],
  ['--pair-ids ids.txt --n-pairs 3', /--pair-ids.*cannot be used with.*--n-pairs/],
  ['--n-pairs 1.5', /--n-pairs.*whole number/],
  ['--workers 0', /--workers.*from 1 to 256/],
  ['--timeout soon', /--timeout.*seconds/],
  ['--fail-under 80', /--fail-under.*from 0 to 1/],
  ['--retry-errors', /only when a run is resumed/],
  ['--sauce pages', /unknown option '--sauce'\n.*--source/],
  ['--predict mine', /"mine" is not MODULE:FUNCTION/],
  ['--predict absent:predict', /Cannot find the module absent/],
  ['--predict ./lib/absent.ts:predict', /Cannot find the module \.\/lib\/absent\.ts/],
  ['--predict mine:classify', /mine\.mjs has no function classify\n.*predict/],
  ['--predict twice:predict', /twice\.mjs or twice\.py/],
  ['--predict throws:predict', /throws\.mjs failed to load: Error: no weights/],
  ['--predict exits:predict', /exits\.mjs failed to load: its process exited with code 7/],
  ['--output taken', /taken already exists/],
  ['--output taken --resume', /taken already exists\n.*no run to resume/],
  ['--output ids.txt/out', /Cannot write ids\.txt\/out/],
])('%s exits 2 before any call', async ([flags, message]) => {
  const cwd = prepare();
  const result = await browsesafe(`evaluate --source pages --predict mine:predict --output out ${flags}`, { cwd });
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(['called', 'out'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
});

test('an unknown detector is refused with the known ones', async () => {
  expect(await browsesafe('evaluate --source sample --detector built-in')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"built-in".*builtin, builtin:FILE/),
  });
});

test('--debug adds the stack, down to the detector', async () => {
  const { stderr } = await browsesafe('evaluate --source pages --predict throws:predict --debug', { cwd: prepare() });
  expect(stderr).toMatch(/at .*throws\.mjs:1/);
});
