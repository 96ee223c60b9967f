import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/core/locations.ts';
import { writeSource } from '../../src/dataset/write-source.ts';
import { samplePairs } from './pairs.ts';

const pairs = samplePairs();
const fresh = mkdtempSync(packagePath('sample/.build-'));
await writeSource(fresh, pairs);
rmSync(packagePath('sample/data'), { recursive: true, force: true });
renameSync(join(fresh, 'data'), packagePath('sample/data'));
rmSync(fresh, { recursive: true });
console.log(`Wrote ${pairs.length} pairs to sample/data`);
