import { Morph } from '../../components/animation.ts';
import type { Note } from '../../components/memory.ts';
import { Transform } from '../../components/transform.ts';
import type { Channel } from '../../engine/assets/clip.ts';
import { readVector } from '../../engine/ecs/column.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { mix, sample } from './sample.ts';

/** One property of one bone, which clips take turns to move. */
export class Track {
  readonly bone: string;
  readonly property: Channel['property'];
  /** Whether a clip moved it when it was last written, so that it is put back to rest once when the last lets go. */
  isDriven = false;
  readonly #world: World;
  #entity = NO_ENTITY;
  #rest = new Float64Array(0);
  #value = new Float64Array(0);
  #sample = new Float64Array(0);
  #spare = new Float64Array(0);
  /** The list that the bone's `Morph` holds while this writes it. Any other may be frozen or shared. */
  #weights: number[] = [];

  constructor(world: World, { bone, property }: Channel) {
    this.#world = world;
    this.bone = bone;
    this.property = property;
  }

  /** Makes room for a channel's values. Channels of weights need not agree on how many there are. */
  widen(lanes: number): void {
    if (lanes <= this.#rest.length) return;
    const rest = this.#rest;
    [this.#rest, this.#value, this.#sample, this.#spare] = Array.from({ length: 4 }, () => new Float64Array(lanes));
    this.#rest.set(rest);
    this.#weights = Array.from(this.#rest);
  }

  /** An entity's pose at rest is the one that it has when a track first takes hold of it. */
  bind(entity: Entity): void {
    if (entity === this.#entity) return;
    this.#entity = entity;
    if (entity === NO_ENTITY) return;
    if (this.property !== 'weights') {
      readVector(this.#world.columns(Transform)[this.property], entity, this.#rest);
      return;
    }
    if (!this.#world.has(entity, Morph)) this.#world.add(entity, Morph);
    const { weights } = this.#world.get(entity, Morph);
    this.widen(weights.length);
    this.#rest.fill(0).set(weights);
  }

  /** Whatever takes hold of the bone next must find it at rest. */
  noteRest(note: Note): void {
    if (this.#entity === NO_ENTITY || !this.isDriven) return;
    if (this.property === 'weights') note(this.#entity, Morph, { weights: [...this.#rest] });
    else note(this.#entity, Transform, { [this.property]: [...this.#rest] });
  }

  /** Moves the value a share of the way to a channel's or, with none, to rest. */
  blend(channel: Channel | undefined, time: number, share: number): Float64Array {
    const towards = channel ? sample(channel, time, this.#spare, this.#sample) : this.#rest;
    if (share < 1) return mix(this.property, this.#value, towards, share);
    this.#value.set(towards);
    return this.#value;
  }

  /** Writes the value only if it is news, so that a bone that a clip holds still costs nothing further on. */
  write(): void {
    const world = this.#world;
    const entity = this.#entity;
    if (entity === NO_ENTITY) return;
    if (this.property !== 'weights') {
      const column = world.columns(Transform)[this.property];
      if (this.#copyTo(column, entity * this.#value.length)) world.markChanged(entity, Transform);
    } else if (world.has(entity, Morph)) {
      const { weights } = world.columns(Morph);
      if (!this.#copyTo(this.#weights, 0) && weights[entity] === this.#weights) return;
      weights[entity] = this.#weights;
      world.markChanged(entity, Morph);
    }
  }

  #copyTo(list: Float64Array | number[], at: number): boolean {
    let differs = false;
    for (let lane = 0; lane < this.#value.length; lane++) {
      differs ||= list[at + lane] !== this.#value[lane];
      list[at + lane] = this.#value[lane];
    }
    return differs;
  }
}
