// Which components clients are sent. It follows from their declarations: all that a level can name, less those listed here.
import { Listener } from '../../components/audio.ts';
import { Steering } from '../../components/character.ts';
import { HoldMemory, JointMemory, RoomMemory, TravelerMemory } from '../../components/memory.ts';
import { Name } from '../../components/name.ts';
import { ServerOnly } from '../../components/net.ts';
import { Force, Joint } from '../../components/physics.ts';
import { PortalLink } from '../../components/portal.ts';
import { KeepResident } from '../../components/streaming.ts';
import type { App } from '../../engine/app/app.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { levelComponents } from '../levels/format.ts';

/** Only the server's simulation needs most of these. Links are sent apart, since each client has its own. */
const UNSHARED: readonly ComponentType[] = [
  ...[Force, Joint, Steering, KeepResident, Listener, ServerOnly, PortalLink],
  ...[HoldMemory, JointMemory, RoomMemory, TravelerMemory],
];

const Secrets = resource('SecretComponents', () => new Set<{ readonly name: string }>());

/** Has the server keep these registered components or settings of the game's to itself. They are still saved. */
export function keepSecret({ world }: App, ...types: { readonly name: string }[]): void {
  for (const type of types) world.resource(Secrets).add(type);
}

export function isSecret(world: World, name: string): boolean {
  return [...world.resource(Secrets)].some((type) => type.name === name);
}

export function sharedTypes(world: World): ComponentType[] {
  return [Name, ...levelComponents(world)].filter((type) => !UNSHARED.includes(type) && !isSecret(world, type.name));
}

export function signatureOf({ fields }: ComponentType): string {
  return Object.entries(fields)
    .map(([name, { kind }]) => `${name}: ${kind}`)
    .sort()
    .join(', ');
}
