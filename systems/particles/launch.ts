import { vec3d } from 'wgpu-matrix';
import { Straddling } from '../../components/portal.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { axisLength, MATRIX_LANES, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from '../../engine/math/matrix.ts';
import { put3, vector3 } from '../../engine/math/vector.ts';
import { ON_PLANE, type Opening } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { type Router, Sweep } from '../portals/sweep.ts';
import { type ChamberIndex, Chambers, exitOf } from './chambers.ts';
import { type Dice, ROLL } from './dice.ts';
import { type Nozzle, type Stance, scaleOf } from './nozzle.ts';
import { Passage } from './passage.ts';
import * as lane from './pool.ts';
import type { Emission } from './recipe.ts';
import type { Swarm } from './swarm.ts';

/** Gives a newborn its place and velocity. They are drawn in the emitter's own frame, and so are the same in any room and at any scale. */
export class Launcher implements Router {
  /** Seconds before the end of this frame. */
  ago = 0;
  readonly #world: World;
  readonly #dice: Dice;
  readonly #time: Time;
  readonly #chambers: ChamberIndex;
  readonly #sweep: Sweep;
  readonly #passage: Passage;
  readonly #matrix = new Float64Array(MATRIX_LANES);
  readonly #local = vector3();
  readonly #point = vector3();
  #nozzle!: Nozzle;

  constructor(world: World, dice: Dice) {
    this.#world = world;
    this.#dice = dice;
    this.#time = world.resource(Time);
    this.#chambers = world.resource(Chambers);
    this.#passage = new Passage(this.#chambers);
    this.#sweep = new Sweep(world.resource(Openings), 'drawn', 'drawn');
  }

  route(opening: Opening): Opening | null {
    const { journey } = this.#nozzle;
    return journey ? journey.beyond(opening, 'drawn') : exitOf(opening);
  }

  launch({ nozzle, recipe: { fields }, isEverywhere }: Swarm, data: Float64Array, at: number): void {
    const { before, end } = nozzle;
    const stance = nozzle.hasCrossed ? before : nozzle.now;
    const lag = this.ago < this.#time.delta ? this.ago / this.#time.delta : this.ago > 0 ? 1 : 0;
    this.#nozzle = nozzle;
    for (let i = 0; i < MATRIX_LANES; i++) this.#matrix[i] = end[i] + (before.matrix[i] - end[i]) * lag;
    data[at + lane.SCALE] = scaleOf(this.#matrix);
    data[at + lane.ROOM] = stance.room;
    data[at + lane.LEAVING] = data[at + lane.CAME_BY] = NO_ENTITY;
    data[at + lane.CARRIES_GRAVITY] = stance.carriesGravity ? 1 : 0;
    const { gravity } = stance.carriesGravity ? stance : this.#chambers.of(stance.room);
    for (let i = 0; i < 3; i++) data[at + lane.GRAVITY + i] = gravity[i] * data[at + lane.SCALE];
    this.#place(fields, data, at);
    this.#aim(fields, data, at);
    if (!isEverywhere && (nozzle.journey || fields.shape !== 'point')) this.#findRoom(stance, data, at);
  }

  #place(fields: Emission, data: Float64Array, at: number): void {
    const matrix = this.#matrix;
    const local = vec3d.multiply(this.#pointInShape(fields), fields.shapeSize as unknown as Float64Array, this.#local);
    for (let i = 0; i < 3; i++) {
      const offset = matrix[X_AXIS + i] * local[0] + matrix[Y_AXIS + i] * local[1] + matrix[Z_AXIS + i] * local[2];
      data[at + lane.POSITION + i] = matrix[ORIGIN + i] + offset;
    }
  }

  /** Evenly, in a shape one unit across. */
  #pointInShape({ shape }: Emission): Float64Array {
    const { rolls } = this.#dice;
    if (shape === 'point') return this.#local.fill(0);
    if (shape === 'box') return put3(rolls[ROLL.x] - 0.5, rolls[ROLL.y] - 0.5, rolls[ROLL.z] - 0.5, this.#local);
    const height = shape === 'disc' ? 0 : 2 * rolls[ROLL.y] - 1;
    const radius = (shape === 'disc' ? Math.sqrt(rolls[ROLL.x]) : Math.cbrt(rolls[ROLL.x])) / 2;
    const across = radius * Math.sqrt(1 - height * height);
    const bearing = 2 * Math.PI * rolls[ROLL.z];
    return put3(across * Math.cos(bearing), radius * height, across * Math.sin(bearing), this.#local);
  }

  /** Evenly over the cap of a sphere. An uneven scale stretches the shape, and leaves the cone alone. */
  #aim({ speed, spread, inheritVelocity }: Emission, data: Float64Array, at: number): void {
    const { rolls } = this.#dice;
    const { before, end } = this.#nozzle;
    const matrix = this.#matrix;
    const along = 1 - rolls[ROLL.tilt] * (1 - Math.cos(spread));
    const across = Math.sqrt(1 - along * along);
    const bearing = 2 * Math.PI * rolls[ROLL.bearing];
    const x = (across * Math.cos(bearing)) / axisLength(matrix, X_AXIS);
    const y = along / axisLength(matrix, Y_AXIS);
    const z = (across * Math.sin(bearing)) / axisLength(matrix, Z_AXIS);
    const pace = this.#dice.between(speed, ROLL.speed) * data[at + lane.SCALE];
    const inherited = this.#time.delta > 0 ? inheritVelocity / this.#time.delta : 0;
    for (let i = 0; i < 3; i++) {
      const direction = matrix[X_AXIS + i] * x + matrix[Y_AXIS + i] * y + matrix[Z_AXIS + i] * z;
      data[at + lane.VELOCITY + i] = direction * pace + (end[ORIGIN + i] - before.matrix[ORIGIN + i]) * inherited;
    }
  }

  /** A place of birth may lie beyond an aperture, on the way from the emitter's anchor. */
  #findRoom({ room, anchor }: Stance, data: Float64Array, at: number): void {
    if (!this.#nozzle.hasCrossed && this.#passStraddled(data, at)) return;
    const sweep = this.#sweep.begin(room, anchor, lane.readLanes(data, at + lane.POSITION, this.#point));
    while (sweep.next(this)) this.#passage.carry(data, at, this.#chambers.gate(sweep.entry, sweep.exit));
  }

  /** A straddler is cut by the whole plane, so its emitters go with the mesh that holds them. */
  #passStraddled(data: Float64Array, at: number): boolean {
    const traveler = this.#nozzle.journey?.traveler;
    if (!traveler || !this.#world.has(traveler, Straddling)) return false;
    const point = lane.readLanes(data, at + lane.POSITION, this.#point);
    const { byEntity } = this.#world.resource(Openings);
    const portals = this.#world.columns(Straddling).portals[traveler];
    for (let i = 0; i < portals.length; i++) {
      const entry = byEntity.get(portals[i].aperture as Entity);
      const exit = byEntity.get(portals[i].beyond as Entity);
      if (!entry || !exit || entry.drawn.pose.localPoint(point, this.#local)[2] >= -ON_PLANE) continue;
      this.#passage.carry(data, at, this.#chambers.gate(entry, exit));
      return true;
    }
    return false;
  }
}
