import { vec3d } from 'wgpu-matrix';
import { vector3 } from '../../engine/math/vector.ts';
import { acrossLink } from '../portals/opening.ts';
import type { ChamberIndex } from './chambers.ts';
import type { Gate } from './gate.ts';
import { CAME_BY, CARRIES_GRAVITY, GRAVITY, LEAVING, POSITION, ROOM, readLanes, SCALE, VELOCITY, writeLanes } from './pool.ts';

/** Takes particles through gates, by the rules that hold for a traveler. */
export class Passage {
  readonly #vector = vector3();
  readonly #local = vector3();
  readonly #shift = vector3();

  readonly #chambers: ChamberIndex;

  constructor(chambers: ChamberIndex) {
    this.#chambers = chambers;
  }

  /** With both ends where this frame has them. */
  carry(data: Float64Array, at: number, { entry, exit, through }: Gate): void {
    const vector = this.#vector;
    writeLanes(through.point(readLanes(data, at + POSITION, vector), vector), data, at + POSITION);
    writeLanes(through.vector(readLanes(data, at + VELOCITY, vector), vector), data, at + VELOCITY);
    data[at + SCALE] *= through.scale;
    data[at + CARRIES_GRAVITY] = entry.opening.passage?.carriesGravity ? 1 : 0;
    if (data[at + CARRIES_GRAVITY] === 1) through.vector(readLanes(data, at + GRAVITY, vector), vector);
    else vec3d.mulScalar(this.#chambers.of(exit.room).gravity, data[at + SCALE], vector);
    writeLanes(vector, data, at + GRAVITY);
    data[at + ROOM] = exit.room;
    data[at + LEAVING] = exit.opening.entity;
    data[at + CAME_BY] = entry.opening.entity;
  }

  /** At the moment `lag` of a frame in which either end moves. It is the motion relative to the entry that passes through. */
  carryMoving(data: Float64Array, at: number, gate: Gate, lag: number, frameSeconds: number): void {
    const { entry, exit } = gate;
    const rate = lag < 1 ? 1 / frameSeconds : 0;
    const local = entry.localPoint(readLanes(data, at + POSITION, this.#local), lag, this.#local);
    addTo(data, at + VELOCITY, entry.shiftOf(local, this.#shift), -rate);
    this.carry(data, at, gate);
    const shift = exit.shiftOf(acrossLink(entry.opening, exit.opening, local, local), this.#shift);
    addTo(data, at + VELOCITY, shift, rate);
    writeLanes(vec3d.addScaled(exit.pose.point(local, local), shift, -lag, local), data, at + POSITION);
  }
}

function addTo(data: Float64Array, at: number, vector: Float64Array, factor: number): void {
  for (let lane = 0; lane < 3; lane++) data[at + lane] += vector[lane] * factor;
}
