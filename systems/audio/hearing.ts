import { vec3d } from 'wgpu-matrix';
import { Sound } from '../../components/audio.ts';
import { DrawnTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES, ORIGIN } from '../../engine/math/matrix.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { clamp, vector3 } from '../../engine/math/vector.ts';
import { Pool } from '../../engine/pool.ts';
import { Eyes } from '../portals/locate-eye.ts';
import { Path } from './path.ts';
import type { Source } from './sources.ts';
import { approach, type Way, type Ways } from './ways.ts';

/** A path up to this many times the shortest has a say in the direction, so that nothing jumps when another becomes the shortest. */
const RIVAL = 1.25;
/** The share of its range over which a sound fades out. */
const FADE = 0.25;
/** Within this share of its `near`, a sound is ever less to one side, so that it can pass through the listener's head. */
const INSIDE = 0.25;

/** Works out how loud a sound is, and where it seems to be. Lengths are in the sound's own metres, so the shortest path is the loudest. */
export class Hearing {
  readonly #world: World;
  readonly #ways: Ways;
  readonly #paths = new Pool(() => new Path());
  readonly #place = new Similarity();
  readonly #end = vector3();
  readonly #spot = vector3();

  constructor(world: World, ways: Ways) {
    this.#world = world;
    this.#ways = ways;
  }

  hear(source: Source): void {
    const { entity, direction } = source;
    const { volume, spatial, near, range } = this.#world.columns(Sound);
    direction.fill(0);
    source.gain = volume[entity];
    if (!spatial[entity]) return;
    const shortest = this.#findPaths(this.#locate(entity), range[entity]);
    source.gain *= Math.min(near[entity] / shortest, 1) * clamp((1 - shortest / range[entity]) / FADE, 0, 1);
    if (source.gain === 0 || shortest === 0) return;
    let total = 0;
    for (let i = 0; i < this.#paths.count; i++) {
      const path = this.#paths.at(i);
      const weight = Math.max(RIVAL - path.length / shortest, 0);
      vec3d.addScaled(direction, path.direction, weight, direction);
      total += weight;
    }
    vec3d.mulScalar(direction, Math.min(shortest / (INSIDE * near[entity]), 1) / total, direction);
  }

  #locate(entity: Entity): Entity {
    const { matrix } = this.#world.columns(DrawnTransform);
    for (let lane = 0; lane < 3; lane++) this.#place.position[lane] = matrix[entity * MATRIX_LANES + ORIGIN + lane];
    return this.#world.resource(Eyes).carry(entity, this.#place);
  }

  /** Returns the length of the shortest. */
  #findPaths(room: Entity, range: number): number {
    const { found, ear } = this.#ways;
    let shortest = Infinity;
    this.#paths.count = 0;
    for (let i = 0; i < found.count; i++) {
      const way = found.at(i);
      const scale = way.unfold.scale * this.#place.scale;
      if (way.room !== room || this.#leastBy(way) / scale > Math.min(shortest, range) * RIVAL) continue;
      const path = this.#paths.add().trace(ear.position, way, this.#place.position);
      path.length /= scale;
      shortest = Math.min(shortest, path.length);
    }
    return shortest;
  }

  #leastBy({ unfold, doorway, pose, least }: Way): number {
    const end = unfold.point(this.#place.position, this.#end);
    return Math.max(vec3d.length(end), doorway ? least + approach(doorway, pose, end, this.#spot) : 0);
  }
}
