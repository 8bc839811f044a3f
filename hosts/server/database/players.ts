import { randomUUID } from 'node:crypto';
import { digestOf, newSecret } from '../secrets.ts';
import { type Database, fromStored, toStored } from './database.ts';

/** One serves for all the worlds of a database. */
export interface PlayerRecord {
  readonly id: string;
  readonly name: string;
  /** Of their credential, which is itself kept nowhere. */
  readonly digest: string;
}

/** Whose credential it is, or else a new player with a new one. Nothing is written until they have connected. */
export async function identify(database: Database, offered: string | undefined): Promise<{ player: PlayerRecord; credential: string }> {
  if (offered !== undefined) {
    const sql = 'select id, name, credential_digest as digest from transom_players where credential_digest = $1';
    const [known] = await database.query<PlayerRecord>(sql, [digestOf(offered)]);
    if (known) return { player: { ...known, name: fromStored(known.name) }, credential: offered };
  }
  const credential = newSecret();
  return { player: { id: randomUUID(), name: '', digest: digestOf(credential) }, credential };
}

export async function keepPlayer(database: Database, { id, name, digest }: PlayerRecord): Promise<void> {
  const sql = 'insert into transom_players (id, name, credential_digest) values ($1, $2, $3) on conflict (id) do update set name = $2';
  await database.query(sql, [id, toStored(name), digest]);
}
