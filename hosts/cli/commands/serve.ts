import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Plugin } from '../../../engine/app/app.ts';
import { soundSystems } from '../../../systems/audio/plugin.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { sharedPlay } from '../../../systems/net/plugin.ts';
import { wiringPlugin } from '../../../systems/wiring/plugin.ts';
import { corePlugins } from '../../core-plugins.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { LevelFiles } from '../../server/level-files.ts';
import { requirePackages } from '../../server/packages.ts';
import type { Ready } from '../../server/run-server.ts';
import { inspectLevel } from '../inspect-level.ts';
import { announce, type ListenFlags, listenOn } from '../listen.ts';
import { loadGame } from '../load-game.ts';
import { type LevelFile, readLevel } from '../read-level.ts';
import { report, reportFaults } from '../report.ts';
import { sharedPage } from '../shared-page.ts';

export const SERVER_PORT = 7462;

interface ServeOptions extends ListenFlags {
  readonly game?: string;
  readonly host: string;
  readonly hops: number;
  readonly data?: string;
  readonly database?: string;
  readonly redis?: string;
  readonly publicAddress?: string;
  readonly maxPlayers: number;
  readonly reconnectSeconds: number;
  readonly idleSeconds: number;
  readonly moved?: boolean;
}

export async function serve(file: string, options: ServeOptions, command: Command): Promise<void> {
  const secret = process.env.TRANSOM_AUTHOR_SECRET || undefined;
  const mistake = findMistake(options, secret);
  if (mistake) command.error(`error: ${mistake}`);
  const level = await readLevel(file);
  const game = await loadGame(options.game);
  const files = new LevelFiles(level.folder);
  const text = await requireLoadable(level, files, game);
  requirePackages(options);
  const { answer: page, bundled } = sharedPage(basename(file), options.game, files);
  const { runServer } = await import('../../server/run-server.ts');
  const confined = [nodeFiles({ base: level.folder, pictures: false }), files.confine];
  const stopped = untilStopped();
  await runServer({
    ...options,
    ...{ file, text, files, page, secret, log: report },
    data: options.data ?? usualDataFolder(resolve(file)),
    equip: (app) => app.addPlugins(corePlugins, modelPlugin, soundSystems, confined, sharedPlay, wiringPlugin, game),
    inspect: (source) => inspectLevel({ ...level, source }, undefined, ...confined, sharedPlay, ...game),
    listen: (server) => listenOn(server, { ...options, usualPort: SERVER_PORT }),
    whileReady(ready): Promise<void> {
      tell(file, ready, secret === undefined);
      announce(ready.address, options);
      return stopped;
    },
  }).finally(() => bundled);
}

/** Commander would repeat a value that it refused, and a URL may hold a password. */
function findMistake({ host, database, redis, publicAddress }: ServeOptions, secret: string | undefined): string | undefined {
  if (database && !isUrlOf(database, /^postgres(ql)?:\/\//)) return '--database takes a URL such as postgres://user:password@host/name';
  if (redis && !isUrlOf(redis, /^rediss?:\/\//)) return '--redis takes a URL such as redis://host:6379';
  if (redis && !database) return '--redis needs --database, because processes cannot share an embedded one';
  if (redis && !publicAddress && ['0.0.0.0', '::'].includes(host)) return `--redis with --host ${host} needs --public-address`;
  if (secret && !/^[!-~]+$/.test(secret)) return 'TRANSOM_AUTHOR_SECRET goes in an HTTP header, so it must be ASCII with no spaces';
  return undefined;
}

/** A password with a bare `/`, `?` or `#` in it would be taken in part for the host, which messages show. */
function isUrlOf(url: string, scheme: RegExp): boolean {
  return URL.canParse(url) && scheme.test(url) && !/^\w+:\/\/[^/?#]*[/?#][^=]*@/.test(url);
}

/** At the top of the level's project. The level's own folder may be one that is published whole, as Vite's `public` is. */
function usualDataFolder(file: string): string {
  let project = dirname(file);
  while (!existsSync(join(project, 'package.json')) && project !== dirname(project)) project = dirname(project);
  if (project === dirname(project)) project = dirname(file);
  return join(project, '.transom', relative(project, file));
}

/** Throws the level's errors, or else reports its warnings and gives its text. */
async function requireLoadable(level: LevelFile, files: LevelFiles, game: Plugin[]): Promise<string> {
  const { errors, warnings } = await inspectLevel(level, undefined, nodeFiles({ base: level.folder }), files.note, sharedPlay, ...game);
  if (errors.length > 0) throw new LevelError({ errors, warnings });
  reportFaults('warning', warnings);
  return level.source instanceof Uint8Array ? new TextDecoder().decode(level.source) : JSON.stringify(level.source);
}

function tell(file: string, { world, revision, isRevised, secret }: Ready, showsSecret: boolean): void {
  console.error(`The world "${world}" is at revision ${revision}${isRevised ? `, because ${file} has changed` : ''}.`);
  if (showsSecret) console.error(`The author's secret is ${secret}`);
}

/** A second signal ends the process at once. One that was forked also stops when its parent has gone. */
function untilStopped(): Promise<void> {
  const events = ['SIGINT', 'SIGTERM', 'disconnect'];
  return new Promise((resolve) => {
    function stop(): void {
      for (const event of events) process.off(event, stop);
      resolve();
    }
    for (const event of events) process.on(event, stop);
  });
}
