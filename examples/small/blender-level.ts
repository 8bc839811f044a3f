// A Blender level: rooms, portals, colliders and the player are custom properties in one exported file.
import { type App, Model, modelPlugin, physicsPlugin } from 'transom-engine';

export default async function blenderLevel(app: App): Promise<void> {
  const { world } = await app.addPlugins(modelPlugin, physicsPlugin);
  // examples/blender/build.py makes the file, and docs/models.md lists its properties.
  world.spawn(Model({ src: 'rooms.glb' }));
}
