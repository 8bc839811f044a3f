import { Character } from '../../components/character.ts';
import { Mesh } from '../../components/mesh.ts';
import { Collider, RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { ChildOf, GlobalTransform, Transform } from '../../components/transform.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { familyOf } from '../transform/hierarchy.ts';
import { radiusOf } from './box.ts';
import { buildBody, isOutgrown } from './build-body.ts';
import { bodyEntityOf, moverOf } from './ownership.ts';
import { globalMatrix, hasStretch, rigidFrame, samePose, stretchOf } from './poses.ts';
import { solidPart } from './prepare-solid.ts';
import { Simulation } from './simulation.ts';
import { Solid } from './solid.ts';
import { Spaces } from './space.ts';
import { readState } from './sync-bodies.ts';

const Reshaped = query(Collider, changed(Collider, Mesh));
const Reparented = query(changed(ChildOf, Character));
const Recast = query(added(RigidBody, Traveler));
const Moved = query(Collider, changed(GlobalTransform));
const MovedChildren = query(ChildOf, changed(Transform));
/** The loss of one of these may change which body a whole family belongs to, or its kind. */
const DEFINING = [ChildOf, Character, RigidBody, Traveler];
/** Empty between calls. */
const Stale = resource('Stale', () => new Set<Entity>());

/** Makes, remakes and removes solids and bodies until they match the world's entities. */
export function syncColliders(world: World): void {
  const simulation = world.resource(Simulation);
  const stale = world.resource(Stale);
  findStale(world, stale);
  if (stale.size === 0) return;
  const bodies = new Set<Entity | null | undefined>();
  for (const entity of stale) {
    stale.delete(entity);
    const body = bodyEntityOf(world, entity);
    bodies.add(body).add(simulation.owners.get(entity));
    if (simulation.bodies.has(entity)) bodies.add(entity);
    simulation.removeSolid(entity);
    if (!body && world.has(entity, Collider) && !world.has(entity, Dormant)) buildSolid(world, entity);
  }
  for (const entity of bodies) {
    if (entity && bodyEntityOf(world, entity) === entity) readState(world, buildBody(world, entity), true);
    else if (entity) simulation.removeBody(entity);
  }
}

function findStale(world: World, stale: Set<Entity>): void {
  const { bodies, solids, owners, edited } = world.resource(Simulation);
  for (const entity of world.removed(Collider)) stale.add(entity);
  for (const entity of world.query(Reshaped)) stale.add(entity);
  for (const entity of world.removed(Mesh)) if (isPhysical(world, entity)) stale.add(entity);
  for (const type of DEFINING) for (const entity of world.removed(type)) addFamily(world, entity, stale);
  for (const entity of world.query(Reparented)) addFamily(world, entity, stale);
  for (const entity of world.query(Recast)) addFamily(world, entity, stale);
  for (const entity of edited) {
    if (!world.has(entity, RigidBody)) continue;
    const body = bodies.get(entity);
    if (body ? isOutgrown(world, body) : bodyEntityOf(world, entity) === entity) addFamily(world, entity, stale);
  }
  for (const entity of world.query(MovedChildren)) {
    if (!bodies.has(entity)) for (const member of familyOf(world, entity)) if ((owners.get(member) ?? member) !== member) stale.add(member);
  }
  for (const entity of world.query(Moved)) {
    if (owners.has(entity) || stale.has(entity)) continue;
    const solid = solids.get(entity);
    if (!solid || !follows(world, entity, solid)) stale.add(entity);
  }
}

function addFamily(world: World, head: Entity, stale: Set<Entity>): void {
  for (const member of familyOf(world, head)) if (isPhysical(world, member)) stale.add(member);
}

function isPhysical(world: World, entity: Entity): boolean {
  return world.has(entity, Collider) || world.has(entity, RigidBody) || world.resource(Simulation).bodies.has(entity);
}

/** Sets a kinematic solid gliding to where its entity is. Returns false if the solid must be made again. */
function follows(world: World, entity: Entity, solid: Solid): boolean {
  const simulation = world.resource(Simulation);
  const { room, jumps } = world.columns(GlobalTransform);
  const { origin } = solid;
  if (room[entity] !== solid.space.room || jumps[entity] !== origin.jumps || !hasStretch(world, entity, origin.stretch)) return false;
  const frame = rigidFrame(globalMatrix(world, entity));
  if (samePose(frame, solid.target ?? solid.frame)) return true;
  if (!solid.isKinematic) return false;
  solid.glideTo(frame, simulation.nextStamp());
  simulation.gliding.add(solid);
  return true;
}

function buildSolid(world: World, entity: Entity): void {
  const simulation = world.resource(Simulation);
  const { room, jumps } = world.columns(GlobalTransform);
  const frame = rigidFrame(globalMatrix(world, entity));
  const part = solidPart(world, entity);
  if (!part) return;
  const space = world.resource(Spaces).of(room[entity]);
  const origin = { mover: moverOf(world, entity), stretch: stretchOf(world, entity), jumps: jumps[entity] };
  const solid = new Solid(space, part, frame, origin, simulation.nextStamp());
  simulation.solids.set(entity, solid);
  for (const copy of space.copies) {
    if (!simulation.awake.has(copy.body) && copy.isNear(solid.form.pose.position, radiusOf(solid.form))) simulation.wake(copy.body);
  }
}
