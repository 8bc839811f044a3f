import { vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { openPlane, type Plane, planeOf, touches } from '../../../engine/math/plane.ts';
import { rotate } from '../../../engine/math/rotation.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { length3, put3, vector3 } from '../../../engine/math/vector.ts';
import { Pool } from '../../../engine/pool.ts';
import { ON_PLANE, type Opening, through } from '../../portals/opening.ts';
import { Gate, HARD_WIDENING, MOST_WIDENING, sideOf } from './gate.ts';
import type { Source } from './sources.ts';

/** The light of one source in one room: its own, or one that it reaches by a certain chain of apertures. */
export class Beam {
  source!: Source;
  /** The beam in the source's own room. */
  root: Beam = this;
  /** Of a root: itself and all that come of it. */
  readonly family: Beam[] = [];
  room: Entity = NO_ENTITY;
  hops = 0;
  /** Its place in the frame's list. */
  index = 0;
  /** Where the source seems to be from this room. The scale is that of the links between. */
  readonly pose = new Similarity();
  /** Against the way that the source points. */
  readonly backward = vector3();
  /** From this room back towards the source. Each room's entrance comes before the apertures that stop light in it. */
  readonly gates = new Pool(() => new Gate());
  /** Facing in. The first is that of the entrance, if there is one. */
  readonly planes = new Pool<Plane>(openPlane);
  readonly #through = new Similarity();
  readonly #vector = vector3();

  get range(): number {
    return this.source.range * this.pose.scale;
  }

  get isObstructed(): boolean {
    return this.gates.count > 0 || this.source.hasShadows;
  }

  start(source: Source, room: Entity): this {
    source.pose.copy(this.pose);
    this.root = this;
    return this.#begin(source, room, 0);
  }

  /** Becomes what gets through one of the apertures that `parent` meets. Its list of gates waits for `inherit`. */
  pass(parent: Beam, entry: Opening, exit: Opening): this {
    through(entry, exit, 'drawn', this.#through).times(parent.pose, this.pose);
    this.root = parent.root;
    this.#begin(parent.source, exit.drawn.room, parent.hops + 1);
    const entrance = this.gates.add().fit(exit, this.hops, true);
    entrance.wall = exit;
    entrance.widening = this.source.hasShadows ? MOST_WIDENING : HARD_WIDENING;
    planeOf(entrance.pose, 1, this.planes.add());
    this.#narrowTo(entrance);
    for (let i = 0; i < parent.gates.count; i++) {
      if (!parent.gates.at(i).isEntrance) continue;
      this.#narrowTo(this.gates.add().map(this.#through, parent.gates.at(i)));
      this.gates.count--;
    }
    return this;
  }

  /** Takes on those of the parent's gates that this beam's light can have met. */
  inherit(parent: Beam): void {
    for (let i = 0; i < parent.gates.count; i++) {
      const gate = this.gates.add().map(this.#through, parent.gates.at(i));
      const isBefore = gate.stage < parent.hops || gate.reaches(this.planes.at(0), -1);
      const isMissed = parent.gates.at(i).wall !== null && this.gates.at(0).isInFrontOf(gate);
      if (!gate.isEntrance && (isMissed || !isBefore || !this.#isWithinSides(gate))) this.gates.count--;
    }
  }

  /** Whether all its light in this room starts out in front of a gate's plane. */
  startsInFrontOf(gate: Gate): boolean {
    return this.hops > 0 ? this.gates.at(0).isInFrontOf(gate) : this.toSource(gate, this.#vector)[2] > 0;
  }

  /** Whether a gate need not be tested: it is an earlier entrance, which all the light that comes through the last has passed. */
  takesForGranted(gate: Gate): boolean {
    if (!gate.isEntrance || gate.stage === this.hops) return false;
    // An entrance also says where its room's stretch of the ray ends, which the other gates of an earlier room need to know.
    for (let i = 0; i < this.gates.count; i++) if (!this.gates.at(i).isEntrance && this.gates.at(i).stage < this.hops) return false;
    return this.gates.at(0).isLitThrough(gate, this.toSource(gate, this.#vector), this.source.isSun);
  }

  /** Whether any of its light may get to a sphere. */
  touches(x: number, y: number, z: number, radius: number): boolean {
    if (!touches(this.planes.entries, x, y, z, radius, this.planes.count)) return false;
    if (this.source.isSun) return true;
    const offset = vec3d.subtract(put3(x, y, z, this.#vector), this.pose.position, this.#vector);
    const distance = length3(offset[0], offset[1], offset[2]);
    if (distance > this.range + radius) return false;
    if (distance <= radius || this.source.outerAngle === Math.PI) return true;
    const angle = Math.acos(Math.min(-vec3d.dot(offset, this.backward) / distance, 1));
    return !(angle - Math.asin(radius / distance) > this.source.outerAngle);
  }

  /** Whether any of its light may get to an aperture of its room. One that lies in the entrance's own plane gets none. */
  meets(gate: Gate): boolean {
    const { position } = gate.pose;
    if (this.hops > 0 && !gate.reaches(this.planes.at(0), 1)) return false;
    return this.touches(position[0], position[1], position[2], length3(gate.halfWidth, gate.halfHeight, 0)) && this.#isWithinSides(gate);
  }

  /** The way from a gate's middle to the source, in the gate's coordinates. Its Z is above 0 if the source is in front, and never 0. */
  toSource(gate: Gate, out: Float64Array): Float64Array {
    if (this.source.isSun) rotate(gate.pose.rotation, -1, this.backward, out);
    else gate.pose.localPoint(this.pose.position, out);
    const isInFront = !gate.isEntrance && out[2] >= -ON_PLANE;
    out[2] = isInFront ? Math.max(out[2], ON_PLANE) : Math.min(out[2], -ON_PLANE);
    return out;
  }

  #begin(source: Source, room: Entity, hops: number): this {
    this.source = source;
    this.room = room;
    this.hops = hops;
    this.family.length = this.gates.count = this.planes.count = 0;
    this.pose.direction(put3(0, 0, 1, this.backward), this.backward);
    return this;
  }

  #narrowTo(entrance: Gate): void {
    const toSource = this.toSource(entrance, this.#vector);
    for (let side = 0; side < 4; side++) sideOf(entrance, side, toSource, this.source.isSun, this.planes.add());
  }

  #isWithinSides(gate: Gate): boolean {
    for (let i = 1; i < this.planes.count; i++) if (gate.topAbove(this.planes.at(i)) < 0) return false;
    return true;
  }
}
