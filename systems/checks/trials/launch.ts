import type { Character } from '../../../components/character.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { QueryShape } from '../../physics/queries/query-shape.ts';
import type { Opening } from '../../portals/opening.ts';

/** Metres a second, at a scale of 1. */
export const PACE = 3;
/** An aperture whose front has at least this much of up in it is a floor. */
export const FACES_UP = Math.SQRT1_2;

export type Build = typeof Character.defaults;

/** One direction of a link. */
export interface Door {
  readonly entry: Opening;
  readonly exit: Opening;
  readonly room: Entity | null;
  /** The entry's front, in its room. */
  readonly normal: Float64Array;
  readonly through: Similarity;
}

/** How a walker or a ball is set off towards a door. All is in the entry's room. */
export interface Launch {
  /** Its origin, heading and size. */
  readonly pose: Similarity;
  /** The way that it sets off, and the gravity that it falls by. */
  readonly direction: Float64Array;
  readonly gravity: Float64Array;
  /** Its solid part. */
  readonly shape: Extract<QueryShape, { readonly radius: number }>;
  readonly centre: Float64Array;
  readonly manner: 'walk' | 'drop' | 'roll' | 'throw';
}
