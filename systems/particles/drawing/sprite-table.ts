import { PARTICLE_LIMITS } from '../../../components/particles.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { GpuPicture } from '../../render/pictures/pictures.ts';

/** Where each part of a sprite starts, in words, as sprites.wgsl reads them. */
export const SPRITE = {
  centreHigh: 0,
  size: 3,
  centreLow: 4,
  angle: 7,
  trail: 8,
  softness: 11,
  color: 12,
  opacity: 15,
  frame: 16,
  columns: 17,
  rows: 18,
  flags: 19,
  /** Three rows that take an offset from its centre into an aperture's coordinates. Only a sprite that is cut has them. */
  cut: 20,
} as const;

export const VECTOR_WORDS = 4;
export const WHOLE_WORDS = 20;
export const CUT_WORDS = 32;
export const FLAG = { additive: 1, pictured: 2, cut: 4, ghost: 8, ellipse: 16 } as const;

/** A bounding sphere's lanes are its centre, then this. */
export const RADIUS = 3;
export const SPHERE_LANES = 4;
export const NO_SPRITE = -1;

/** The frame's sprites, as culling needs them. Those of a room are chained together. */
export class SpriteTable {
  count = 0;
  spheres = new Float64Array(0);
  /** Where each starts in the GPU's buffer. */
  words = new Uint32Array(0);
  next = new Int32Array(0);
  readonly pictures: (GpuPicture | undefined)[] = [];
  readonly #chains = new Map<Entity, { first: number; pass: number }>();
  #pass = 0;

  get isFull(): boolean {
    return this.count === PARTICLE_LIMITS.drawn;
  }

  restart(): void {
    this.count = 0;
    this.#pass++;
  }

  firstIn(room: Entity): number {
    const chain = this.#chains.get(room);
    return chain?.pass === this.#pass ? chain.first : NO_SPRITE;
  }

  add(room: Entity, sphere: Float64Array, word: number, picture: GpuPicture | undefined): void {
    const sprite = this.count++;
    if (sprite === this.next.length) this.#grow(Math.max(2 * sprite, 256));
    let chain = this.#chains.get(room);
    if (!chain) {
      chain = { first: NO_SPRITE, pass: 0 };
      this.#chains.set(room, chain);
    }
    this.next[sprite] = chain.pass === this.#pass ? chain.first : NO_SPRITE;
    chain.first = sprite;
    chain.pass = this.#pass;
    for (let lane = 0; lane < SPHERE_LANES; lane++) this.spheres[sprite * SPHERE_LANES + lane] = sphere[lane];
    this.words[sprite] = word;
    this.pictures[sprite] = picture;
  }

  #grow(capacity: number): void {
    const { spheres, words, next } = this;
    this.spheres = new Float64Array(capacity * SPHERE_LANES);
    this.words = new Uint32Array(capacity);
    this.next = new Int32Array(capacity);
    this.spheres.set(spheres);
    this.words.set(words);
    this.next.set(next);
  }
}
