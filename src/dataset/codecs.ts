import type { Compressors } from 'hyparquet';
import { PARQUET_CODECS } from '../tables/codecs.ts';
import { takeUnpacked } from './snappy.ts';

const unpack = PARQUET_CODECS.SNAPPY as NonNullable<Compressors['SNAPPY']>;

/** A shard's Snappy pages may have been unpacked ahead of time, off this thread. */
export const CODECS: Compressors = {
  ...PARQUET_CODECS,
  SNAPPY: (input, length) => takeUnpacked(input) ?? unpack(input, length),
};
