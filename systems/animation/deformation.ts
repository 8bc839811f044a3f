import { Morph } from '../../components/animation.ts';
import { Bounds } from '../../components/mesh.ts';
import { ChildOf } from '../../components/transform.ts';
import type { Geometry } from '../../engine/assets/geometry.ts';
import { derived } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { length3 } from '../../engine/math/vector.ts';
import { type Envelope, Extent } from './envelope.ts';
import type { SkinPose } from './skin-pose.ts';

/** On each mesh that is skinned or morphed. It is marked as changed whenever the mesh has another shape. */
export const Deformed = derived('Deformed', {});

export const Deformations = resource('Deformations', () => new Map<Entity, Deformation>());

const NO_WEIGHTS: readonly number[] = [];

/** The `Morph` that a mesh goes by, if any: its own, or else its parent's. */
export function morphOwnerOf(world: World, entity: Entity): Entity | null {
  if (world.has(entity, Morph)) return entity;
  const parent = world.target(entity, ChildOf);
  return parent && world.has(parent, Morph) ? parent : null;
}

/** The shape that one mesh has in this frame. */
export class Deformation {
  readonly geometry: Geometry;
  readonly skin: SkinPose | null;
  /** One for each morph target. */
  readonly weights: Float32Array;
  /** The latest frame in which it was brought up to date. */
  frame = -1;
  readonly #world: World;
  readonly #entity: Entity;
  readonly #envelope: Envelope;
  readonly #extent = new Extent();
  #isMeasured = false;

  constructor(world: World, entity: Entity, geometry: Geometry, envelope: Envelope, skin: SkinPose | null) {
    this.#world = world;
    this.#entity = entity;
    this.#envelope = envelope;
    this.geometry = geometry;
    this.skin = skin;
    this.weights = new Float32Array(geometry.targets.length);
  }

  update(): void {
    const isMorphed = this.#readWeights();
    const isPosed = this.skin?.update(this.geometry.radius);
    if (this.#isMeasured && !isMorphed && !isPosed) return;
    this.#isMeasured = true;
    this.#writeBounds(this.#envelope.measure(this.weights, this.skin?.matrices ?? null, this.#extent));
    this.#world.markChanged(this.#entity, Deformed);
  }

  /** Returns whether any has changed. */
  #readWeights(): boolean {
    const owner = this.weights.length > 0 && morphOwnerOf(this.#world, this.#entity);
    const wanted = owner ? this.#world.columns(Morph).weights[owner] : NO_WEIGHTS;
    let hasChanged = false;
    for (let i = 0; i < this.weights.length; i++) {
      const weight = i < wanted.length ? Math.fround(wanted[i]) : 0;
      hasChanged ||= weight !== this.weights[i];
      this.weights[i] = weight;
    }
    return hasChanged;
  }

  #writeBounds({ low, high }: Extent): void {
    const { centre, halfSize, radius } = this.#world.columns(Bounds);
    const at = this.#entity * 3;
    for (let lane = 0; lane < 3; lane++) {
      centre[at + lane] = (high[lane] + low[lane]) / 2;
      halfSize[at + lane] = (high[lane] - low[lane]) / 2;
    }
    radius[this.#entity] = length3(halfSize[at], halfSize[at + 1], halfSize[at + 2]);
    this.#world.markChanged(this.#entity, Bounds);
  }
}
