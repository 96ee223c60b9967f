import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { readPairIds } from './pair-id-file.ts';

const read = (content) => readPairIds(join(folder({ ids: content }), 'ids'));

test.for([
  ['plain lines', '007\n012'],
  ['a BOM, CRLF, padding, blank lines and a comment', '\ufeff# mine\r\n\r\n 007 \r\n012\t\r\n\r\n'],
  ['UTF-16 from PowerShell', Buffer.from('\ufeff007\r\n012\r\n', 'utf16le')],
  ['big-endian UTF-16 with no BOM', Buffer.from('007\r012', 'utf16le').swap16()],
  ['one line', '007, 012'],
  ['entry ids', '007_malicious\n012_BENIGN'],
  ['a spreadsheet', Buffer.from('sep=;\nMy r\xe9sum\xe9;\n;\nNote;Pair ID\n"a;b";="007"\nc;\'012\n;\n', 'latin1')],
  ['semicolons with decimal commas', 'score;pair_id\n0,5;007\n0,25;012'],
  ['a JSON list', '["007", "012"]'],
  ['a manifest', '{"seed": 1, "selected_pair_ids": ["1"], "pair_ids": ["007", "012"]}'],
  ['predictions', '{"entry_id":"007_benign","pair_id":"007"}\n\n{"pair_id":"012"}\n'],
])('%s', async ([, content]) => {
  expect(await read(content)).toEqual(['007', '012']);
});

test.for([
  ['', /holds no pair ids/],
  ['007\n\nseven', /Line 3 of .* is not a pair id: "seven"/],
  ['0,007\n1,012', /Line 1 of .* has several values/],
  ['["007", true]', /Item 2 of/],
  ['{"pair_id":"007"}\n{"pair', /Line 2/],
  ['"007\n012', /quote that never closes/],
])('%j is refused', async ([content, message]) => {
  await expect(read(content)).rejects.toThrow(message);
});
