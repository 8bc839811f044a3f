import { mat4d, vec3d } from 'wgpu-matrix';
import { Traveler } from '../../components/portal.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { readVector } from '../../engine/ecs/column.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, MATRIX_LANES, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { heightAbove } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { type Journey, Journeys } from '../portals/journey.ts';
import { ON_PLANE } from '../portals/opening.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { Chambers } from './chambers.ts';
import type { Gate } from './gate.ts';
import { readLanes } from './pool.ts';

/** An emitter as one frame draws it. */
export class Stance {
  room = NO_ENTITY;
  readonly matrix = new Float64Array(MATRIX_LANES);
  /** The point whose room is beyond doubt: its traveler's pivot, or else its own origin. */
  readonly anchor = vector3();
  /** What its traveler carries, for each of the emitter's own metres. */
  readonly gravity = vector3();
  carriesGravity = false;

  copy(out: Stance): void {
    out.room = this.room;
    out.matrix.set(this.matrix);
    out.anchor.set(this.anchor);
    out.gravity.set(this.gravity);
    out.carriesGravity = this.carriesGravity;
  }
}

/** One number for a matrix's scale, even if it is uneven. */
export function scaleOf(matrix: Float64Array): number {
  return Math.cbrt(axisLength(matrix, X_AXIS) * axisLength(matrix, Y_AXIS) * axisLength(matrix, Z_AXIS));
}

/** How many apertures each traveler has passed in this frame's steps. Each counts among its jumps, though its path is unbroken. */
export const Crossings = resource('ParticleCrossings', () => new Map<Entity, number>());

const Scratch = resource('NozzleScratch', () => ({ back: new Similarity(), matrix: mat4d.identity(), point: vector3() }));

/** Where an emitter is, and the way that it came in this frame, along which the frame's births are spread. */
export class Nozzle {
  readonly now = new Stance();
  /** The frame starts at `before` and ends at `end`, which is in the same room's coordinates even if the emitter has left that room. */
  readonly before = new Stance();
  readonly end = new Float64Array(MATRIX_LANES);
  hasCrossed = false;
  journey: Journey | undefined;
  #jumps = -1;

  isAt(world: World, entity: Entity): boolean {
    const { matrix, room } = world.columns(DrawnTransform);
    for (let i = 0; i < MATRIX_LANES; i++) if (matrix[entity * MATRIX_LANES + i] !== this.now.matrix[i]) return false;
    return room[entity] === this.now.room;
  }

  /** Call `rest` once the frame's particles are born. */
  follow(world: World, entity: Entity): void {
    const { matrix, room, jumps } = world.columns(DrawnTransform);
    const { now, before } = this;
    now.room = room[entity];
    this.end.set(readVector(matrix, entity, now.matrix));
    this.journey = world.resource(Journeys).byEntity.get(rootOf(world, entity));
    if (this.journey) now.anchor.set(this.journey.drawnPivot);
    else readLanes(now.matrix, ORIGIN, now.anchor);
    this.#readGravity(world);

    const crossings = (this.journey && world.resource(Crossings).get(this.journey.traveler)) ?? 0;
    const hasJumped = jumps[entity] !== this.#jumps + crossings;
    this.#jumps = jumps[entity];
    this.hasCrossed = !hasJumped && this.journey !== undefined && this.#undoCrossing(world);
    if (!this.hasCrossed && (hasJumped || now.room !== before.room)) this.rest();
  }

  rest(): void {
    this.now.copy(this.before);
    this.end.set(this.now.matrix);
    this.hasCrossed = false;
  }

  #readGravity(world: World): void {
    const { journey, now } = this;
    // Until it is drawn on the side where the simulation has it, the traveler's gravity is in the other room's coordinates.
    if (journey?.isDisplaced) return;
    const gravity = journey && world.columns(Traveler).gravity[journey.traveler];
    now.carriesGravity = Boolean(gravity);
    if (gravity) for (let i = 0; i < 3; i++) now.gravity[i] = gravity[i] / world.columns(Traveler).scale[journey.traveler];
  }

  /** If the emitter has come through a gate since the last frame, takes `end` back through it. */
  #undoCrossing(world: World): boolean {
    const { gates, gateCount } = world.resource(Chambers).of(this.before.room);
    const { back, matrix, point } = world.resource(Scratch);
    for (let i = 0; i < gateCount; i++) {
      if (gates[i].exit.room !== this.now.room || !this.#cameThrough(gates[i], point)) continue;
      mat4d.multiply(gates[i].through.inverse(back).matrix(matrix), this.now.matrix, this.end);
      return true;
    }
    return false;
  }

  #cameThrough({ entry, through }: Gate, point: Float64Array): boolean {
    const { now, before } = this;
    through.localPoint(now.anchor, point);
    if (heightAbove(entry.planeBefore, before.anchor) < -ON_PLANE || heightAbove(entry.plane, point) > ON_PLANE) return false;
    const step = vec3d.distance(before.anchor, point);
    if (vec3d.distance(before.anchor, entry.pose.position) > entry.radius + step) return false;
    // Within one room, the way through the gate must also be the shorter.
    return now.room !== before.room || step < vec3d.distance(before.anchor, now.anchor);
  }
}
