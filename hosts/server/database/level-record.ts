import { TransomError } from '../../../engine/error.ts';
import { newSecret } from '../secrets.ts';
import type { Database } from './database.ts';

/** A level's file, as a server saw it. */
export interface Sighting {
  readonly path: string;
  /** Of its text. */
  readonly digest: string;
  /** The paths that it leads to. */
  readonly files: readonly string[];
}

/** A database belongs to one level. */
export interface LevelRecord extends Sighting {
  /** Tells this database from any other. */
  readonly id: string;
  readonly defaultWorld: string;
  readonly authorSecret: string;
}

/** Gives an empty database to this level. Throws if it is another's: one that is neither at the same path nor of the same text. */
export async function claimDatabase(database: Database, seen: Sighting, world: string, hasMoved: boolean): Promise<LevelRecord> {
  await database.query(
    'insert into transom_level (path, digest, files, default_world, author_secret) values ($1, $2, $3, $4, $5) on conflict do nothing',
    [seen.path, seen.digest, seen.files, world, newSecret()],
  );
  const sql = 'select id, path, digest, files, default_world as "defaultWorld", author_secret as "authorSecret" from transom_level';
  const [record] = await database.query<LevelRecord>(sql);
  if (hasMoved || record.path === seen.path || record.digest === seen.digest) return record;
  throw new TransomError({
    code: 'other-level',
    message: `This database holds the world "${record.defaultWorld}", which was started from another level, ${record.path}.`,
    fix: 'Give another --data or --database. If it is the same level, moved and changed, add --moved to apply it as a revision.',
  });
}

export async function noteSighting(database: Database, { path, digest, files }: Sighting): Promise<void> {
  await database.query('update transom_level set path = $1, digest = $2, files = $3', [path, digest, files]);
}
