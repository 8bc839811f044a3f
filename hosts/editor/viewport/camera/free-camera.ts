import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import type { Quat } from '../../../../engine/ecs/fields.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { combine, pitch, roll, rotate, yaw } from '../../../../engine/math/rotation.ts';
import { clamp, type Numbers, vector3 } from '../../../../engine/math/vector.ts';
import { Openings } from '../../../../systems/portals/openings.ts';
import { type Router, Sweep } from '../../../../systems/portals/sweep.ts';

/** Radians, applied in this order. */
export interface Attitude {
  readonly yaw: number;
  readonly pitch: number;
  readonly roll: number;
}

export interface Viewpoint extends Attitude {
  readonly room: Entity | null;
  readonly position: Numbers;
  /** The product of the scales of the links that it has passed. Its speed follows, so that no crossing can be felt. */
  readonly size: number;
}

export const FOV_Y = 1.1;

/** A loop of links that shrink would otherwise leave it too slow ever to come back. */
const MOST_GROWTH = 1e3;
/** Each second its roll falls by e to this power. */
const RIGHTING_RATE = 6;
const UNSEEN_ROLL = 1e-3;

/** It goes wherever it sees, through windows too. */
const BY_SIGHT: Router = { route: (opening) => opening.exitAt('drawn') };

export function rotationOf(attitude: Attitude): Quat {
  return combine(yaw(attitude.yaw), pitch(attitude.pitch), roll(attitude.roll));
}

/** Level, and looking along a direction of any length. */
export function attitudeAlong([x, y, z]: Float64Array): Attitude {
  return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)), roll: 0 };
}

export function attitudeOf(rotation: Numbers): Attitude {
  const [right, up, ahead] = [vector3(1, 0, 0), vector3(0, 1, 0), vector3(0, 0, -1)].map((axis) => rotate(rotation, 1, axis, axis));
  const level = attitudeAlong(ahead);
  // Looking straight up or down, yaw and roll are one thing.
  const isVertical = Math.hypot(ahead[0], ahead[2]) < 1e-6;
  return isVertical ? { ...level, yaw: Math.atan2(-right[2], right[0]) } : { ...level, roll: Math.atan2(right[1], up[1]) };
}

/** The author's eye. It is no part of the world, so nothing that is edited, played or restored can disturb it. */
export class FreeCamera {
  /** Each change makes another. */
  viewpoint: Viewpoint = { room: null, position: [0, 0, 0], yaw: 0, pitch: 0, roll: 0, size: 1 };
  readonly #sweep: Sweep;

  constructor(world: World) {
    this.#sweep = new Sweep(world.resource(Openings), 'drawn', 'drawn');
  }

  /** Radians. */
  look(right: number, down: number): void {
    const { viewpoint } = this;
    this.viewpoint = { ...viewpoint, yaw: viewpoint.yaw - right, pitch: clamp(viewpoint.pitch - down, -Math.PI / 2, Math.PI / 2) };
  }

  /** Along its own axes, in its own metres, and by `rise` of them up the room. */
  move(offset: Numbers, rise = 0): void {
    const step = this.#inRoom(offset);
    step[1] += rise * this.viewpoint.size;
    this.#travel(step);
  }

  /** Turns as `look` does, and keeps a point where it is in the picture. That is along its own axes, so it may be beyond a portal. */
  orbit(centre: Numbers, right: number, down: number): void {
    const before = this.#inRoom(centre);
    this.look(right, down);
    this.#travel(vec3d.subtract(before, this.#inRoom(centre)));
  }

  /** A portal may leave it on its side. */
  rightItself(seconds: number): void {
    if (this.viewpoint.roll === 0) return;
    const left = this.viewpoint.roll * Math.exp(-RIGHTING_RATE * seconds);
    this.viewpoint = { ...this.viewpoint, roll: Math.abs(left) < UNSEEN_ROLL ? 0 : left };
  }

  #inRoom(offset: Numbers): Float64Array {
    return vec3d.mulScalar(rotate(rotationOf(this.viewpoint), 1, offset, vector3()), this.viewpoint.size);
  }

  #travel(step: Float64Array): void {
    const { viewpoint } = this;
    const from = Float64Array.from(viewpoint.position);
    const { room, to, through, hops } = this.#sweep.begin(viewpoint.room ?? NO_ENTITY, from, vec3d.add(from, step)).finish(BY_SIGHT);
    const attitude = hops > 0 ? attitudeOf(through.orientation(rotationOf(viewpoint))) : viewpoint;
    const size = clamp(viewpoint.size * through.scale, 1 / MOST_GROWTH, MOST_GROWTH);
    this.viewpoint = { ...attitude, room: room || null, position: [...to], size };
  }
}
