import { PhysicsSystems } from '../../../components/physics.ts';
import { PortalSystems } from '../../../components/portal.ts';
import { TransformSystems } from '../../../components/transform.ts';
import { WiringSystems } from '../../../components/wiring.ts';
import type { App } from '../../../engine/app/app.ts';
import { AfterStep, BeforeStep, FixedUpdate, PostUpdate, Update } from '../../../engine/app/frame.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Obey, sharedPlay } from '../plugin.ts';
import { Mirror } from './mirror.ts';
import { dressPlacedNodes } from './nodes.ts';
import { carryGaps, closeGaps } from './smoothing.ts';

export const ClientMirror = resource<Mirror>('Mirror');

/** A run condition for the systems that decide things. It holds on a server and in a game played alone, and not on a client. */
export function isAuthority(world: World): boolean {
  return !world.hasResource(ClientMirror);
}

/** Makes the App a client, which a host then connects through its `ClientMirror`. */
export async function clientPlugin(app: App): Promise<void> {
  await app.addPlugins(sharedPlay);
  const mirror = new Mirror(app.world);
  const { prediction, puppets, replicas } = mirror;
  const beginStep = (): void => mirror.beginStep();
  const obeyLocalPlayer = (): void => prediction.obey();
  const playUpdates = (): void => mirror.playUpdates();
  const dressNodes = (world: World): void => dressPlacedNodes(world, replicas);
  const noteForecasts = (): void => prediction.endStep();
  const sendCommands = (): void => mirror.sendCommands();
  const runIf = (): boolean => !prediction.isReplaying;
  app.world.insertResource(ClientMirror, mirror);
  app.addSystems(BeforeStep, beginStep, { runIf, before: TransformSystems.Propagate });
  app.addSystems(Obey, obeyLocalPlayer);
  app.addSystems(FixedUpdate, [dressNodes, playUpdates], { chain: true, before: PhysicsSystems.Control });
  app.addSystems(FixedUpdate, [puppets.followCrossings, carryGaps], { late: true, after: PortalSystems.Crossing });
  app.addSystems(AfterStep, noteForecasts, { runIf });
  app.addSystems(Update, [sendCommands, closeGaps]);
  app.addSystems(PostUpdate, dressNodes, { late: true, before: TransformSystems.Propagate });
  app.configureSets(FixedUpdate, WiringSystems.Act, { runIf: isAuthority });
}
