import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { Geometry } from './geometry.ts';

/** Stands for the room of whatever appears in all of them. */
export const EVERY_ROOM = -1 as Entity;

/** What instances must have in common to share a draw call. */
export interface Look {
  readonly geometry: Geometry;
  readonly isBlended: boolean;
  readonly isSliced: boolean;
}

/** A bounding sphere is its centre and then its radius. */
export const SPHERE_LANES = 4;
export const RADIUS = 3;

/** The instances of one look in one room, packed for culling. */
export class Batch implements Look {
  readonly room: Entity;
  readonly geometry: Geometry;
  readonly isBlended: boolean;
  readonly isSliced: boolean;
  readonly slots: number[] = [];
  readonly spheres: number[] = [];

  constructor(room: Entity, { geometry, isBlended, isSliced }: Look) {
    this.room = room;
    this.geometry = geometry;
    this.isBlended = isBlended;
    this.isSliced = isSliced;
  }

  has(look: Look): boolean {
    return look.geometry === this.geometry && look.isBlended === this.isBlended && look.isSliced === this.isSliced;
  }
}

const NO_BATCHES: readonly Batch[] = [];

/** Which instance slots each room holds, so that a view looks at its own room alone. */
export class BatchIndex {
  readonly #rooms = new Map<Entity, Batch[]>();
  /** By slot. */
  readonly #batches: (Batch | undefined)[] = [];
  readonly #places: number[] = [];

  in(room: Entity): readonly Batch[] {
    return this.#rooms.get(room) ?? NO_BATCHES;
  }

  put(slot: number, room: Entity, look: Look, sphere: Float64Array): void {
    let batch = this.#batches[slot];
    if (batch?.room !== room || !batch.has(look)) {
      this.delete(slot);
      batch = this.#batches[slot] = this.#batchFor(room, look);
      this.#places[slot] = batch.slots.push(slot) - 1;
    }
    for (let lane = 0; lane < SPHERE_LANES; lane++) batch.spheres[this.#places[slot] * SPHERE_LANES + lane] = sphere[lane];
  }

  delete(slot: number): void {
    const batch = this.#batches[slot];
    if (!batch) return;
    const place = this.#places[slot];
    const last = batch.slots.length - 1;
    batch.slots[place] = batch.slots[last];
    batch.spheres.copyWithin(place * SPHERE_LANES, last * SPHERE_LANES);
    this.#places[batch.slots[place]] = place;
    batch.slots.length = last;
    batch.spheres.length = last * SPHERE_LANES;
    this.#batches[slot] = undefined;
    if (last === 0) this.#drop(batch);
  }

  #batchFor(room: Entity, look: Look): Batch {
    const existing = this.in(room).find((batch) => batch.has(look));
    if (existing) return existing;
    const batch = new Batch(room, look);
    this.#rooms.set(room, [...this.in(room), batch]);
    return batch;
  }

  #drop(batch: Batch): void {
    const others = this.in(batch.room).filter((other) => other !== batch);
    if (others.length > 0) this.#rooms.set(batch.room, others);
    else this.#rooms.delete(batch.room);
  }
}

export const Batches = resource('Batches', () => new BatchIndex());
