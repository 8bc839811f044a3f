import { mat4d } from 'wgpu-matrix';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Color } from '../../../../engine/ecs/fields.ts';
import type { Numbers } from '../../../../engine/math/vector.ts';
import type { Figure } from './figures.ts';

export interface Pen {
  readonly color: Color;
  /** CSS pixels. */
  readonly width: number;
  /** 1 by default. */
  readonly opacity?: number;
  /** It shows through whatever is less than this share of its depth in front of it: at 1, through everything. */
  readonly lift?: number;
  /** The figure is in pixels about the matrix's origin. */
  readonly isGlyph?: boolean;
}

export interface Stroke {
  readonly figure: Figure;
  /** From the figure's coordinates to the room's. */
  readonly matrix: Float64Array;
  readonly pen: Pen;
}

/** The lines that a frame lays over the rooms in sight, as plain data. Later ones go on top. */
export class Sketch {
  readonly rooms: ReadonlyMap<Entity | null, Stroke[]>;

  constructor(rooms: Iterable<Entity | null>) {
    this.rooms = new Map(Array.from(rooms, (room) => [room, []]));
  }

  add(room: Entity | null, figure: Figure, matrix: Float64Array, pen: Pen): void {
    if (figure.length > 0) this.rooms.get(room)?.push({ figure, matrix, pen });
  }
}

/** The matrix that puts a figure of reach 1 in a box. */
export function boxed(matrix: Float64Array, half: Numbers, centre: Numbers = [0, 0, 0]): Float64Array {
  return mat4d.scale(mat4d.translate(matrix, Array.from(centre)), Array.from(half));
}
