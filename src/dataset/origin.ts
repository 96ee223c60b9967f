import { z } from 'zod';
import { countSchema } from '../core/schemas.ts';
import type { ShardFile } from './shard-file.ts';

const digestSchema = z.object({ name: z.string(), sha256: z.string(), bytes: countSchema });

/** Which data a result is about. */
export const originSchema = z.object({
  sourceKind: z.enum(['local', 'sample', 'huggingface']),
  /** For local labelled text: the name of its file or folder, without the path. */
  sourceName: z.string().optional(),
  /** On the Hub: the dataset's id. */
  dataset: z.string().optional(),
  requestedRevision: z.string().optional(),
  /** On the Hub, the commit; otherwise null. */
  revision: z.string().nullable().default(null),
  revisionPinned: z.boolean().optional(),
  /** For local files: a hash of their names and contents. */
  fingerprint: z.string().optional(),
  files: z.array(digestSchema).optional(),
  shardCount: countSchema.default(0),
});

export type ShardDigest = z.infer<typeof digestSchema>;
export type Origin = z.infer<typeof originSchema>;

/** A source's files. Telling their origin can mean hashing them, so it waits until the cheap checks have passed. */
export interface FoundFiles {
  files: ShardFile[];
  origin(): Promise<Origin>;
  /** A page's screenshot where that is a file of its own. */
  screenshot(id: string): Promise<Buffer | undefined>;
  /** Whether reading may need the network. */
  remote?: boolean;
}
