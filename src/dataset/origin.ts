import type { ShardFile } from './shard-file.ts';

export interface ShardDigest {
  name: string;
  sha256: string;
  bytes: number;
}

/** Which data a result is about. */
export interface Origin {
  sourceKind: 'local' | 'sample' | 'huggingface';
  /** On the Hub: the dataset's id. */
  dataset?: string;
  requestedRevision?: string;
  /** On the Hub, the commit; otherwise null. */
  revision: string | null;
  revisionPinned?: boolean;
  /** For a folder: a hash of its shards' names and contents. */
  fingerprint?: string;
  files?: ShardDigest[];
  shardCount: number;
}

/** A source's files. Telling their origin can mean hashing them, so it waits until the cheap checks have passed. */
export interface FoundFiles {
  files: ShardFile[];
  origin(): Promise<Origin>;
  /** A page's screenshot where that is a file of its own. */
  screenshot(id: string): Promise<Buffer | undefined>;
  /** Whether reading may need the network. */
  remote?: boolean;
}
