import { mat4d, vec3d } from 'wgpu-matrix';
import { Character } from '../../components/character.ts';
import { Bounds, Mesh } from '../../components/mesh.ts';
import { Puppet } from '../../components/net.ts';
import { Collider, RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { familyOf } from '../transform/hierarchy.ts';
import { Body, type Build } from './body.ts';
import { cornersOfBox, poseAt } from './box.ts';
import { Copy } from './copy.ts';
import { capsuleForm, type Form } from './form.ts';
import { canCross } from './ownership.ts';
import { type Part, readPart } from './part.ts';
import { globalMatrix, hasStretch, readPose, stretchOf } from './poses.ts';
import { homeSheet } from './sheets.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

/** Makes an entity's body, in place of any that it had. It is at rest until its state is read. */
export function buildBody(world: World, entity: Entity): Body {
  const simulation = world.resource(Simulation);
  const former = simulation.bodies.get(entity);
  simulation.removeBody(entity);
  // With the spread first, V8 would give every build a hidden class of its own, and reading one would be many times slower.
  const body = new Body({ entity, parts: partsOf(world, entity), stretch: stretchOf(world, entity), ...traitsOf(world, entity) });
  const { room, parts } = body.build;
  readPose(world, entity, body.pose);
  body.copies = [new Copy(body, homeSheet(room), world.resource(Spaces).of(room))];
  if (former) body.thresholds = former.thresholds;
  simulation.bodies.set(entity, body);
  simulation.recopied.add(entity);
  for (const part of parts) simulation.owners.set(part.entity, entity);
  if (!world.has(entity, Mesh)) lendBounds(world, body);
  if (body.build.isTraveler) centrePivot(world, body);
  return body;
}

/** Whether something has changed about an entity that its body cannot follow. */
export function isOutgrown(world: World, { build }: Body): boolean {
  const { room, isKinematic, isTraveler, locksRotation, scale } = traitsOf(world, build.entity);
  const isSame = room === build.room && isKinematic === build.isKinematic && isTraveler === build.isTraveler && scale === build.scale;
  return !isSame || locksRotation !== build.locksRotation || !hasStretch(world, build.entity, build.stretch);
}

function traitsOf(world: World, entity: Entity): Omit<Build, 'entity' | 'parts' | 'stretch'> {
  const { type, lockRotation } = world.columns(RigidBody);
  return {
    room: world.columns(GlobalTransform).room[entity],
    isKinematic: type[entity] === 'kinematic' || world.has(entity, Puppet),
    isTraveler: canCross(world, entity),
    locksRotation: lockRotation[entity] === 1 || world.has(entity, Character),
    scale: world.has(entity, Traveler) ? world.columns(Traveler).scale[entity] : 1,
  };
}

function partsOf(world: World, entity: Entity): Part[] {
  const toBody = readPose(world, entity).inverse().matrix();
  const members = familyOf(world, entity).filter((member) => world.has(member, Collider) && !world.has(member, Dormant));
  const parts = members.flatMap((member) => readPart(world, member, mat4d.multiply(toBody, globalMatrix(world, member))) ?? []);
  return world.has(entity, Character) ? [...figureOf(world, entity), ...parts] : parts;
}

/** A character's trunk begins a step above its feet. It stands on rays, so its legs are only there to set off a pressure plate. */
function figureOf(world: World, entity: Entity): Part[] {
  const { height, radius, stepHeight, mass } = world.get(entity, Character);
  const length = Math.max(height - stepHeight, 2 * radius);
  const size = new Similarity();
  size.scale = stretchOf(world, entity)[1];
  const capsuleUpTo = (top: number): Form => capsuleForm(radius, length, size.times(poseAt([0, top - length / 2, 0])));
  const density = mass / (Math.PI * radius * radius * (length - (2 * radius) / 3));
  const trunk = { entity, form: capsuleUpTo(height), sensor: false, friction: 0, restitution: 0, density, isSlippery: true };
  return [trunk, { ...trunk, form: capsuleUpTo(length), sensor: true, isLegs: true }];
}

/** An origin at a body's foot is level with a sill, where rounding would decide whether it passes. Such a body crosses by its middle. */
function centrePivot(world: World, { bounds, build }: Body): void {
  const middle = bounds.pose.position;
  const isOnSurface = middle.some((lane, i) => Math.abs(lane) > 0.9 * bounds.half[i]);
  if (!isOnSurface || world.get(build.entity, Traveler).pivot.some(Boolean)) return;
  const inRoom = readPose(world, build.entity).point(middle);
  world.set(build.entity, Traveler, { pivot: vec3d.transformMat4(inRoom, mat4d.inverse(globalMatrix(world, build.entity))) });
}

/** Portals go by `Bounds` to know when a traveler is clear of an aperture, and a body with no mesh has none of its own. */
function lendBounds(world: World, { bounds, build }: Body): void {
  const corners = cornersOfBox(bounds).map((corner) => vec3d.divide(corner.map(Math.abs), build.stretch));
  const halfSize = corners.reduce((most, corner) => vec3d.max(most, corner));
  if (halfSize.every(Number.isFinite)) world.add(build.entity, componentValue(Bounds, { halfSize, radius: vec3d.length(halfSize) }));
}
