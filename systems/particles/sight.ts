// Decides which swarms can sleep: those with no way of getting a particle into a room that is in sight.
import { vec3d } from 'wgpu-matrix';
import { Room } from '../../components/room.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { length3 } from '../../engine/math/vector.ts';
import { Plan } from '../portals/plan.ts';
import { Chambers } from './chambers.ts';
import type { Gate } from './gate.ts';
import { scaleOf } from './nozzle.ts';
import type { Swarm } from './swarm.ts';

const Rooms = query(Room);

/** Stands for all rooms, and so is in sight whenever any is. */
export const ANY_ROOM = -1 as Entity;

/** A swarm that could get to more gates than this is taken to get everywhere. */
const MOST_GATES = 64;

export class Sight {
  /** Of any room. `null` if that has to be worked out again. */
  strongestGravity: number | null = null;
  /** The latest frame in which any room or link changed, and those in which an aperture moved in each room. */
  rebuiltIn = 0;
  readonly stirredIn = new Map<Entity, number>();
  /** The latest frame in which each room had a view. */
  readonly #seenIn = new Map<Entity, number>();
  readonly #world: World;
  readonly #time: Time;

  constructor(world: World) {
    this.#world = world;
    this.#time = world.resource(Time);
  }

  look(): void {
    const { views } = this.#world.resource(Plan);
    for (let i = 0; i < views.length; i++) this.#seenIn.set(views[i].room ?? NO_ENTITY, this.#time.frames);
    if (views.length > 0) this.#seenIn.set(ANY_ROOM, this.#time.frames);
  }

  sees(room: Entity): boolean {
    return this.#seenIn.get(room) === this.#time.frames;
  }

  maySee(swarm: Swarm): boolean {
    if (swarm.isHidden) return false;
    if (this.sees(swarm.isEverywhere ? ANY_ROOM : swarm.nozzle.now.room)) {
      // Its surroundings are not watched meanwhile.
      swarm.disturb(this.#time.elapsed);
      return true;
    }
    if (this.#time.elapsed >= swarm.restlessUntil && this.#isOutdated(swarm)) this.#survey(swarm);
    for (let i = 0; i < swarm.rooms.length; i++) if (this.sees(swarm.rooms[i])) return true;
    return this.#time.elapsed < swarm.restlessUntil;
  }

  #isOutdated({ rooms, surveyedIn }: Swarm): boolean {
    for (let i = 0; i < rooms.length; i++) if (surveyedIn < (this.stirredIn.get(rooms[i]) ?? 0)) return true;
    return surveyedIn < this.rebuiltIn;
  }

  #survey(swarm: Swarm): void {
    const rooms = this.#roomsInReach(swarm);
    if (swarm.rooms.some((room) => !rooms.includes(room))) swarm.disturb(this.#time.elapsed);
    swarm.rooms = rooms;
    swarm.surveyedIn = this.#time.frames;
  }

  /** Follows the gates that are within the reach of its particles, less the way already come, in the emitter's own metres. */
  #roomsInReach({ nozzle: { now, journey }, recipe }: Swarm): Entity[] {
    const chambers = this.#world.resource(Chambers);
    const scale = scaleOf(now.matrix);
    const widest = Math.max(...[X_AXIS, Y_AXIS, Z_AXIS].map((axis) => axisLength(now.matrix, axis)));
    const offset = journey ? vec3d.distance(now.anchor, now.matrix.subarray(ORIGIN)) : 0;
    this.strongestGravity ??= strongestGravity(this.#world);
    const gravity = Math.max(this.strongestGravity, now.carriesGravity ? vec3d.length(now.gravity) : 0);
    const starts: Start[] = [
      { room: now.room, point: now.anchor, radius: recipe.shapeRadius * widest + offset, reach: recipe.reach(gravity) * scale },
    ];
    const left = new Map<Gate, number>();
    for (const { room, point, reach, radius } of starts) {
      const { gates, gateCount } = chambers.of(room);
      for (const gate of gates.slice(0, gateCount)) {
        const gap = Math.max(vec3d.distance(point, gate.entry.pose.position) - gate.entry.radius - radius, 0);
        const beyond = (reach - gap) * gate.through.scale;
        if (beyond <= (left.get(gate) ?? 0) * (1 + 1e-6)) continue;
        if (starts.length > MOST_GATES) return [ANY_ROOM];
        left.set(gate, beyond);
        starts.push({ room: gate.exit.room, point: gate.exit.pose.position, reach: beyond, radius: gate.exit.radius });
      }
    }
    return [...new Set(starts.map(({ room }) => room))];
  }
}

/** A ball from which particles may go `reach` further, in its room's metres. */
interface Start {
  readonly room: Entity;
  readonly point: Float64Array;
  readonly radius: number;
  readonly reach: number;
}

function strongestGravity(world: World): number {
  let strongest = length3(...Room.defaults.gravity);
  for (const room of world.query(Rooms)) strongest = Math.max(strongest, length3(...world.get(room, Room).gravity));
  return strongest;
}

export const Seeing = resource('ParticleSight', (world) => new Sight(world));
