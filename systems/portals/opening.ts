import { quatd, vec3d } from 'wgpu-matrix';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { heightAbove, openPlane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { put3 } from '../../engine/math/vector.ts';

/** A point on an aperture's plane is in front of it. So is one this little behind, in case rounding put it there. */
export const ON_PLANE = 1e-9;

/**
 * An aperture lies in another's plane when it strays from it by less than this share of its own size.
 * What leaves an exit does not meet such a one, so two apertures can stand back to back.
 */
export const COINCIDENT = 1e-4;

/** Of an aperture's scale: far more than `ON_PLANE` and any rounding. */
const WELL_CLEAR = 1e-6;

/** An aperture's pose at the start of the latest fixed step, at its end, or in the frame being drawn. */
export type Moment = 'previous' | 'simulated' | 'drawn';

export class Placement {
  room = NO_ENTITY;
  readonly pose = new Similarity();
  /** False while the entity's scale is uneven, mirrored or zero, when no similarity describes it. */
  isValid = false;
  jumps = 0;

  equals({ room, pose }: Placement): boolean {
    const { position, rotation, scale } = this.pose;
    return room === this.room && scale === pose.scale && vec3d.equals(position, pose.position) && quatd.equals(rotation, pose.rotation);
  }
}

export interface Passage {
  readonly exit: Opening;
  readonly viewOnly: boolean;
  readonly carriesGravity: boolean;
}

/** Why an aperture leads nowhere. */
export type Blockage = 'unlinked' | 'closed' | 'mismatched' | 'not-ready';

/** What the portal systems know about one aperture. Lengths are in its own coordinates. */
export class Opening implements Record<Moment, Placement> {
  readonly entity: Entity;
  halfWidth = 0;
  halfHeight = 0;
  isEllipse = false;
  isOpen = false;
  /** Only sight goes into it, whatever its link says. */
  isWindow = false;
  /** What its own `PortalLink` last named. */
  declaredExit = NO_ENTITY;
  /** Where it leads, whichever end the link is written on. */
  passage: Passage | null = null;
  blockage: Blockage | null = 'unlinked';
  /** While it is `not-ready`: the room that it will lead to. */
  awaitedRoom = NO_ENTITY;
  readonly previous = new Placement();
  readonly simulated = new Placement();
  readonly drawn = new Placement();
  /** It is in the same place at every moment. */
  isStill = false;
  /** Goes up whenever any placement may have changed. */
  placings = 0;
  readonly #plane = openPlane();

  constructor(entity: Entity) {
    this.entity = entity;
  }

  get halfSpan(): number {
    return Math.max(this.halfWidth, this.halfHeight);
  }

  /** The same as indexing by the moment, which is far slower where that is not always the same. */
  at(moment: Moment): Placement {
    return moment === 'simulated' ? this.simulated : moment === 'drawn' ? this.drawn : this.previous;
  }

  /** Call it after changing any placement. */
  notePlacements(): void {
    this.placings++;
    this.isStill = this.simulated.equals(this.previous) && this.simulated.equals(this.drawn);
    planeOf(this.simulated.pose, 1, this.#plane);
  }

  /** How far a point can go without meeting its plane at any moment. It may be less than nothing. */
  clearanceOf(point: Float64Array): number {
    return this.isStill ? Math.abs(heightAbove(this.#plane, point)) - WELL_CLEAR * this.simulated.pose.scale : 0;
  }

  /** The rim counts as inside, so something that slides along a sill gets through. */
  contains(x: number, y: number): boolean {
    const u = Math.abs(x) / (this.halfWidth + ON_PLANE);
    const v = Math.abs(y) / (this.halfHeight + ON_PLANE);
    return this.isEllipse ? u * u + v * v <= 1 : u <= 1 && v <= 1;
  }

  /** The exit, if both ends are in a state to be looked or passed through. */
  exitAt(moment: Moment): Opening | null {
    const exit = this.passage?.exit;
    return exit?.at(moment).isValid && this.at(moment).isValid ? exit : null;
  }
}

/** The one mapping for cameras, bodies, rays, light and sound: B · half turn about Y · ratio of widths · A⁻¹. */
export function through(entry: Opening, exit: Opening, moment: Moment, out: Similarity): Similarity {
  const { position, rotation } = entry[moment].pose.inverse(out);
  acrossLink(entry, exit, position, position);
  const x = rotation[0];
  const y = rotation[1];
  put3(rotation[2], rotation[3], -x, rotation)[3] = -y;
  out.scale *= exit.halfWidth / entry.halfWidth;
  return exit[moment].pose.times(out, out);
}

/** From the entry's own coordinates to the exit's. */
export function acrossLink(entry: Opening, exit: Opening, point: Float64Array, out: Float64Array): Float64Array {
  const ratio = exit.halfWidth / entry.halfWidth;
  return put3(-point[0] * ratio, point[1] * ratio, -point[2] * ratio, out);
}
