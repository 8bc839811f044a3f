import { FirstPersonSystems } from '../../components/first-person.ts';
import { NetSystems, Player } from '../../components/net.ts';
import { PhysicsSystems } from '../../components/physics.ts';
import { PortalSystems } from '../../components/portal.ts';
import type { App } from '../../engine/app/app.ts';
import { FixedUpdate } from '../../engine/app/frame.ts';
import { addRule, runSchedule } from '../../engine/app/schedules.ts';
import { schedule } from '../../engine/app/system.ts';
import type { World } from '../../engine/ecs/world.ts';
import { physicsPlugin } from '../characters/plugin.ts';
import { netLevelTypes } from './level-types.ts';

/** Takes the place of `FirstPersonSystems.Walk`. It is a schedule, so that what is added to it later still runs before the game. */
export const Obey = schedule('Obey');

/** What a server and its clients have in common. Players are obeyed before the game's systems run, whichever is added first. */
export async function sharedPlay(app: App): Promise<void> {
  const { Predict } = NetSystems;
  await app.addPlugins(physicsPlugin, netLevelTypes);
  app.register(Player);
  addRule(app.world, FixedUpdate, { members: [obeyPlayers], options: { inSet: Predict, before: FirstPersonSystems.Walk }, isFirst: true });
  app.configureSets(FixedUpdate, FirstPersonSystems.Walk, { runIf: () => false });
  app.configureSets(FixedUpdate, [PhysicsSystems.Control, PhysicsSystems.Step, PortalSystems.Crossing], { inSet: Predict });
  app.configureSets(FixedUpdate, Predict, {});
}

function obeyPlayers(world: World): void {
  runSchedule(world, Obey);
}
