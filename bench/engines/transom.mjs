// Builds a scene's description in Transom, by the public API alone.
import * as T from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { BACKGROUND, LENS, ROUGHNESS, SHADOW_SIZE, SPOT, STEP } from './settings.mjs';

const LIGHTS = { point: T.PointLight, spot: (light) => T.SpotLight({ ...light, ...SPOT }), sun: T.DirectionalLight };

export async function transom(device, scene, { size, samples, crossesPortals = false }) {
  const app = new T.App({ maxEntities: 2 ** 19 });
  const { world } = app;
  const surface = new ImageSurface(device, () => world.resource(T.Screen));
  await app.addPlugins(T.corePlugins, T.animationPlugin, T.renderPlugin({ device, surface, samples }));
  world.configure(T.Screen, size);
  world.configure(T.ViewBudget, { maxViews: scene.views, maxDepth: 250, minShare: 0 });
  world.configure(T.LightBudget, { shadowSize: SHADOW_SIZE });
  populate(world, scene, crossesPortals);
  const stats = world.resource(T.Stats);
  const dispose = () => [app.dispose(), surface.destroy()];
  return { app, stats, views: () => stats.views, frame: () => app.update(STEP), read: () => surface.read(), dispose };
}

export function populate(world, { rooms, camera }, crossesPortals) {
  const made = new Map();
  const once = (description, make) => made.get(description) ?? made.set(description, make(description)).get(description);
  const entities = rooms.map(({ ambient }) => world.spawn(T.Room({ ambient, background: BACKGROUND })));
  const put = (index, { position, rotation }, ...parts) =>
    world.spawn(T.InRoom(entities[index]), T.Transform({ position, rotation }), parts);
  const doors = rooms.map((room, i) => room.doors.map((door) => put(i, door, T.Aperture({ width: door.width, height: door.height }))));
  for (const [i, room] of rooms.entries()) {
    for (const [side, { to }] of room.doors.entries()) T.link(world, doors[i][side], doors[to[0]][to[1]]);
    for (const thing of room.things) put(i, thing, meshOf(thing, once));
    for (const figure of room.figures ?? []) rig(world, put(i, figure), figure, once(figure.kind, assetsOf));
    for (const { type, position, rotation, ...light } of room.lights)
      put(i, { position, rotation }, LIGHTS[type]({ ...light, crossesPortals }));
  }
  put(0, camera, T.Camera({ ...LENS, toneMapping: 'none' }));
}

function meshOf({ size, geometry, texels, color, roughness = ROUGHNESS }, once) {
  const colorMap = texels ? { image: once(texels, (data) => T.picture({ width: 16, height: 16, data })) } : null;
  return [T.Mesh(geometry ? { geometry: once(geometry, T.geometry) } : { size }), T.Material({ color, roughness, colorMap })];
}

function assetsOf({ geometry, bones: count, gap, sway }) {
  const bones = Array.from({ length: count }, (_, i) => `bone${i}`);
  const inverseBinds = bones.flatMap((_, i) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -i * gap, 0, 1]);
  const clip = T.clip({ name: 'Sway', channels: bones.map((bone) => ({ bone, property: 'rotation', ...sway })) });
  return { geometry: T.geometry(geometry), skeleton: T.skeleton({ bones, inverseBinds }), clip };
}

function rig(world, rig, { kind, time, color }, { geometry, skeleton, clip }) {
  world.add(rig, T.Rig({ clips: [clip] }), T.Animator({ clip: 'Sway', time }));
  let parent = rig;
  for (const name of skeleton.bones) {
    parent = world.spawn(T.ChildOf(parent), T.Bone({ rig, name }), T.Transform({ position: [0, parent === rig ? 0 : kind.gap, 0] }));
  }
  world.spawn(T.ChildOf(rig), T.Mesh({ geometry }), T.Material({ color, roughness: ROUGHNESS }), T.Skin({ rig, skeleton }));
}
