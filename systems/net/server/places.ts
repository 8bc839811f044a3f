// A player's place is their avatar, written as a level would have it: where it is, how large and how fast, and the game's own components.
import { FirstPerson } from '../../../components/first-person.ts';
import { Unregistered } from '../../../components/level.ts';
import { Player } from '../../../components/net.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Traveler } from '../../../components/portal.ts';
import { InRoom } from '../../../components/room.ts';
import { Transform } from '../../../components/transform.ts';
import { NAMESPACED } from '../../../engine/app/registry.ts';
import { type ComponentType, componentValue } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { mapLeaves } from '../../../engine/ecs/map-leaves.ts';
import { parseFields, type Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Fault } from '../../../engine/error.ts';
import { EmbeddedAssets } from '../../levels/embedded-assets.ts';
import { levelComponents } from '../../levels/format.ts';
import type { Keys } from '../../saves/keys.ts';
import { Scribe } from '../../saves/scribe.ts';
import { warnAbout } from '../../warn-about.ts';

/** The rest of an avatar comes from the level each time, so that a revision to it reaches those who return. */
const WHEREABOUTS = new Map<ComponentType, readonly string[]>([
  [InRoom, ['target']],
  [Transform, ['position', 'rotation', 'scale']],
  [Traveler, ['scale', 'gravity']],
  [RigidBody, ['velocity']],
  [FirstPerson, ['pitch']],
]);

export function writePlace(world: World, keys: Keys, avatar: Entity): string {
  const scribe = new Scribe(world, keys, '');
  const json: Record<string, unknown> = {};
  for (const type of world.componentsOf(avatar)) {
    const isTheGames = (NAMESPACED.test(type.name) && type !== Player) || type === Unregistered;
    const kept = WHEREABOUTS.get(type) ?? (isTheGames ? Object.keys(type.fields) : undefined);
    const values = kept && world.get(avatar, type);
    if (values) scribe.write(json, avatar, type, Object.fromEntries(kept.map((key) => [key, values[key]])));
  }
  return JSON.stringify({ components: json, assets: scribe.assets });
}

/** Puts the avatar back where it was. If that room has gone, or it `startsAgain`, it takes only the game's components. */
export function restorePlace(world: World, keys: Keys, avatar: Entity, place: string, startsAgain: boolean): void {
  const { components, assets } = JSON.parse(place) as { components: Values; assets: Values };
  const [embedded, types] = [new EmbeddedAssets(assets), new Map(levelComponents(world).map((type) => [type.name, type]))];
  const room = components[InRoom.name];
  const isBack = !startsAgain && (room === undefined || keys.entityOf(room as string) !== undefined);
  if (isBack) world.remove(avatar, InRoom);
  for (const [name, written] of Object.entries(components)) {
    const type = types.get(name);
    if (!type || (WHEREABOUTS.has(type) && !(isBack && (type === InRoom || world.has(avatar, type))))) continue;
    const faults: Fault[] = [];
    const input = Object.entries(type.kind === 'relation' ? { target: written } : (written as Values)).filter(
      ([key]) => key in type.fields,
    );
    const resolved = mapLeaves(type.fields, Object.fromEntries(input), name, (value, { kind }, field) =>
      kind === 'asset' ? embedded.resolve(value, field, faults) : (keys.entityOf(value as string) ?? null),
    );
    const base = world.has(avatar, type) ? world.get(avatar, type) : type.defaults;
    const values = { ...base, ...parseFields(type.fields, resolved, name, faults, base) };
    for (const fault of faults) warnAbout(world, avatar, fault);
    if (type.kind !== 'relation' || values.target) world.add(avatar, componentValue(type, values));
  }
  keepUnknown(
    world,
    avatar,
    Object.entries(components).filter(([name]) => !types.has(name)),
  );
}

/** The server may have been started without the game that wrote them. */
function keepUnknown(world: World, avatar: Entity, unknown: readonly (readonly [string, unknown])[]): void {
  if (unknown.length > 0)
    world.add(avatar, Unregistered({ components: unknown.map(([name, json]) => ({ name, json: JSON.stringify(json) })) }));
}
