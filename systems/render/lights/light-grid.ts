import type { MirroredBuffer } from '../../../engine/gpu/mirrored-buffer.ts';
import { clamp, length3, vector3 } from '../../../engine/math/vector.ts';
import type { Beam } from './beam.ts';
import type { Gate } from './gate.ts';

const CELLS = { forEachBeam: 8, most: 4096, mostInARow: 64 };
/** With no more beams than this, looking one up would cost more than it spared. */
const FEW_BEAMS = 4;
/** A beam that reaches this many times as far as is usual in its room would stretch the cells, so it is simply put in all of them. */
const OUTSIZE = 8;
/** Metres. A range that dwindles, as a flash's does, would otherwise leave the cells with no size. */
const SHORTEST = 0.01;
/** Metres. Lamps are placed from the grid's corner in 32 bits, so a longer range, which would push that far off, counts as outsize. */
const LONGEST = 1000;
/** Each lit pixel tests all its room's walls. */
const MOST_WALLS = 8;

/**
 * Which beams reach each part of one room. It belongs to the room and not to a view, so it is built once however often the room is seen.
 * In the buffer it is where each cell's list starts, and then the lists. The last cell is for everything outside the grid.
 */
export class LightGrid {
  readonly beams: Beam[] = [];
  readonly origin = vector3();
  /** Cells along each axis. */
  readonly size = vector3();
  readonly cellSize = vector3();
  /** Where it starts in the buffer, in words. */
  start = 0;
  hasObstacles = false;
  /** Gates that stop no light in front of them, one for each aperture. A point that is in front of them all need test none. */
  readonly walls: Gate[] = [];
  /** Where those start among the GPU's gates. */
  firstWall = 0;
  /** How many point lights reach every cell. Each list starts with them. */
  bulbs = 0;
  /** Each is a cell and then a beam in it. */
  readonly #pairs: number[] = [];
  readonly #low = vector3();
  readonly #high = vector3();

  /** Writes it from `start` on, and returns where it ends. */
  build(buffer: MirroredBuffer, start: number): number {
    const longestRange = this.beams.length > FEW_BEAMS ? Math.min(OUTSIZE * usualRange(this.beams), LONGEST) : 0;
    const cells = this.#fit(longestRange) + 1;
    this.start = start;
    this.hasObstacles = this.beams.some(({ isObstructed }) => isObstructed);
    this.#pairs.length = this.walls.length = 0;
    for (const beam of this.beams) if (beam.range >= longestRange && isBulb(beam)) this.#putInAll(beam, cells);
    this.bulbs = this.#pairs.length / 2 / cells;
    for (const beam of this.beams) {
      this.#takeWalls(beam);
      if (beam.range < longestRange) this.#scatter(beam);
      else if (!isBulb(beam)) this.#putInAll(beam, cells);
    }
    return this.#writeLists(buffer, cells);
  }

  isWall({ wall }: Gate): boolean {
    for (const gate of this.walls) if (gate.wall === wall) return true;
    return false;
  }

  #takeWalls({ gates }: Beam): void {
    for (let i = 0; i < gates.count && this.walls.length < MOST_WALLS; i++) {
      if (gates.at(i).wall && !this.isWall(gates.at(i))) this.walls.push(gates.at(i));
    }
  }

  /** Lays near-cubic cells over the beams that are shorter than that, and returns how many. */
  #fit(longestRange: number): number {
    const low = this.origin.fill(Infinity);
    const high = this.#high.fill(-Infinity);
    let count = 0;
    for (const { pose, range } of this.beams) {
      if (range >= longestRange) continue;
      count++;
      for (let lane = 0; lane < 3; lane++) {
        low[lane] = Math.min(low[lane], pose.position[lane] - range);
        high[lane] = Math.max(high[lane], pose.position[lane] + range, low[lane] + SHORTEST);
      }
    }
    const volume = (high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2]);
    const side = Math.cbrt(volume / Math.min(count * CELLS.forEachBeam, CELLS.most));
    for (let lane = 0; lane < 3; lane++) {
      this.size[lane] = count > 0 ? clamp(Math.round((high[lane] - low[lane]) / side), 1, CELLS.mostInARow) : 0;
      this.cellSize[lane] = count > 0 ? (high[lane] - low[lane]) / this.size[lane] : 1;
    }
    // A sun may stand anywhere, so it is a lamp that tells where the room's things are.
    if (count === 0) low.set((this.beams.find(isLamp) ?? this.beams[0])?.pose.position ?? this.size);
    return this.size[0] * this.size[1] * this.size[2];
  }

  #putInAll({ index }: Beam, cells: number): void {
    for (let cell = 0; cell < cells; cell++) this.#pairs.push(cell, index);
  }

  #scatter(beam: Beam): void {
    const { size, cellSize } = this;
    const low = this.#cellOf(beam, -1, this.#low);
    const high = this.#cellOf(beam, 1, this.#high);
    const radius = length3(cellSize[0], cellSize[1], cellSize[2]) / 2;
    for (let z = low[2]; z <= high[2]; z++) {
      for (let y = low[1]; y <= high[1]; y++) {
        for (let x = low[0]; x <= high[0]; x++) {
          if (this.#reaches(beam, x, y, z, radius)) this.#pairs.push((z * size[1] + y) * size[0] + x, beam.index);
        }
      }
    }
  }

  #reaches(beam: Beam, x: number, y: number, z: number, radius: number): boolean {
    const { origin, cellSize: side } = this;
    return beam.touches(origin[0] + (x + 0.5) * side[0], origin[1] + (y + 0.5) * side[1], origin[2] + (z + 0.5) * side[2], radius);
  }

  /** The cell that holds one corner of the box round a beam's range. */
  #cellOf({ pose, range }: Beam, side: 1 | -1, out: Float64Array): Float64Array {
    for (let lane = 0; lane < 3; lane++) {
      out[lane] = clamp(Math.floor((pose.position[lane] + side * range - this.origin[lane]) / this.cellSize[lane]), 0, this.size[lane] - 1);
    }
    return out;
  }

  /** A counting sort, in which each cell's entry goes from its list's end down to its start. */
  #writeLists(buffer: MirroredBuffer, cells: number): number {
    const pairs = this.#pairs;
    const { start } = this;
    const end = start + cells + 1 + pairs.length / 2;
    buffer.reserve(end);
    const { words } = buffer;
    words.fill(0, start, start + cells + 1);
    words[start] = start + cells + 1;
    for (let i = 0; i < pairs.length; i += 2) words[start + pairs[i]]++;
    for (let cell = 1; cell <= cells; cell++) words[start + cell] += words[start + cell - 1];
    for (let i = pairs.length - 2; i >= 0; i -= 2) words[--words[start + pairs[i]]] = pairs[i + 1];
    return end;
  }
}

function isBulb({ source }: Beam): boolean {
  return !source.isSun && source.outerAngle === Math.PI;
}

function isLamp({ source }: Beam): boolean {
  return !source.isSun;
}

/** The geometric mean of those that have one. */
function usualRange(beams: readonly Beam[]): number {
  let [sum, count] = [0, 0];
  for (const { range } of beams) {
    if (range === Infinity) continue;
    sum += Math.log(Math.max(range, SHORTEST));
    count++;
  }
  return count > 0 ? Math.exp(sum / count) : 0;
}
