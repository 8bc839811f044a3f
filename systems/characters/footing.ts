import { vec3d } from 'wgpu-matrix';
import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Copy } from '../physics/copy.ts';
import { Feeler } from '../physics/queries/feeler.ts';
import { Vicinity } from '../physics/queries/vicinity.ts';
import type { Tag } from '../physics/tag.ts';
import { Journeys } from '../portals/journey.ts';
import { motionOfGround } from './ground-motion.ts';
import type { Stance } from './stance.ts';

/** Vectors are in the character's room. */
export class Ground {
  entity = NO_ENTITY;
  /** How far the feet are above it. */
  gap = 0;
  readonly normal = vector3();
  /** Under the feet, in the coming step. */
  readonly velocity = vector3();
  readonly spin = vector3();
  /** Which copy is trodden on, if the ground is a body, and where in that copy's room. */
  copy: Copy | undefined;
  readonly point = vector3();
  /** From the character's room to that one. */
  readonly through = new Similarity();
}

/** Of its radius. Within the capsule, so that a foot finds no ground on the far side of a thin wall. */
const FOOT_SHARE = 0.7;

/** Of a leg. Ground must be this much higher to win over the middle of the foot, or rounding would choose on a flat floor. */
const HIGHER = 1e-4;

/** Straight down, and to four points round that, so that a crack is no hole and a ledge holds until the last of the foot has left it. */
const FOOT = [
  { x: 0, z: 0 },
  { x: 1, z: 0 },
  { x: -1, z: 0 },
  { x: 0, z: 1 },
  { x: 0, z: -1 },
];

/** What is near the character that is being driven. Its legs gather it, and its shins use it too. */
export const Underfoot = resource('Underfoot', (world) => new Vicinity(world));

/** The legs are rays from the hips, so they go through an aperture as sight does. */
class GroundFinder {
  readonly #world: World;
  readonly #leg: Feeler;
  /** From the room where the leg ended to the character's, and the normal there. */
  readonly #back = new Similarity();
  readonly #normal = vector3();
  readonly #vector = vector3();

  constructor(world: World) {
    this.#world = world;
    this.#leg = new Feeler(world, world.resource(Underfoot));
  }

  /** Writes the highest ground that can be stood on, down to `depth` below the feet. Returns whether there is any. */
  find(stance: Stance, depth: number, out: Ground): boolean {
    const { hips, feet, right, ahead, legLength } = stance;
    // The rays fan out. In a fast fall they are long, and must not find the floor beside a hole that the body will fit through.
    const spread = stance.radius * Math.min(FOOT_SHARE, legLength / (legLength + depth));
    out.gap = Infinity;
    this.#world.resource(Underfoot).gather(stance.room, hips, legLength + stance.stepHeight + stance.radius / 2, stance);
    this.#leg.barred = this.#world.resource(Journeys).byEntity.get(stance.entity)?.barred;
    for (const { x, z } of FOOT) {
      const toe = vec3d.addScaled(vec3d.addScaled(feet, right, x * spread, this.#vector), ahead, z * spread, this.#vector);
      const length = vec3d.distance(toe, hips);
      const direction = vec3d.divScalar(vec3d.subtract(toe, hips, toe), length, toe);
      const tag = this.#leg.cast(stance.room, hips, direction, length * (1 + depth / legLength), stance);
      // A hit at no distance means that the hips are inside something.
      if (tag && this.#leg.distance > 0) this.#tread(stance, tag, out);
    }
    return out.gap < Infinity;
  }

  /** Takes what the leg has met for the ground, if it is level enough and the highest yet. */
  #tread(stance: Stance, tag: Tag, ground: Ground): void {
    const { feet, up } = stance;
    const { through, point } = this.#leg;
    const back = through.inverse(this.#back);
    const normal = back.direction(this.#leg.normal, this.#normal);
    const uprightness = vec3d.dot(normal, up);
    if (uprightness < stance.leastUprightness) return;

    // On a slope the ray on the uphill side finds ground above the feet, but its plane passes through them.
    const toFeet = vec3d.subtract(feet, back.point(point, this.#vector), this.#vector);
    const gap = Math.max(vec3d.dot(toFeet, up), vec3d.dot(toFeet, normal) / uprightness);
    if (gap >= ground.gap - HIGHER * stance.legLength) return;
    ground.entity = tag.name;
    ground.copy = tag.copy;
    ground.gap = gap;
    vec3d.copy(normal, ground.normal);
    vec3d.copy(point, ground.point);
    through.copy(ground.through);
    motionOfGround(this.#world, tag, through.point(feet, this.#vector), stance.seconds, ground);
    back.vector(ground.velocity, ground.velocity);
    back.direction(ground.spin, ground.spin);
  }
}

export const Legs = resource('Legs', (world) => new GroundFinder(world));
