// A gun that shoots portals, and a ledge that takes a fling to reach: fall into one on the floor, and fly out of one on the wall.
import {
  type App,
  CollisionStarted,
  component,
  FixedUpdate,
  Name,
  physicsPlugin,
  rimPlugin,
  Startup,
  Update,
  type World,
} from 'transom-engine';
import { Cube, decorateChamber, decorateCubes } from './chamber.ts';
import { claimTaps, Gun, shootPortals } from './gun.ts';
import { hudPlugin, Notice } from './hud.ts';
import { buildPanels, Panel } from './panels.ts';
import { buildVeils, clearVeils } from './veils.ts';

/** A sensor that announces whatever reaches it. */
const Goal = component('gun:Goal');

function announceArrivals(world: World): void {
  for (const { a, b } of world.read(CollisionStarted)) {
    if (world.has(a, Goal) && world.has(b, Name)) world.send(Notice, { text: `The ${world.get(b, Name).value} has reached the ledge.` });
  }
}

export default async function game(app: App): Promise<void> {
  await app.addPlugins(physicsPlugin, rimPlugin);
  app.register(Cube, Goal, Gun, Panel);
  app.addSystems(Startup, [claimTaps, buildPanels, buildVeils, decorateChamber, decorateCubes]);
  app.addSystems(FixedUpdate, shootPortals);
  app.addSystems(Update, [clearVeils, announceArrivals]);
  if (typeof document !== 'undefined') await app.addPlugins(hudPlugin);
}
