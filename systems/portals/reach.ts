import { PointLight, SpotLight } from '../../components/light.ts';
import { Bounds } from '../../components/mesh.ts';
import { DrawnTransform, GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, MATRIX_LANES, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { OFFSET, type Plane, planeOf } from '../../engine/math/plane.ts';
import { length3 } from '../../engine/math/vector.ts';
import { familyOf } from '../transform/hierarchy.ts';
import type { Moment, Opening } from './opening.ts';

/** Measures whether a traveler's bounds or lamps, its children's included, reach an aperture's plane. */
export class Reach {
  readonly #world: World;
  readonly #moment: Moment;
  readonly #matrices: Float64Array;
  readonly #plane: Plane = new Float64Array(4);
  readonly #family: Entity[] = [];

  constructor(world: World, moment: Exclude<Moment, 'previous'>) {
    this.#world = world;
    this.#moment = moment;
    this.#matrices = moment === 'drawn' ? world.columns(DrawnTransform).matrix : world.columns(GlobalTransform).matrix;
  }

  touches(traveler: Entity, opening: Opening): boolean {
    planeOf(opening[this.#moment].pose, 1, this.#plane);
    for (const member of familyOf(this.#world, traveler, this.#family)) {
      if (this.#world.has(member, Bounds) && this.#lowestPoint(member) <= 0) return true;
      const isLamp = this.#world.has(member, PointLight) || this.#world.has(member, SpotLight);
      if (isLamp && this.#rise(member, ORIGIN) + this.#plane[OFFSET] <= 0) return true;
    }
    return false;
  }

  /** Of a ball about a point that holds all that `touches` looks at. It may be larger than it need be. */
  radiusAbout(traveler: Entity, point: Float64Array): number {
    const { centre, radius } = this.#world.columns(Bounds);
    const matrices = this.#matrices;
    let most = 0;
    for (const member of familyOf(this.#world, traveler, this.#family)) {
      const at = member * MATRIX_LANES;
      const own = this.#world.has(member, Bounds) ? axisLength(centre, member * 3) + radius[member] : 0;
      // No direction is stretched by more than the root of the sum of the axes' squares.
      let stretch = 0;
      let offset = 0;
      for (let i = at; i < at + 3; i++) {
        for (let lane = i; lane < i + ORIGIN; lane += Y_AXIS) stretch += matrices[lane] * matrices[lane];
        const apart = matrices[i + ORIGIN] - point[i - at];
        offset += apart * apart;
      }
      most = Math.max(most, Math.sqrt(offset) + own * Math.sqrt(stretch));
    }
    return most;
  }

  #lowestPoint(entity: Entity): number {
    const { centre, halfSize, radius } = this.#world.columns(Bounds);
    const x = this.#rise(entity, X_AXIS);
    const y = this.#rise(entity, Y_AXIS);
    const z = this.#rise(entity, Z_AXIS);
    const byBox = Math.abs(x) * halfSize[entity * 3] + Math.abs(y) * halfSize[entity * 3 + 1] + Math.abs(z) * halfSize[entity * 3 + 2];
    const toCentre = x * centre[entity * 3] + y * centre[entity * 3 + 1] + z * centre[entity * 3 + 2];
    return this.#rise(entity, ORIGIN) + toCentre + this.#plane[OFFSET] - Math.min(byBox, length3(x, y, z) * radius[entity]);
  }

  /** How far one column of the entity's matrix goes along the plane's normal. */
  #rise(entity: Entity, column: number): number {
    const at = entity * MATRIX_LANES + column;
    return this.#plane[0] * this.#matrices[at] + this.#plane[1] * this.#matrices[at + 1] + this.#plane[2] * this.#matrices[at + 2];
  }
}
