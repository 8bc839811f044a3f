import { vec3d } from 'wgpu-matrix';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { Feeler } from '../physics/queries/feeler.ts';
import { type Ground, Underfoot } from './footing.ts';
import { levelled, type Stance } from './stance.ts';

/** The way that it is going, and half a right angle to each side. */
const FEELERS = [0, Math.PI / 4, -Math.PI / 4].map((angle) => ({ cosine: Math.cos(angle), sine: Math.sin(angle) }));
/** Of its radius. A little within the capsule, which is left to deal with whatever is tall. */
const SHIN_SHARE = 0.95;
/** Of a leg. Shins are this much above `stepHeight`, so that a step of just that height passes under them. */
const CLEARANCE = 0.005;

/** Stops a walker at scenery too high to step on and too steep to climb. The capsule cannot: it is round, and would ride up a low wall. */
class ShinGuard {
  readonly #leg: Feeler;
  readonly #shin: Feeler;
  readonly #heading = vector3();
  readonly #left = vector3();
  readonly #vector = vector3();
  readonly #back = new Similarity();

  constructor(world: World) {
    this.#leg = new Feeler(world, world.resource(Underfoot));
    this.#shin = new Feeler(world, world.resource(Underfoot));
  }

  /** Takes from a level velocity what would carry it into such scenery. */
  restrain(stance: Stance, ground: Ground, pace: Float64Array): Float64Array {
    const { up, seconds } = stance;
    const speed = vec3d.length(pace);
    const drop = stance.legLength + ground.gap - heightOf(stance);
    if (speed * seconds < 1e-6 * stance.radius || drop <= 0) return pace;

    // The hips may be on one side of an aperture and the shins on the other.
    const leg = this.#leg;
    if (leg.cast(stance.room, stance.hips, vec3d.negate(up, this.#vector), drop, stance)) return pace;
    const maxDistance = (standoff(stance, stance.leastUprightness) + speed * seconds) * leg.through.scale;
    vec3d.cross(up, vec3d.divScalar(pace, speed, this.#heading), this.#left);
    for (const { cosine, sine } of FEELERS) {
      const way = vec3d.addScaled(vec3d.mulScalar(this.#heading, cosine, this.#vector), this.#left, sine, this.#vector);
      const tag = this.#shin.cast(leg.room, leg.point, leg.through.direction(way, way), maxDistance, stance);
      if (tag && !tag.copy) this.#keepOff(stance, pace);
    }
    return pace;
  }

  /** Of what the shin has met. */
  #keepOff(stance: Stance, pace: Float64Array): void {
    const { through } = this.#leg;
    const normal = this.#shin.through.times(through, this.#back).inverse(this.#back).direction(this.#shin.normal, this.#vector);
    const uprightness = vec3d.dot(normal, stance.up);
    if (uprightness >= stance.leastUprightness) return;
    const away = vec3d.normalize(levelled(normal, stance.up, normal), normal);
    const space = Math.max(this.#shin.distance / through.scale - standoff(stance, uprightness), 0);
    vec3d.addScaled(pace, away, Math.max(-vec3d.dot(pace, away) - space / stance.seconds, 0), pace);
  }
}

export const Shins = resource('Shins', (world) => new ShinGuard(world));

function heightOf({ stepHeight, legLength }: Stance): number {
  return stepHeight + CLEARANCE * legLength;
}

/** How far off the shins stay. At a slope, that is how far from its foot it reaches their height. */
function standoff(stance: Stance, uprightness: number): number {
  const run = uprightness > 0 ? (heightOf(stance) * uprightness) / Math.sqrt(1 - uprightness * uprightness) : 0;
  return Math.max(SHIN_SHARE * stance.radius, run);
}
