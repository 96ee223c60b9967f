import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { readCachedJson } from '../../core/files.ts';
import { envPath, huggingFaceHome, statOf } from '../../core/locations.ts';
import { COMMIT, folderName, type HubFile } from './settings.ts';

/** The listing that recent versions of `huggingface_hub` save beside a snapshot. */
const treeSchema = z.object({
  files: z.record(z.string(), z.object({ size: z.number(), blob_id: z.string(), lfs_sha256: z.string().optional() })),
});

/** What Python's `huggingface_hub` has downloaded of a dataset. It is only ever read. */
export class PythonCache {
  private readonly root: string;

  constructor(dataset: string) {
    const hub = envPath('HF_HUB_CACHE') ?? envPath('HUGGINGFACE_HUB_CACHE') ?? join(huggingFaceHome(), 'hub');
    this.root = join(hub, folderName(dataset));
  }

  /** A whole copy of the file, from this commit's snapshot or, by its content's id, from any other. */
  pathOf(commit: string, { path, size, oid }: HubFile): string | undefined {
    const copies = [this.snapshotPath(commit, path)];
    if (/^[0-9a-f]+$/.test(oid)) copies.push(join(this.root, 'blobs', oid));
    return copies.find((copy) => statOf(copy)?.size === size);
  }

  snapshotPath(commit: string, path: string): string {
    return join(this.root, 'snapshots', commit, path);
  }

  async commitOf(revision: string): Promise<string | undefined> {
    const commit = (await readFile(join(this.root, 'refs', revision), 'utf8').catch(() => '')).trim();
    return COMMIT.test(commit) ? commit : undefined;
  }

  async commits(): Promise<string[]> {
    return (await namesIn(join(this.root, 'snapshots'))).filter((name) => COMMIT.test(name));
  }

  /** What the Hub listed in a folder, where Python kept that. */
  async listing(commit: string, folder: string): Promise<HubFile[] | undefined> {
    const { data: tree } = treeSchema.safeParse(await readCachedJson(join(this.root, 'trees', `${commit}.json`)));
    return (
      tree &&
      Object.entries(tree.files)
        .filter(([path]) => dirname(path) === folder)
        .map(([path, { size, blob_id, lfs_sha256 }]) => ({ path, size, oid: lfs_sha256 ?? blob_id }))
    );
  }

  /** What has been downloaded into a folder, which may be less than the Hub has. */
  async downloaded(commit: string, folder: string): Promise<HubFile[]> {
    const snapshot = join(this.root, 'snapshots', commit);
    return (await namesIn(join(snapshot, folder))).map((name) => {
      const path = `${folder}/${name}`;
      return { path, size: statOf(join(snapshot, path))?.size ?? 0, oid: `${commit}/${path}` };
    });
  }
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}
