import type { Entity } from '../../../engine/ecs/entity.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Bunch, RADIUS, SPHERE_LANES } from './bunch.ts';
import { isSameOutfit, type Outfit } from './outfit.ts';

/** Stands for the room of whatever appears in all of them. */
export const EVERY_ROOM = -1 as Entity;

/** What instances must have in common to share a draw call. */
export interface Look {
  readonly outfit: Outfit;
  readonly vertices: GPUBuffer;
  readonly isMirrored: boolean;
  readonly isSliced: boolean;
}

/** Instances are culled in runs of this many, and one by one only in a run that is partly in sight. */
export const BUNCH_SIZE = 32;

/** The instances of one look in one room, packed for culling. */
export class Batch implements Look {
  readonly room: Entity;
  readonly outfit: Outfit;
  readonly vertices: GPUBuffer;
  readonly isMirrored: boolean;
  readonly isSliced: boolean;
  readonly slots: number[] = [];
  readonly spheres: number[] = [];
  readonly bunches: Bunch[] = [];
  /** The last frame in which all its slots were listed among the survivors, and where. */
  listedIn = 0;
  listedAt = 0;
  readonly #whole = new Bunch();

  constructor(room: Entity, { outfit, vertices, isMirrored, isSliced }: Look) {
    this.room = room;
    this.outfit = outfit;
    this.vertices = vertices;
    this.isMirrored = isMirrored;
    this.isSliced = isSliced;
  }

  has({ outfit, vertices, isMirrored, isSliced }: Look): boolean {
    return vertices === this.vertices && isMirrored === this.isMirrored && isSliced === this.isSliced && isSameOutfit(outfit, this.outfit);
  }

  /** Notes that the sphere at this place has come, gone or changed. */
  disturb(place: number): void {
    const bunch = this.bunches[Math.floor(place / BUNCH_SIZE)];
    if (bunch) bunch.isStale = true;
    this.#whole.isStale = true;
  }

  /** Brings its bunches up to date, and returns the one that stands for them all. */
  fitBunches(): Bunch {
    if (!this.#whole.isStale) return this.#whole;
    this.#whole.empty();
    for (let start = 0, index = 0; start < this.slots.length; start += BUNCH_SIZE, index++) {
      this.bunches[index] ??= new Bunch();
      if (this.bunches[index].isStale) this.#fit(this.bunches[index], start);
      this.#whole.addBunch(this.bunches[index]);
    }
    return this.#whole;
  }

  #fit(bunch: Bunch, start: number): void {
    bunch.empty();
    for (let i = start; i < Math.min(start + BUNCH_SIZE, this.slots.length); i++) bunch.addSphere(this.spheres, i * SPHERE_LANES);
  }
}

const NO_BATCHES: readonly Batch[] = [];

/** Which instance slots each room holds, so that a view looks at its own room alone. */
export class BatchIndex {
  /** For each room that has been given a list: the spheres that shadow casters have left or taken up since it was emptied. */
  readonly stirred = new Map<Entity, number[]>();
  readonly #rooms = new Map<Entity, Batch[]>();
  /** By slot. */
  readonly #batches: (Batch | undefined)[] = [];
  readonly #places: number[] = [];

  in(room: Entity): readonly Batch[] {
    return this.#rooms.get(room) ?? NO_BATCHES;
  }

  put(slot: number, room: Entity, look: Look, sphere: Float64Array): void {
    let batch = this.#batches[slot];
    if (batch?.room === room && batch.has(look)) this.#stir(batch, slot);
    else {
      this.delete(slot);
      batch = this.#batches[slot] = this.#batchFor(room, look);
      this.#places[slot] = batch.slots.push(slot) - 1;
    }
    for (let lane = 0; lane < SPHERE_LANES; lane++) batch.spheres[this.#places[slot] * SPHERE_LANES + lane] = sphere[lane];
    batch.disturb(this.#places[slot]);
    this.#stir(batch, slot);
  }

  delete(slot: number): void {
    const batch = this.#batches[slot];
    if (!batch) return;
    this.#stir(batch, slot);
    const place = this.#places[slot];
    const last = batch.slots.length - 1;
    batch.disturb(place);
    batch.disturb(last);
    batch.slots[place] = batch.slots[last];
    batch.spheres.copyWithin(place * SPHERE_LANES, last * SPHERE_LANES);
    this.#places[batch.slots[place]] = place;
    batch.slots.length = last;
    batch.spheres.length = last * SPHERE_LANES;
    this.#batches[slot] = undefined;
    if (last === 0) this.#drop(batch);
  }

  #stir({ room, outfit, spheres }: Batch, slot: number): void {
    const stirred = outfit.castsShadows ? this.stirred.get(room) : undefined;
    const at = this.#places[slot] * SPHERE_LANES;
    stirred?.push(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + RADIUS]);
  }

  #batchFor(room: Entity, look: Look): Batch {
    return this.in(room).find((batch) => batch.has(look)) ?? this.#add(new Batch(room, look));
  }

  #add(batch: Batch): Batch {
    const batches = this.#rooms.get(batch.room) ?? [];
    this.#rooms.set(batch.room, batches);
    batches.push(batch);
    return batch;
  }

  #drop(batch: Batch): void {
    const batches = this.#rooms.get(batch.room) as Batch[];
    batches.splice(batches.indexOf(batch), 1);
    if (batches.length === 0) this.#rooms.delete(batch.room);
  }
}

export const Batches = deviceResource('Batches', () => new BatchIndex());
