import type * as R from '@dimforge/rapier3d-compat';
import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import type { JointMemory } from '../../components/memory.ts';
import type { Joint } from '../../components/physics.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Copy } from './copy.ts';
import { globalMatrix, readPose } from './poses.ts';
import { AT_REST, type RapierModule, xyz, xyzw } from './rapier.ts';
import type { Route } from './route.ts';
import type { Space } from './space.ts';

export type JointValues = typeof Joint.defaults & { readonly a: Entity; readonly b: Entity };

/** Where a joint holds one of its ends: a point in the entity's coordinates, and a turn from its rigid pose that puts X along the axis. */
export interface Grip {
  readonly entity: Entity;
  readonly point: Float64Array;
  readonly turn: Float64Array;
}

/** One end of a joint, in one room's solver. */
export interface End {
  readonly rigid: R.RigidBody;
  /** The entity whose rigid pose `rigid` has, and how much larger it is there than at home. */
  readonly entity: Entity;
  readonly scale: number;
}

/** A `Joint`, and the Rapier joints that stand for it: one in each room where both its ends have a copy. */
export class Tie {
  values: JointValues;
  readonly grips: readonly [Grip, Grip];
  /** From the room of `a` to that of `b`. */
  route: Route;
  knots: { readonly space: Space; readonly joint: R.ImpulseJoint; readonly copies: readonly Copy[] }[] = [];
  /** Stands in for a `b` that is no body. */
  peg: { readonly space: Space; readonly rigid: R.RigidBody } | undefined;
  /** The `Traveler.scale` of `a` for which the joint's lengths were given. */
  readonly scale: number;

  /** With no memory, the joint is at rest with its ends as they are now. */
  constructor(world: World, values: JointValues, scale: number, memory?: typeof JointMemory.defaults) {
    const { a, b, anchor, otherAnchor, axis } = values;
    const where = vec3d.transformMat4([...anchor], globalMatrix(world, a));
    const point = otherAnchor ? Float64Array.from(otherAnchor) : vec3d.transformMat4(where, mat4d.inverse(globalMatrix(world, b)));
    const turn = quatd.rotationTo([1, 0, 0], vec3d.length([...axis]) > 0 ? vec3d.normalize([...axis]) : [0, 1, 0]);
    this.values = values;
    this.scale = memory?.scale ?? scale;
    this.route = (memory?.route ?? []) as Route;
    this.grips = [
      { entity: a, point: Float64Array.from(anchor), turn },
      memory
        ? { entity: b, point: Float64Array.from(memory.point), turn: Float64Array.from(memory.turn) }
        : { entity: b, point, turn: readPose(world, b).inverse().orientation(readPose(world, a).orientation(turn)) },
    ];
  }

  get memory(): typeof JointMemory.defaults {
    const { point, turn } = this.grips[1];
    return { route: this.route, scale: this.scale, point: [point[0], point[1], point[2]], turn: [turn[0], turn[1], turn[2], turn[3]] };
  }

  /** Whether new values leave its grips as they are, so that it need not forget where it started. */
  gripsAlike({ a, b, type, anchor, otherAnchor, axis }: JointValues): boolean {
    const old = this.values;
    return [a, b, type, anchor, otherAnchor, axis].join(';') === [old.a, old.b, old.type, old.anchor, old.otherAnchor, old.axis].join(';');
  }

  /** `size` is the scale of the copy of `a`, and `share` the part of the joint's strength that this knot has. */
  knot(world: World, space: Space, ends: readonly [End, End], size: number, share: number, copies: readonly Copy[]): void {
    const scale = size / this.scale;
    const joint = space.physics.createImpulseJoint(describe(space.rapier, this.values, scale, share), ends[0].rigid, ends[1].rigid, true);
    joint.setLocalFrame1(...frameOf(world, this.grips[0], ends[0]));
    joint.setLocalFrame2(...frameOf(world, this.grips[1], ends[1]));
    joint.setContactsEnabled(this.values.collide);
    const { type, limits, motorSpeed } = this.values;
    if (type === 'hinge' || type === 'slider') {
      const unit = type === 'slider' ? scale : 1;
      if (limits) (joint as R.UnitImpulseJoint).setLimits(Math.min(...limits) * unit, Math.max(...limits) * unit);
      if (motorSpeed !== null) (joint as R.UnitImpulseJoint).configureMotorVelocity(motorSpeed * unit, MOTOR_GAIN);
    }
    this.knots.push({ space, joint, copies });
  }

  untie(): void {
    for (const { space, joint, copies } of this.knots.splice(0)) {
      // Rapier takes a joint away with either of its bodies.
      if (copies.every((copy) => space.copies.has(copy))) space.physics.removeImpulseJoint(joint, true);
      space.stir();
    }
    this.peg?.space.remove([], this.peg.rigid);
    this.peg = undefined;
  }
}

/** The share of its shortfall in speed that a motor makes up each second. */
const MOTOR_GAIN = 1000;

function describe(
  { JointData }: RapierModule,
  { type, length, stiffness, damping }: JointValues,
  scale: number,
  share: number,
): R.JointData {
  const axis = { x: 1, y: 0, z: 0 };
  const upright = { ...AT_REST, w: 1 };
  if (type === 'fixed') return JointData.fixed(AT_REST, upright, AT_REST, upright);
  if (type === 'hinge') return JointData.revolute(AT_REST, AT_REST, axis);
  if (type === 'slider') return JointData.prismatic(AT_REST, AT_REST, axis);
  if (type === 'ball') return JointData.spherical(AT_REST, AT_REST);
  if (type === 'rope') return JointData.rope(length * scale, AT_REST, AT_REST);
  return JointData.spring(length * scale, stiffness * share * scale ** 3, damping * share * scale ** 3, AT_REST, AT_REST);
}

function frameOf(world: World, { entity, point, turn }: Grip, end: End): [R.Vector, R.Rotation] {
  const toEnd = readPose(world, end.entity).inverse();
  const anchor = vec3d.mulScalar(toEnd.point(vec3d.transformMat4(point, globalMatrix(world, entity))), end.scale);
  return [xyz(anchor), xyzw(toEnd.orientation(readPose(world, entity).orientation(turn)))];
}
