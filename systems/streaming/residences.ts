import { Room } from '../../components/room.ts';
import type { Entity, EntityHandle } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';

/** A room that has `failed` stays shut, and is tried again after a while. */
export type Residency = 'resident' | 'loading' | 'released' | 'failed';

/** What streaming knows about one room. */
export class Residence {
  readonly room: Entity;
  readonly handle: EntityHandle;
  state: Residency = 'released';
  /** Shared by the rooms that are loading together. */
  loading: AbortController | undefined;
  failures = 0;
  /** On the clock of `performance.now`. */
  retryAt = 0;
  /** While it is resident and out of range: what it holds. */
  spareBytes = 0;

  constructor(room: Entity, handle: EntityHandle) {
    this.room = room;
    this.handle = handle;
  }
}

class ResidenceIndex {
  readonly byRoom = new Map<Entity, Residence>();
  /** Resident and out of range, the longest so first. */
  readonly spare = new Set<Residence>();
  /** Those that are anything but released, so that a review need not look at the rest. */
  readonly busy = new Set<Residence>();
  /** Set when the rooms that are in range may have changed. */
  needsReview = true;
  nextRetry = Infinity;

  put(residence: Residence, state: Residency): void {
    residence.state = state;
    if (state !== 'loading') residence.loading = undefined;
    if (state === 'released') this.busy.delete(residence);
    else this.busy.add(residence);
    this.spare.delete(residence);
    this.needsReview = true;
  }

  /** The default room always is. */
  isResident(room: Entity | null): boolean {
    return (this.byRoom.get(room as Entity)?.state ?? 'resident') === 'resident';
  }
}

export const Residences = resource('Residences', () => new ResidenceIndex());

/** As of the latest frame. With no streaming, every room is resident. */
export function residencyOf(world: World, room: Entity): Residency {
  world.get(room, Room);
  return world.resource(Residences).byRoom.get(room)?.state ?? 'resident';
}
