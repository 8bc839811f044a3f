import { realpath } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { parse, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TransomError } from '../../engine/error.ts';
import { answering } from '../node/http/reply.ts';
import type { Database } from './database/database.ts';
import { openEmbedded } from './database/embedded.ts';
import { claimDatabase, type LevelRecord, noteSighting, type Sighting } from './database/level-record.ts';
import { migrate } from './database/migrations.ts';
import { connectPostgres } from './database/postgres.ts';
import { addWorld, releaseAll } from './database/worlds.ts';
import { Directory } from './directory.ts';
import type { Hosting } from './hosting.ts';
import type { LevelFiles } from './level-files.ts';
import { toWorldName } from './read-request.ts';
import { type Cluster, connectRedis } from './redis.ts';
import { digestOf } from './secrets.ts';
import { answerSite, type Site } from './site.ts';
import { startRooms, stopRooms } from './start-rooms.ts';
import type { Rooms } from './world-room.ts';

const HEALTH_MILLISECONDS = 3000;

export interface ServerOptions extends Omit<Hosting, 'database' | 'isClustered'>, Pick<Site, 'page' | 'inspect'> {
  /** Of the level on disk, which has been checked. */
  readonly text: string;
  readonly files: LevelFiles;
  /** The folder of the embedded database, unless the URL of another is given. */
  readonly data: string;
  readonly database?: string;
  readonly redis?: string;
  readonly publicAddress?: string;
  readonly secret?: string;
  /** The database is this level's, whatever it looks like. */
  readonly moved?: boolean;
  /** Gives the address. */
  listen(server: Server): Promise<string>;
  /** The server runs until this resolves. */
  whileReady(ready: Ready): Promise<void>;
}

export interface Ready {
  readonly address: string;
  readonly secret: string;
  readonly world: string;
  readonly revision: number;
  /** Whether that revision is a change to the level on disk, made just now. */
  readonly isRevised: boolean;
}

/** From opening the database to closing it. It throws if it cannot start, or cannot save a world at the end. */
export async function runServer(options: ServerOptions): Promise<void> {
  const database = options.database ? await connectPostgres(options.database) : openEmbedded(options.data);
  try {
    await migrate(database);
    if (!options.database) await releaseAll(database);
    const seen = await sight(options);
    const record = await claimDatabase(database, seen, toWorldName(parse(options.file).name), options.moved ?? false);
    // The world as it was saved may need files that the level has since done away with.
    for (const path of record.files) options.files.named.add(path);
    await serveWorlds(options, database, record, seen);
  } finally {
    await Promise.race([database.close(), sleep(HEALTH_MILLISECONDS * 3, undefined, { ref: false })]);
  }
}

/** A project may be moved with its data, so the path is from there. */
async function sight({ file, text, files, data, database }: ServerOptions): Promise<Sighting> {
  const path = await realpath(file);
  // A checkout on another system may differ in nothing but its line endings.
  const digest = digestOf(text.replaceAll('\r\n', '\n'));
  return { path: database ? path : relative(await realpath(data), path), digest, files: [...files.named] };
}

async function serveWorlds(options: ServerOptions, database: Database, record: LevelRecord, seen: Sighting): Promise<void> {
  const cluster = options.redis ? await connectRedis(options.redis, record.id) : undefined;
  const server = createServer();
  const address = await options.listen(server);
  const publicAddress = options.publicAddress ?? (cluster && new URL(address).host);
  const starting = startRooms(server, { ...options, database, isClustered: !!cluster }, cluster, publicAddress);
  const site: Site = {
    ...options,
    database,
    directory: new Directory(database),
    defaultWorld: record.defaultWorld,
    secret: options.secret ?? record.authorSecret,
    ailments: async () => findAilments(database, await starting, cluster),
  };
  const opening = starting.then(() => openDefaultWorld(site, options.text, record, seen));
  server.on(
    'request',
    answering((request, signal) => opening.then(() => answerSite(site, request, signal))),
  );
  let isSaved: boolean;
  try {
    await options.whileReady({ address, secret: site.secret, world: site.defaultWorld, ...(await opening) });
  } finally {
    server.close();
    isSaved = await stopRooms(await starting);
  }
  if (isSaved) return;
  const message = 'The server has stopped without saving every world.';
  throw new TransomError({ code: 'not-saved', message, fix: 'Each will start again from its last checkpoint.' });
}

/** The file is compared with what it last was, and not with the world, so that it does not undo a revision from elsewhere. */
async function openDefaultWorld(
  site: Site,
  text: string,
  former: Sighting,
  seen: Sighting,
): Promise<Pick<Ready, 'revision' | 'isRevised'>> {
  const { database, directory, defaultWorld } = site;
  const isRevised = !(await addWorld(database, defaultWorld, text)) && former.digest !== seen.digest;
  const { revision } = await (isRevised ? directory.revise(defaultWorld, text, null) : directory.open(defaultWorld));
  await noteSighting(database, seen);
  return { revision, isRevised };
}

async function findAilments(database: Database, rooms: Rooms, cluster: Cluster | undefined): Promise<string[]> {
  const asking = database.query('select 1').catch(() => undefined);
  const checks = {
    database: (await Promise.race([asking, sleep(HEALTH_MILLISECONDS, undefined, { ref: false })])) !== undefined,
    checkpoints: ![...rooms.all].some((room) => room.isFailing),
    redis: cluster?.isConnected() ?? true,
    stopping: !rooms.isStopping,
  };
  return Object.entries(checks).flatMap(([name, isWell]) => (isWell ? [] : name));
}
