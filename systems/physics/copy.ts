import type * as R from '@dimforge/rapier3d-compat';
import { vec3d } from 'wgpu-matrix';
import { rotationBetween } from '../../engine/math/rotation.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { Body } from './body.ts';
import type { Box } from './box.ts';
import { mapForm } from './form.ts';
import { engagedGroups, ORDINARY_GROUPS } from './groups.ts';
import { xyz } from './rapier.ts';
import { PlacedScenery } from './scenery/placed-scenery.ts';
import type { Sheet } from './sheets.ts';
import type { Space } from './space.ts';
import type { Tag } from './tag.ts';

/** Kilograms, for a body with nothing solid to weigh. */
const BARE_MASS = 1;

/** Metres, at a scale of 1: a little more than the distance at which Rapier starts to make contacts. */
export const CONTACT_GAP = 0.04;

export interface Motion {
  readonly pose: Similarity;
  readonly velocity: Float64Array;
  readonly spin: Float64Array;
}

/** A body as one room's solver has it. */
export class Copy {
  readonly body: Body;
  readonly space: Space;
  readonly rigid: R.RigidBody;
  readonly tags: readonly Tag[];
  readonly scenery: PlacedScenery;
  /** Its route is empty. */
  readonly isHome: boolean;
  /** Its metres for each of the home room's, and for each of a body's at `Traveler.scale` 1. */
  readonly enlargement: number;
  readonly scale: number;
  /** It may be replaced, by one with the same route and scale. */
  sheet: Sheet;
  /** Its place in its space's roll. */
  slot = 0;
  /** Its part of the body's mass and of the say in where the body goes. At 0 it touches nothing and only follows. */
  share: number;
  /** Whether any of it is in front of its sheet's gates. */
  isThere = true;
  /** Whether that may be so by the end of the step. */
  mayArrive = true;
  /** While its body is engaged, the only copies that it may touch. */
  neighbours = new Set<Copy>();
  /** What the body's other copies are bearing for this one, as a force and a torque in its own room. */
  readonly load = vector3();
  readonly twist = vector3();
  readonly #box: Box;
  #isBoxStale = true;
  /** Working space, which only a copy in another sheet than the home one needs. */
  #image: Motion | undefined;
  #filtering: 'none' | 'mounted' | 'engaged' = 'none';

  constructor(body: Body, sheet: Sheet, space: Space) {
    const { Dynamic, KinematicVelocityBased } = space.rapier.RigidBodyType;
    const { entity, parts, isKinematic, locksRotation } = body.build;
    this.body = body;
    this.sheet = sheet;
    this.space = space;
    this.isHome = sheet.route.length === 0;
    this.enlargement = sheet.start.scale;
    this.scale = body.build.scale * sheet.start.scale;
    this.share = this.isHome ? 1 : 0;
    this.#box = { pose: new Similarity(), half: body.bounds.half };
    this.scenery = new PlacedScenery(this);
    this.rigid = space.addBody(isKinematic ? KinematicVelocityBased : Dynamic, sheet.start.times(body.pose));
    this.rigid.userData = this;
    // Without this, Rapier sweeps a fast body against fixed colliders alone.
    this.rigid.enableCcd(true);
    this.rigid.lockRotations(locksRotation, false);
    const enlarge = new Similarity();
    enlarge.scale = sheet.start.scale;
    this.tags = parts.map((part) => {
      return space.add({ ...part, form: mapForm(enlarge, part.form) }, part.sensor ? part.entity : entity, { copy: this }, this.rigid);
    });
    this.#weigh(1);
    space.copies.add(this);
    space.roll.add(this);
  }

  /** The same object each time, as of the last `noteMotion`. */
  get box(): Box {
    const { pose } = this.#box;
    if (this.#isBoxStale) this.body.pose.times(this.body.bounds.pose, pose);
    if (this.#isBoxStale && !this.isHome) this.sheet.start.times(pose, pose);
    this.#isBoxStale = false;
    return this.#box;
  }

  /** Where the body's origin is in this room as the step begins. It is good until the copy is next asked for anything. */
  get origin(): Float64Array {
    const { position } = this.body.pose;
    return this.isHome ? position : this.sheet.start.point(position, this.#working.pose.position);
  }

  /** How far the motion of apertures alone carries it in the coming step. */
  get drift(): number {
    if (this.isHome || this.sheet.isStill) return 0;
    return vec3d.distance(this.sheet.start.point(this.body.pose.position), this.sheet.end.point(this.body.pose.position));
  }

  /** How far off it may touch things in the coming step, with no motion of its own. */
  get leeway(): number {
    return this.drift + (CONTACT_GAP / 2) * this.scale;
  }

  /** Call it once the body has moved, woken or fallen asleep, or the sheet has been replaced. */
  noteMotion(): void {
    this.#isBoxStale = true;
    this.space.roll.note(this);
  }

  isNear(centre: Float64Array, halfSide: number): boolean {
    return vec3d.distance(centre, this.origin) <= this.body.radius * this.sheet.start.scale + 2 * halfSide;
  }

  /** Puts it where the body is, at the start or the end of the step. */
  place(when: 'start' | 'end', seconds: number, wakes: boolean): void {
    const image = this.imageOf(this.body, when, seconds);
    this.space.motions.writePose(this.rigid.handle, image);
    this.setVelocity(image, wakes);
    for (const tag of this.tags) this.space.moved(tag);
  }

  setVelocity(motion: Motion, wakes: boolean): void {
    this.space.motions.writeVelocities(this.rigid.handle, motion);
    if (wakes) this.rigid.wakeUp();
  }

  /** A motion in the home room, as it is in this one. A moving aperture adds its own. It is good until the next call. */
  imageOf(motion: Motion, when: 'start' | 'end', seconds: number): Motion {
    if (this.isHome) return motion;
    const map = this.sheet[when];
    const image = this.#working;
    map.times(motion.pose, image.pose);
    map.vector(motion.velocity, image.velocity);
    map.direction(motion.spin, image.spin);
    this.#addDrift(image, motion.pose, seconds, 1);
    return image;
  }

  /** What the solver has made of it, in its own room. */
  readOwn(out: Motion): Motion {
    return this.space.motions.read(this.rigid.handle, out);
  }

  /** The same, at the end of the step and in the home room. */
  read(out: Motion, seconds: number): Motion {
    const { pose, velocity, spin } = this.readOwn(out);
    if (this.isHome) return out;
    const back = this.sheet.end.inverse(this.#working.pose);
    back.times(pose, pose).scale = 1;
    this.#addDrift(out, pose, seconds, -1);
    back.vector(velocity, velocity);
    back.direction(spin, spin);
    return out;
  }

  setShare(share: number): void {
    this.load.fill(0);
    this.twist.fill(0);
    if (share !== this.share) this.#weigh(share || 1);
    this.share = share;
  }

  /** A force grows with the fourth power of a link's scale, for mass by the third and acceleration by the first. */
  applyForces(): void {
    const { rigid, share, body } = this;
    const { start } = this.sheet;
    rigid.setLinearDamping(body.damping);
    rigid.setAngularDamping(body.angularDamping);
    rigid.resetForces(false);
    rigid.resetTorques(false);
    if (share === 0) return;
    const weighted = vec3d.addScaled(this.load, start.vector(body.gravity), rigid.mass());
    rigid.addForce(xyz(vec3d.addScaled(weighted, start.direction(body.force), share * start.scale ** 4)), false);
    rigid.addTorque(xyz(vec3d.addScaled(this.twist, start.direction(body.torque), share * start.scale ** 5)), false);
  }

  /** The copy of a body that is engaged, or has mounts, has each of its contacts put to the filters. */
  chooseFilters(): void {
    const { isEngaged, mounts } = this.body;
    const filtering = isEngaged ? 'engaged' : mounts.length > 0 ? 'mounted' : 'none';
    if (filtering === this.#filtering) return;
    this.#filtering = filtering;
    if (isEngaged) this.space.engaged.add(this);
    else this.space.engaged.delete(this);
    const { FILTER_CONTACT_PAIRS, FILTER_INTERSECTION_PAIRS, NONE } = this.space.rapier.ActiveHooks;
    for (const { collider } of this.tags) {
      collider.setActiveHooks(filtering === 'none' ? NONE : FILTER_CONTACT_PAIRS | FILTER_INTERSECTION_PAIRS);
      collider.setCollisionGroups(isEngaged ? engagedGroups(this.body.build.entity) : ORDINARY_GROUPS);
    }
  }

  remove(): void {
    this.scenery.clear();
    this.space.remove(this.tags, this.rigid);
    this.space.copies.delete(this);
    this.space.roll.delete(this);
    this.space.engaged.delete(this);
  }

  #weigh(share: number): void {
    for (const { collider, part } of this.tags) if (!part.sensor) collider.setDensity(part.density * share);
    this.rigid.setAdditionalMass(0, false);
    this.rigid.recomputeMassPropertiesFromColliders();
    if (this.rigid.mass() > 0) return;
    this.rigid.setAdditionalMass(BARE_MASS * this.scale ** 3 * share, false);
    this.rigid.recomputeMassPropertiesFromColliders();
  }

  get #working(): Motion {
    this.#image ??= stillMotion();
    return this.#image;
  }

  /** Adds or takes away how something at rest in the home room seems to move in this one. */
  #addDrift({ velocity, spin }: Motion, { position }: Similarity, seconds: number, sign: 1 | -1): void {
    const { start, end, isStill } = this.sheet;
    if (isStill) return;
    vec3d.addScaled(velocity, vec3d.divScalar(vec3d.subtract(end.point(position), start.point(position)), seconds), sign, velocity);
    vec3d.addScaled(spin, vec3d.divScalar(rotationBetween(start.rotation, end.rotation, vector3()), seconds), sign, spin);
  }
}

export function stillMotion(): Motion {
  return { pose: new Similarity(), velocity: vector3(), spin: vector3() };
}
