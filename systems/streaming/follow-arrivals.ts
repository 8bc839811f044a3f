import { Staged } from '../../components/level.ts';
import { Joint } from '../../components/physics.ts';
import { InRoom } from '../../components/room.ts';
import { ChildOf } from '../../components/transform.ts';
import { InEveryRoom } from '../../components/visibility.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, evenDormant, query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';
import { warnAbout } from '../warn-about.ts';
import { awaitsFile } from './borrowed-assets.ts';
import { revive, setAside, wake } from './dormancy.ts';
import { dependantsOf, familiesOf } from './occupants.ts';
import { Residences } from './residences.ts';

/** Ends the loading of entities that are on their way by themselves. */
export const Arrivals = resource('Arrivals', () => new AbortController());

/** Whether an entity belongs awake depends on these. */
const PLACING = [InRoom, ChildOf, InEveryRoom, Joint];
const Placed = query(changed(InRoom, ChildOf, InEveryRoom, Joint), without(Staged), evenDormant);

/** Whatever is spawned or put into a room that is not resident goes dormant, and whatever is taken out of one wakes. */
export function followArrivals(world: World): void {
  follow(world, world.query(Placed).entities);
  for (const type of PLACING) follow(world, world.removed(type));
}

function follow(world: World, entities: readonly Entity[]): void {
  if (entities.length === 0) return;
  const leaving: Entity[] = [];
  const fetched = new Set<Entity>();
  for (const entity of entities) {
    if (!world.isAlive(entity) || world.has(entity, Staged) || fetched.has(entity)) continue;
    if (!belongsAwake(world, entity)) leaving.push(entity);
    else if (world.has(entity, Dormant)) for (const member of bringBack(world, entity)) fetched.add(member);
  }
  setAside(world, dependantsOf(world, leaving));
}

function belongsAwake(world: World, entity: Entity): boolean {
  for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, InEveryRoom)) return true;
  const body = world.has(entity, Joint) && world.columns(Joint).a[entity];
  return world.resource(Residences).isResident(roomOf(world, entity) ?? (body ? roomOf(world, body) : null));
}

/** Returns its family, which wakes at once unless a node of it must wait for its file. */
function bringBack(world: World, head: Entity): Entity[] {
  const family = familiesOf(world, [head]);
  if (family.some((member) => awaitsFile(world, member))) fetchBack(world, head);
  else wake(world, family);
  return family;
}

function fetchBack(world: World, head: Entity): void {
  const handle = world.handle(head);
  revive(world, world.resource(Arrivals).signal, {
    entities: () => (handle.entity && belongsAwake(world, head) ? familiesOf(world, [head]) : []),
    succeed: () => undefined,
    fail: (error) => warnAbout(world, head, { code: 'node-failed', message: (error as Error).message, fix: 'It stays dormant.' }),
  });
}
