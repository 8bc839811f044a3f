// Finds the programs against which the server of shared play is tested.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Debian keeps each version here, off the PATH. */
const POSTGRES_VERSIONS = '/usr/lib/postgresql';

function folderWith(program, others = []) {
  return [...others, ...(process.env.PATH ?? '').split(delimiter)].find((folder) => folder && existsSync(join(folder, program)));
}

/** The folder of `initdb` and `postgres`, if there is one. */
export function findPostgres() {
  const versions = existsSync(POSTGRES_VERSIONS) ? readdirSync(POSTGRES_VERSIONS).sort((a, b) => b - a) : [];
  const folders = versions.map((version) => join(POSTGRES_VERSIONS, version, 'bin'));
  return folderWith('postgres', folders);
}

/** The folder of `redis-server`, if there is one. */
export function findRedis() {
  return folderWith('redis-server');
}
