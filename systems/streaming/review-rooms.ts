import { RoomMemory } from '../../components/memory.ts';
import { RoomReady, RoomReleased, Streaming } from '../../components/streaming.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { warnAbout } from '../warn-about.ts';
import { Bonds } from './bonds.ts';
import { revive, setAside } from './dormancy.ts';
import { occupantsOf } from './occupants.ts';
import { roomsInRange } from './range.ts';
import { type Residence, Residences } from './residences.ts';
import { hangVeils } from './veils.ts';
import { weigh } from './weigh.ts';

/** Milliseconds before a room that failed is tried again. It doubles each time. */
const RETRY = { first: 2000, longest: 60_000 };

/** Starts loading the rooms that have come into range, and lets go of those that have left it, as far as the budget asks. */
export function reviewRooms(world: World): void {
  const residences = world.resource(Residences);
  if (!residences.needsReview && (residences.nextRetry === Infinity || performance.now() < residences.nextRetry)) return;
  const bonds = new Bonds(world);
  const wanted = roomsInRange(world, bonds);
  const groupOf = (room: Entity): Residence[] => [...bonds.around([room])].flatMap((one) => residences.byRoom.get(one) ?? []);
  residences.nextRetry = Infinity;
  for (const residence of residences.busy) if (!wanted.has(residence.room)) leave(world, residence);
  for (const room of wanted) enter(world, residences.byRoom.get(room), groupOf);
  release(world, overBudget(world, groupOf));
  hangVeils(world);
  residences.needsReview = false;
}

function leave(world: World, residence: Residence): void {
  const residences = world.resource(Residences);
  if (residence.state !== 'resident') {
    residence.loading?.abort();
    residences.put(residence, 'released');
  } else if (!residences.spare.has(residence)) {
    residence.spareBytes = weigh(world, occupantsOf(world, residence.room));
    residences.spare.add(residence);
  }
}

function enter(world: World, residence: Residence | undefined, groupOf: (room: Entity) => Residence[]): void {
  const residences = world.resource(Residences);
  if (!residence) return;
  residences.spare.delete(residence);
  const { room, state, retryAt, loading } = residence;
  if (state === 'resident') world.remove(room, RoomMemory);
  else if (state === 'failed' && performance.now() < retryAt) residences.nextRetry = Math.min(residences.nextRetry, retryAt);
  else if (!loading || loading.signal.aborted) load(world, groupOf(room).filter(isAway));
}

function isAway({ state }: Residence): boolean {
  return state !== 'resident';
}

/** The spare rooms that must go for the rest to fit, the longest unused first. */
function overBudget(world: World, groupOf: (room: Entity) => Residence[]): Residence[] {
  const { spare } = world.resource(Residences);
  const going = new Set<Residence>();
  let excess = [...spare].reduce((bytes, { spareBytes }) => bytes + spareBytes, -world.resource(Streaming).spareBytes);
  for (const { room } of spare) {
    if (excess <= 0) break;
    for (const residence of groupOf(room).filter((one) => spare.has(one) && !going.has(one))) {
      going.add(residence);
      excess -= residence.spareBytes;
    }
  }
  return [...going];
}

function release(world: World, group: readonly Residence[]): void {
  const occupants = group.flatMap(({ room }) => occupantsOf(world, room));
  setAside(world, occupants);
  for (const residence of group) {
    world.resource(Residences).put(residence, 'released');
    world.send(RoomReleased, { room: residence.room });
  }
}

function load(world: World, group: readonly Residence[]): void {
  const residences = world.resource(Residences);
  const loading = new AbortController();
  for (const residence of group) {
    residence.loading?.abort();
    residences.put(residence, 'loading');
    residence.loading = loading;
  }
  const remaining = (): Residence[] => group.filter(({ handle }) => handle.entity);
  revive(world, loading.signal, {
    entities: () => remaining().flatMap(({ room }) => occupantsOf(world, room)),
    succeed(): void {
      for (const residence of remaining()) {
        residence.failures = 0;
        residences.put(residence, 'resident');
        world.send(RoomReady, { room: residence.room });
      }
    },
    fail(error): void {
      for (const residence of remaining()) fail(world, residence, error as Error);
    },
  });
}

function fail(world: World, residence: Residence, { message }: Error): void {
  world.resource(Residences).put(residence, 'failed');
  residence.retryAt = performance.now() + Math.min(RETRY.first * 2 ** residence.failures, RETRY.longest);
  if (residence.failures++ > 0) return;
  warnAbout(world, residence.room, { code: 'room-failed', message: `The room stays shut. ${message}`, fix: 'It will be tried again.' });
}
