import { mat4d } from 'wgpu-matrix';
import type { MirroredBuffer } from '../../../engine/gpu/mirrored-buffer.ts';
import { Y_AXIS } from '../../../engine/math/matrix.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import type { Beam } from './beam.ts';
import { type Gate, MOST_WIDENING } from './gate.ts';
import type { LightGrid } from './light-grid.ts';

/** Where each member of beam.wgsl's `Gate` starts, in words. Its X, Y and Z axes each end in where the source is. */
const GATE = { axes: [4, 8, 0], source: 3, halfSize: 12, flags: 14, stage: 15 } as const;
const GATE_WORDS = 16;
const [ENTRANCE, ELLIPSE] = [1, 2];

/** The part of a beam's `kind` that tells of its gates. */
const [GATED, GATED_INSIDE, ONLY_WINDOWS] = [8, 16, 32];
const ENTRANCES_SHIFT = 6;

/** As a share of an entrance's `halfSpan`, or for a sun as a sine. Light that grazes it any closer is not left to a window. */
const GRAZING = 0.05;

/** Writes the lists of gates that the shaders go through. */
export class GateWriter {
  count = 0;
  readonly #buffer: MirroredBuffer;
  readonly #matrix = mat4d.identity();
  readonly #source = vector3();
  readonly #toSource = vector3();

  constructor(buffer: MirroredBuffer) {
    this.#buffer = buffer;
  }

  /** Writes the beam's three lists, and their four bounds to `bounds` from `at`. Returns what they add to its `kind`. */
  addLists(beam: Beam, grid: LightGrid | undefined, bounds: Uint32Array, at: number): number {
    bounds[at] = this.count;
    const entrances = this.#addList(beam);
    bounds[at + 1] = this.count;
    if (grid) this.#addList(beam, grid);
    bounds[at + 2] = this.count;
    const areInOrder = beam.hops > 0 && grid?.isWall(beam.gates.at(0)) && this.#addWindows(beam);
    bounds[at + 3] = this.count;
    const inner = bounds[at + 2] - bounds[at + 1];
    const kind = (bounds[at + 1] > bounds[at] ? GATED : 0) | (inner > 0 ? GATED_INSIDE : 0) | (entrances << ENTRANCES_SHIFT);
    return areInOrder && this.count - bounds[at + 2] === inner ? kind | ONLY_WINDOWS : kind;
  }

  addWalls(grid: LightGrid): void {
    grid.firstWall = this.count;
    for (const wall of grid.walls) this.#add(wall, wall.pose.localPoint(grid.origin, this.#source));
  }

  upload(): number {
    return this.#buffer.upload(0, this.count * GATE_WORDS);
  }

  /** Leaves out the walls of the room that it is `inside`. Returns how many entrances it has. */
  #addList(beam: Beam, inside?: LightGrid): number {
    let entrances = 0;
    for (let i = 0; i < beam.gates.count; i++) {
      const gate = beam.gates.at(i);
      if (gate.isEntrance ? beam.takesForGranted(gate) : inside?.isWall(gate)) continue;
      this.#add(gate, this.#sourceFrom(gate, beam));
      if (gate.isEntrance) entrances++;
    }
    return entrances;
  }

  /** Returns whether any ray that goes through them all must meet the last one last. */
  #addWindows(beam: Beam): boolean {
    let areInOrder = true;
    for (let i = 0; i < beam.gates.count; i++) {
      const gate = beam.gates.at(i);
      if (!gate.isEntrance || beam.takesForGranted(gate)) continue;
      areInOrder &&= i === 0 || beam.gates.at(0).isInFrontOf(gate);
      const toSource = beam.toSource(gate, this.#toSource);
      if (-toSource[2] < GRAZING * (beam.source.isSun ? 1 : gate.halfSpan)) continue;
      this.#project(this.#add(gate, this.#sourceFrom(gate, beam)), gate, toSource, beam.source.isSun);
    }
    return areInOrder;
  }

  /** Turns a gate that has been written into a window. */
  #project(at: number, gate: Gate, toSource: Float64Array, isSun: boolean): void {
    const { floats } = this.#buffer;
    const normal = at + GATE.axes[2];
    for (let axis = 0; axis < 2; axis++) {
      const row = at + GATE.axes[axis];
      const half = axis === 0 ? gate.halfWidth : gate.halfHeight;
      for (let lane = 0; lane < 4; lane++) {
        const sheared = floats[row + lane] - (floats[normal + lane] * toSource[axis]) / toSource[2];
        floats[row + lane] = (isSun ? sheared : -sheared * toSource[2]) / half;
      }
      floats[at + GATE.halfSize + axis] = 1 + (MOST_WIDENING * gate.halfSpan) / half;
    }
    if (isSun) floats.fill(0, normal, normal + GATE.source);
    floats[normal + GATE.source] = Number(isSun);
  }

  /** Returns the word at which it starts. */
  #add(gate: Gate, source: Float64Array): number {
    const at = this.count++ * GATE_WORDS;
    this.#buffer.reserve(at + GATE_WORDS);
    const { floats, words } = this.#buffer;
    const axes = mat4d.fromQuat(gate.pose.rotation, this.#matrix);
    for (let axis = 0; axis < 3; axis++) {
      for (let lane = 0; lane < 3; lane++) floats[at + GATE.axes[axis] + lane] = axes[axis * Y_AXIS + lane];
      floats[at + GATE.axes[axis] + GATE.source] = source[axis];
    }
    floats[at + GATE.halfSize] = gate.halfWidth;
    floats[at + GATE.halfSize + 1] = gate.halfHeight;
    words[at + GATE.flags] = (gate.isEntrance ? ENTRANCE : 0) | (gate.isEllipse ? ELLIPSE : 0);
    words[at + GATE.stage] = gate.stage;
    return at;
  }

  /** Which side a lamp is on is settled here, in 64 bits, so that one which is carried through is never on both or on neither. */
  #sourceFrom(gate: Gate, beam: Beam): Float64Array {
    return beam.source.isSun ? gate.pose.localPoint(beam.pose.position, this.#source) : beam.toSource(gate, this.#source);
  }
}
