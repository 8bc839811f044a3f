import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server as Colyseus, LocalDriver, LocalPresence, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { NET_LIMITS } from '../../systems/net/handshake.ts';
import { ROOM_NAME } from './directory.ts';
import type { Hosting } from './hosting.ts';
import type { Cluster } from './redis.ts';
import { type Rooms, WorldRoom } from './world-room.ts';

const RELIST_MILLISECONDS = 2000;
/** Redis may be down, and the worlds are safe by then. */
const FAREWELL_MILLISECONDS = 1000;

/**
 * Has Colyseus take the server's WebSockets. Its HTTP routes are left out: they would let a client make rooms, and read a body of any
 * size. Colyseus keeps its state in its modules, so a process can do this only once.
 */
export async function startRooms(server: Server, hosting: Hosting, cluster?: Cluster, publicAddress?: string): Promise<Rooms> {
  const rooms: Rooms = { all: new Set(), isStopping: false };
  const transport = new WebSocketTransport({ noServer: true, maxPayload: NET_LIMITS.messageBytes });
  const say = (...words: unknown[]): void => hosting.log('warning', words.join(' ').split('\n')[0]);
  const ignore = (): void => {};
  const colyseus = new Colyseus({
    transport,
    presence: cluster?.presence ?? new LocalPresence(),
    driver: cluster?.driver ?? new LocalDriver(),
    publicAddress,
    gracefullyShutdown: false,
    logger: { error: say, warn: say, info: ignore, debug: ignore, trace: ignore },
  });
  colyseus.define(
    ROOM_NAME,
    class extends WorldRoom {
      constructor() {
        super(hosting, rooms);
      }
    },
  );
  await matchMaker.accept();
  transport.attachToServer(server);
  // A process that is once slow to answer is struck from the list of those that take worlds, and Colyseus takes minutes to put it back.
  if (cluster) setInterval(() => rooms.isStopping || matchMaker.stats.persist(), RELIST_MILLISECONDS).unref();
  return rooms;
}

/** Says whether every world's last checkpoint was kept. */
export async function stopRooms(rooms: Rooms): Promise<boolean> {
  rooms.isStopping = true;
  // So that the others send no more worlds here.
  const withdrawn = matchMaker.stats.excludeProcess(matchMaker.processId);
  const saved = await Promise.all(Array.from(rooms.all, (room) => room.close('server-stopping')));
  await Promise.race([Promise.all([withdrawn, matchMaker.gracefullyShutdown()]), sleep(FAREWELL_MILLISECONDS)]);
  return saved.every(Boolean);
}
