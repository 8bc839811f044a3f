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
import { lenderOf } from './borrowed-assets.ts';
import { revive, setAside, wake } from './dormancy.ts';
import { dependantsOf } from './occupants.ts';
import { Residences } from './residences.ts';

/** Ends the loading of entities that are on their way by themselves. */
export const Arrivals = resource('Arrivals', () => new AbortController());

const Placed = query(changed(InRoom, ChildOf, Joint), without(Staged), evenDormant);

/** Whatever is spawned or put into a room that is not resident goes dormant, and whatever is taken out of one wakes. */
export function followArrivals(world: World): void {
  const placed = world.query(Placed).entities;
  for (const entity of placed) if (belongsAwake(world, entity)) bringBack(world, entity);
  for (const entity of world.removed(InRoom)) if (world.isAlive(entity) && belongsAwake(world, entity)) bringBack(world, entity);
  for (const entity of world.removed(ChildOf)) if (world.isAlive(entity) && belongsAwake(world, entity)) bringBack(world, entity);
  if (placed.length === 0) return;
  const leaving = placed.filter((entity) => !belongsAwake(world, entity));
  setAside(world, dependantsOf(world, leaving));
}

function belongsAwake(world: World, entity: Entity): boolean {
  for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, InEveryRoom)) return true;
  const body = world.has(entity, Joint) && world.columns(Joint).a[entity];
  return world.resource(Residences).isResident(roomOf(world, entity) ?? (body ? roomOf(world, body) : null));
}

/** A node that has given back its geometry waits for its file. */
function bringBack(world: World, head: Entity): void {
  if (!world.has(head, Dormant) || world.has(head, Staged)) return;
  const family = dependantsOf(world, [head]);
  if (family.some((member) => lenderOf(world, member))) fetchBack(world, head);
  else wake(world, family);
}

function fetchBack(world: World, head: Entity): void {
  const handle = world.handle(head);
  revive(world, world.resource(Arrivals).signal, {
    entities: () => (handle.entity && belongsAwake(world, head) ? dependantsOf(world, [head]) : []),
    succeed: () => undefined,
    fail: (error) => warnAbout(world, head, { code: 'node-failed', message: (error as Error).message, fix: 'It stays dormant.' }),
  });
}
