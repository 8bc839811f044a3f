import { quatd, vec3d } from 'wgpu-matrix';
import type { Body } from './body.ts';
import { type Copy, type Motion, stillMotion } from './copy.ts';
import { timesMatrix } from './rapier.ts';

/**
 * Moving a Rapier body wakes all that it touches. So copies that differ by less than this, in metres and metres a second
 * at a scale of 1, are only given the same velocity, and can fall asleep.
 */
const AGREEMENT = { distance: 1e-3, speed: 0.02 };

/** The part of each correction that goes on as a standing force. More would ring. */
const CARRIED = 0.5;

/** Metres a second squared, at a scale of 1. A correction beyond twice this, or twice the body's gravity, is an impact and no load. */
const ORDINARY_GRAVITY = 9.81;

/** Makes one motion out of those of the copies that share a body's mass, and brings them back to it. */
export function mergeCopies(body: Body, sharers: readonly Copy[], seconds: number): void {
  const motions = sharers.map((copy) => copy.read(stillMotion(), seconds));
  const stopped = motions.filter((motion) => wasStopped(body, motion, seconds));
  const nearest = stopped.sort((a, b) => strideOf(body, a) - strideOf(body, b)).slice(0, 1);
  averagePoses(nearest.length > 0 ? nearest : motions, body);
  average(motions, 'velocity', body.velocity);
  average(motions, 'spin', body.spin);

  const gravity = Math.max(vec3d.length(body.gravity), ORDINARY_GRAVITY * body.build.scale);
  const correction = Math.max(...motions.map((motion) => speedBetween(body, motion)));
  for (const copy of sharers) {
    if (correction <= 2 * gravity * seconds) carryLoad(copy, seconds);
    copy.applyForces();
  }
  const apart = Math.max(...motions.map(({ pose }) => body.distanceFrom(pose)));
  const agree = correction <= AGREEMENT.speed * body.build.scale && apart <= AGREEMENT.distance * body.build.scale;
  for (const copy of sharers) {
    if (!agree) copy.place('end', seconds, copy.rigid.isSleeping());
    else if (!copy.rigid.isSleeping()) copy.setVelocity(copy.imageOf(body, 'end', seconds), false);
  }
}

/** Continuous collision detection leaves a body at the point of impact, with the velocity that it had. */
function wasStopped(body: Body, motion: Motion, seconds: number): boolean {
  const expected = vec3d.length(motion.velocity) * seconds;
  const slack = Math.min(...body.bounds.half) / 2 + vec3d.length(motion.spin) * body.radius * seconds;
  return strideOf(body, motion) < expected - slack;
}

function strideOf(body: Body, { pose }: Motion): number {
  return vec3d.distance(pose.position, body.pose.position);
}

function averagePoses(motions: readonly Motion[], { pose }: Body): void {
  pose.position.fill(0);
  pose.rotation.fill(0);
  for (const { pose: other } of motions) {
    vec3d.addScaled(pose.position, other.position, 1 / motions.length, pose.position);
    // A quaternion and its negative are one rotation, and must not cancel.
    quatd.add(pose.rotation, quatd.mulScalar(other.rotation, quatd.dot(pose.rotation, other.rotation) < 0 ? -1 : 1), pose.rotation);
  }
  quatd.normalize(pose.rotation, pose.rotation);
}

function average(motions: readonly Motion[], lane: 'velocity' | 'spin', out: Float64Array): void {
  out.fill(0);
  for (const motion of motions) vec3d.addScaled(out, motion[lane], 1 / motions.length, out);
}

function speedBetween(body: Body, { velocity, spin }: Motion): number {
  return vec3d.distance(velocity, body.velocity) + vec3d.distance(spin, body.spin) * body.radius;
}

/** Without this, a copy that is held up only by the others falls a little in each step, and the body sags. */
function carryLoad(copy: Copy, seconds: number): void {
  const { rigid, load, twist } = copy;
  const own = copy.readOwn(stillMotion());
  const merged = copy.imageOf(copy.body, 'end', seconds);
  vec3d.addScaled(load, vec3d.subtract(merged.velocity, own.velocity), (CARRIED * rigid.mass()) / seconds, load);
  if (copy.body.build.locksRotation) return;
  vec3d.addScaled(twist, timesMatrix(rigid.effectiveAngularInertia(), vec3d.subtract(merged.spin, own.spin)), CARRIED / seconds, twist);
}
