// A step writes to every waking body's components. Were that taken for a game's edit, each would be checked and read back again.
import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { ChildOf, GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { Simulation } from './simulation.ts';

const Changed = query(RigidBody, changed(RigidBody, Traveler, GlobalTransform));

/** Run as a system, it gives each change once. */
function changedBodies(world: World): readonly Entity[] {
  world.run(propagateTransforms);
  return world.query(Changed).entities;
}

export function noteEdits(world: World): void {
  const { edited } = world.resource(Simulation);
  for (const entity of world.run(changedBodies)) edited.add(entity);
}

/** What `write` changes is not noted, unless the body has a parent, whose scale may stretch it differently once it has turned. */
export function writeUnnoted(world: World, write: (world: World) => void): void {
  const { edited } = world.resource(Simulation);
  noteEdits(world);
  write(world);
  for (const entity of world.run(changedBodies)) if (world.has(entity, ChildOf)) edited.add(entity);
}
