import { App, corePlugins, loadLevel, physicsPlugin, Warn, yaw } from 'transom-engine';
import { onTestFinished } from 'vitest';

export const ABOUT_FACE = yaw(Math.PI);

export const box = (name, position, size, color = '#808080', rest = {}) => ({
  name,
  ...rest,
  Transform: { position, ...rest.Transform },
  Mesh: { size },
  Material: { color, ...rest.Material },
});

/** Two rooms, and a door flush on a wall of each. The far room and its door are `scale` times the size. */
export function twoRooms({ scale = 1, link = {}, near = {}, far = {}, outline = {}, farRoom = {} } = {}) {
  const Aperture = { width: 1.2, height: 2.2, ...outline };
  const there = { position: [0, 1.1 * scale, 3 * scale], rotation: ABOUT_FACE, scale: [scale, scale, scale], ...far };
  return [
    { name: 'hall', Room: {}, Interior: { size: [6, 4, 6] } },
    { name: 'den', Room: farRoom, Interior: { size: [6 * scale, 4 * scale, 6 * scale], walls: '#4060c0' } },
    { name: 'in', InRoom: 'hall', Transform: { position: [0, 1.1, -3], ...near }, Aperture, PortalLink: { to: 'out', ...link } },
    { name: 'out', InRoom: 'den', Transform: there, Aperture },
  ];
}

export async function appWith(entities, plugins = physicsPlugin) {
  const app = await new App({ maxEntities: 2 * entities.length + 64 }).addPlugins(corePlugins, plugins);
  onTestFinished(() => app.dispose());
  app.world.insertResource(Warn, (fault) => {
    throw new Error(fault.message);
  });
  return { app, world: app.world, named: loadLevel(app.world, { format: 1, entities }).named };
}
