import { expect, test } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { lockFolder } from './lock.ts';

test.for([process.platform, 'darwin'])('a folder has one holder at a time, the %s way', async (platform) => {
  const root = folder();
  const release = await lockFolder(root, platform);
  await expect(lockFolder(`${root}/.`, platform)).rejects.toMatchObject({ code: 'run_in_use' });
  (await lockFolder(folder(), platform))();
  release();
  (await lockFolder(root, platform))();
});
