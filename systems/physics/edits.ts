// A step writes to every waking body's components. Were that taken for a game's edit, each would be checked and read back again.
import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { ChildOf, GlobalTransform } from '../../components/transform.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { Simulation } from './simulation.ts';

const Changed = query(RigidBody, changed(RigidBody, Traveler, GlobalTransform));
/** A parent's scale may stretch a body differently once it has turned. */
const ChangedChildren = query(RigidBody, ChildOf, changed(GlobalTransform));
/** Which changes count. */
const Watch = resource('Watch', () => ({ query: Changed }));

/** Run as a system, it sees each change once. */
function takeChanges(world: World): void {
  const { edited } = world.resource(Simulation);
  world.run(propagateTransforms);
  for (const entity of world.query(world.resource(Watch).query).entities) edited.add(entity);
}

export function noteEdits(world: World): void {
  world.resource(Watch).query = Changed;
  world.run(takeChanges);
}

/** What `write` changes is not noted, unless the body has a parent. */
export function writeUnnoted(world: World, write: (world: World) => void): void {
  noteEdits(world);
  write(world);
  world.resource(Watch).query = ChangedChildren;
  world.run(takeChanges);
}
