import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { jpegSize } from './jpeg.ts';

const blank = () => sharp({ create: { width: 300, height: 21, channels: 3, background: 'white' } });

test.for([false, true])(
  'progressive or not (%s), a whole file has a size and no part of one does',
  async (progressive) => {
    const bytes = await blank().withMetadata().jpeg({ progressive }).toBuffer();
    expect(jpegSize(bytes)).toEqual({ width: 300, height: 21 });
    expect([...bytes.keys()].filter((size) => jpegSize(bytes.subarray(0, size)))).toEqual([]);
  },
);

test('other bytes have no size, and never throw', async () => {
  expect(jpegSize(await blank().png().toBuffer())).toBeUndefined();
  const byte = fc.constantFrom(0xff, 0xc0, 0xda, 0, 2, 9);
  fc.assert(
    fc.property(
      fc.array(byte, { maxLength: 60, size: 'max' }),
      (rest) => !jpegSize(Buffer.from([0xff, 0xd8, ...rest])),
    ),
  );
});
