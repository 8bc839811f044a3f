import {
  type Bundle,
  ChildOf,
  Collider,
  type Color,
  type Entity,
  Material,
  Mesh,
  type Quat,
  Transform,
  type Vec3,
  type World,
} from 'transom-engine';

export const SIDES = [-1, 1];

/** A place to build, with coordinates of its own: a room, or a spot within one. */
export class Site {
  readonly #world: World;
  readonly #parent: Entity;

  constructor(world: World, parent: Entity) {
    this.#world = world;
    this.#parent = parent;
  }

  put(position: Vec3, ...components: Bundle[]): Entity {
    return this.#world.spawn(ChildOf(this.#parent), Transform({ position }), ...components);
  }

  at(position: Vec3, rotation?: Quat, scale?: Vec3): Site {
    return new Site(this.#world, this.#world.spawn(ChildOf(this.#parent), Transform({ position, rotation, scale })));
  }

  box(position: Vec3, size: Vec3, color: Color): void {
    this.put(position, Mesh({ size }), Material({ color }), Collider);
  }

  ball(position: Vec3, radius: number, color: Color): void {
    this.put(position, Mesh({ shape: 'sphere', radius }), Material({ color }), Collider);
  }

  /** A box too slight to bump into: a rug, a picture, a stalk. */
  trim(position: Vec3, size: Vec3, color: Color): void {
    this.put(position, Mesh({ size }), Material({ color }));
  }

  /** A ball that looks lit from within. */
  globe(position: Vec3, radius: number, color: Color = '#fff2d0'): void {
    this.put(position, Mesh({ shape: 'sphere', radius }), Material({ color, unlit: true }));
  }
}

/** Whole steps from `first` to `last`. */
export function steps(first: number, last: number, step = 1): number[] {
  return Array.from({ length: Math.round((last - first) / step) + 1 }, (_, index) => first + index * step);
}
