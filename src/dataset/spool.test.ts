import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { Spool } from './spool.ts';

test('pages come back whole from memory and from disk, and the file has no name', () => {
  const temporary = folder();
  vi.stubEnv('TMPDIR', temporary);
  fc.assert(
    fc.property(fc.array(fc.uint8Array({ maxLength: 40 }), { minLength: 5 }), (pages) => {
      const spool = new Spool(50);
      const recalls = pages.map((page) => spool.keep(Buffer.from(page)));
      expect(readdirSync(temporary)).toEqual([]);
      expect(recalls.reverse().map((recall) => [...recall()])).toEqual(pages.toReversed().map((page) => [...page]));
      spool.close();
    }),
  );
});
