import { quatd, vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Plane } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Opening } from '../portals/opening.ts';
import { type Box, boxRound, cornersOfBox } from './box.ts';
import type { Copy } from './copy.ts';
import type { Part } from './part.ts';
import type { Route } from './route.ts';
import type { Piece } from './scenery/piece.ts';
import type { Survey } from './scenery/survey.ts';
import type { Sheet } from './sheets.ts';

/** Metres a second, at a `Traveler.scale` of 1. */
export const TOP_SPEED = 400;

/** Shared, so that asking a body that is far from any aperture reads nothing but the body. */
const NONE: readonly never[] = [];

/** What cannot change without a body being made again. */
export interface Build {
  readonly entity: Entity;
  readonly room: Entity;
  /** In the coordinates of its rigid pose. */
  readonly parts: readonly Part[];
  readonly isKinematic: boolean;
  readonly isTraveler: boolean;
  readonly locksRotation: boolean;
  /** Its `Traveler.scale`. */
  readonly scale: number;
  /** The lengths of its matrix's axes. */
  readonly stretch: Float64Array;
}

/** A link that a body was last known to be at, and where the near end of it was. */
export interface Threshold {
  readonly opening: Opening;
  readonly exit: Entity;
  readonly plane: Plane;
}

/** A dynamic body or a kinematic traveler. Its state is in its home room, and each of its copies is an image of that. */
export class Body {
  readonly build: Build;
  readonly bounds: Box;
  /** Of a sphere about its origin that holds all of it. */
  readonly radius: number;
  /** The same for `bounds`, whose corners may stand further out. */
  readonly boxRadius: number;
  /** How far a knock may send it in a step. */
  readonly knock: number;
  readonly pose = new Similarity();
  readonly velocity = vector3();
  readonly spin = vector3();
  /** Where it was when it was last seen to be moving. */
  readonly lastStirred = new Similarity();

  readonly gravity = vector3();
  readonly force = vector3();
  readonly torque = vector3();
  /** Not a number until its state has been read once. */
  gravityScale = Number.NaN;
  /** It is in the simulation's set of those that are. */
  isAwake = false;
  /** Its legs bear it, so it does not fall. */
  isStanding = false;
  damping = 0;
  angularDamping = 0;

  /** The first is in its home room. */
  copies: Copy[] = [];
  /** Those that it was last found to reach, which leaves out any remote one. */
  sheets: readonly Sheet[] = [];
  /** The ways to what it is jointed to, where those are through apertures. */
  tethers: readonly Route[] = NONE;
  /** The way to the room whose solver has it and all that it touches, if they were gathered into one. */
  lodging: Route = NONE;
  /** The names of the scenery that it is jointed to, and does not collide with. */
  mounts: readonly Entity[] = [];
  thresholds: readonly Threshold[] = NONE;
  /** While it has more than one copy: the scenery round it, in its home room's coordinates, and what that was made from. */
  scenery: readonly Piece[] = [];
  scenerySignature = '';
  survey: Survey | undefined;
  readonly #box: Box;

  constructor(build: Build) {
    this.build = build;
    const corners = build.parts.flatMap(({ form, isLegs }) => (isLegs ? [] : cornersOfBox(form)));
    this.bounds = boxRound(corners);
    this.#box = { pose: new Similarity(), half: this.bounds.half };
    this.boxRadius = vec3d.length(this.bounds.pose.position) + vec3d.length(this.bounds.half);
    this.radius = corners.reduce((most, corner) => Math.max(most, vec3d.length(corner)), 0);
    this.knock = 0.1 * this.radius + 0.05 * build.scale;
  }

  get home(): Copy {
    return this.copies[0];
  }

  /** It is at an aperture, or jointed or lodged through one. */
  get isEngaged(): boolean {
    return this.copies.length > 1;
  }

  /** It is engaged, or has reason to be. */
  get isEntangled(): boolean {
    return this.isEngaged || this.tethers.length + this.lodging.length + this.thresholds.length > 0;
  }

  /** The same object each time, brought up to date. */
  get box(): Box {
    this.pose.times(this.bounds.pose, this.#box.pose);
    return this.#box;
  }

  /** The farthest that any point of it is from where it would be in another pose. */
  distanceFrom({ position, rotation }: Similarity): number {
    const angle = 2 * Math.sqrt(2 * Math.max(1 - Math.abs(quatd.dot(rotation, this.pose.rotation)), 0));
    return vec3d.distance(position, this.pose.position) + angle * this.radius;
  }

  /** The farthest that any point of it is likely to go in this time. */
  stride(seconds: number): number {
    return (vec3d.length(this.velocity) + vec3d.length(this.spin) * this.radius + vec3d.length(this.gravity) * seconds) * seconds;
  }

  /** How far it may get in that time beyond where its velocity takes it: by turning, by falling, and by being knocked. */
  margin(seconds: number): number {
    const turning = Math.min(vec3d.length(this.spin) * seconds, 1) * this.radius;
    return turning + vec3d.length(this.gravity) * seconds * seconds + this.knock;
  }
}
