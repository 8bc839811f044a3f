// A hut that is bigger inside, and a corridor with no end. level.json has the rooms and portals; this plugin adds physics and scenery.
import { type App, component, field, physicsPlugin, query, Startup, type World } from 'transom-engine';
import { corridor } from './corridor.ts';
import { hall } from './hall.ts';
import { meadow } from './meadow.ts';
import { Site } from './site.ts';

const Scenery = component('hut:Scenery', { kind: field.choice(['meadow', 'hall', 'corridor']) });
const Rooms = query(Scenery);
const BUILDERS = { meadow, hall, corridor };

function buildScenery(world: World): void {
  for (const room of world.query(Rooms)) BUILDERS[world.get(room, Scenery).kind](new Site(world, room));
}

export default async function game(app: App): Promise<void> {
  await app.addPlugins(physicsPlugin);
  app.register(Scenery).addSystems(Startup, buildScenery);
}
