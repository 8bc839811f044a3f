import {
  type Bundle,
  ChildOf,
  Collider,
  type Color,
  combine,
  DirectionalLight,
  type Entity,
  type Geometry,
  Mesh,
  PointLight,
  pitch,
  type Quat,
  resource,
  Transform,
  type Vec3,
  type World,
  yaw,
} from 'transom-engine';
import type { Finish } from './finishes.ts';
import type { Shape } from './shapes.ts';

export const SIDES = [-1, 1];
export const QUARTER = Math.PI / 2;

const MadeShapes = resource('gallery:MadeShapes', () => new Map<Shape, Geometry>());

/** `bearing` is a yaw, and at 0 the sun shines from +Z. */
interface Sun {
  readonly bearing: number;
  readonly elevation: number;
  readonly color: Color;
  readonly intensity: number;
  readonly crossesPortals?: boolean;
}

/** A place to build, with coordinates of its own: a room, or a spot within one. */
export class Site {
  readonly world: World;
  readonly entity: Entity;

  constructor(world: World, entity: Entity) {
    this.world = world;
    this.entity = entity;
  }

  put(position: Vec3, ...components: Bundle[]): Entity {
    return this.world.spawn(ChildOf(this.entity), Transform({ position }), ...components);
  }

  at(position: Vec3, rotation?: Quat, scale: Vec3 | number = 1): Site {
    const pose = Transform({ position, rotation, scale: typeof scale === 'number' ? [scale, scale, scale] : scale });
    return new Site(this.world, this.world.spawn(ChildOf(this.entity), pose));
  }

  box(position: Vec3, size: Vec3, finish: Finish): Entity {
    return this.put(position, Mesh({ size }), finish, Collider);
  }

  /** A box that nothing bumps into: a rug, a moulding, a picture. */
  trim(position: Vec3, size: Vec3, finish: Finish): Entity {
    return this.put(position, Mesh({ size }), finish);
  }

  /** A box that cannot be seen. */
  fence(position: Vec3, size: Vec3): Entity {
    return this.put(position, Collider({ shape: 'box', size }));
  }

  ball(position: Vec3, radius: number, finish: Finish): Entity {
    return this.put(position, Mesh({ shape: 'sphere', radius }), finish);
  }

  form(position: Vec3, shape: Shape, ...components: Bundle[]): Entity {
    const made = this.world.resource(MadeShapes);
    if (!made.has(shape)) made.set(shape, shape());
    return this.put(position, Mesh({ geometry: made.get(shape) }), ...components);
  }

  /** A fill light. With a range, and kept to its own room, it is paid for only by the pixels near it. */
  lamp(position: Vec3, color: Color, intensity: number, range: number): Entity {
    return this.put(position, PointLight({ color, intensity, range, crossesPortals: false }));
  }

  sun({ bearing, elevation, ...light }: Sun): Site {
    const site = this.at([0, 0, 0], combine(yaw(bearing), pitch(-elevation)));
    site.put([0, 0, 0], DirectionalLight({ shadows: true, shadowDistance: 70, ...light }));
    return site;
  }
}

/** From `first` to `last`, both included. */
export function steps(first: number, last: number, step = 1): number[] {
  return Array.from({ length: Math.round((last - first) / step) + 1 }, (_, index) => first + index * step);
}

/** A number from 0 to 1 that looks random, and is the same on every visit. */
export function chance(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898 + 4.1414) * 43758.5453) % 1;
}

/** Spreads spots evenly over a ring, as a sunflower does its seeds. */
export function sunflower(count: number, near: number, far: number): Vec3[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return steps(0, count - 1).map((index) => {
    const distance = Math.sqrt(near ** 2 + ((far ** 2 - near ** 2) * index) / count);
    return [Math.sin(index * goldenAngle) * distance, 0, Math.cos(index * goldenAngle) * distance];
  });
}
