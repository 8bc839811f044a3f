import {
  Aperture,
  animationPlugin,
  Camera,
  InRoom,
  LightBudget,
  link,
  Material,
  Mesh,
  modelPlugin,
  ParticleEmitter,
  PointLight,
  particlePlugin,
  picture,
  Rim,
  Room,
  rimPlugin,
  Sky,
  Text,
  Transform,
  Traveler,
  textPlugin,
  yaw,
} from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { figure } from '../animation/figure.ts';
import { box } from '../render/fixture.ts';

export const GREEN = {
  name: 'green',
  code: 'fn paint(site: Site, s: Surface) -> Surface { var out = s; out.color = vec3f(0, 1, 0); return out; }',
};

export const everyFeature = (base) => [nodeFiles({ base }), modelPlugin, animationPlugin, particlePlugin, rimPlugin, textPlugin];

export function twoRooms(world) {
  const [near, far] = ['#102030', '#803020'].map((background) => world.spawn(Room({ background })));
  const end = (room, z, rotation) =>
    world.spawn(InRoom(room), Aperture({ width: 2, height: 2 }), Transform({ position: [0, 0, z], rotation }));
  const [entry, exit] = [end(near, -2, yaw(0)), end(far, 0, yaw(Math.PI))];
  link(world, entry, exit);
  const eye = world.spawn(InRoom(near), Transform({ position: [0.2, 0.1, 0] }), Camera({ toneMapping: 'none' }), Traveler);
  world.spawn(InRoom(far), box([0.5, -0.5, -2], [0.6, 0.6, 0.6], '#20c0c0'));
  return { near, far, entry, exit, eye };
}

/** Something of all that the renderer holds. A `lively` one has particles too, and a box halfway through the portal. */
export function furnished(world, { lively = true } = {}) {
  const rooms = twoRooms(world);
  const { near, far, entry, eye } = rooms;
  const checks = picture({ width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) });
  world.configure(LightBudget, { shadowSize: 256 });
  world.add(far, Sky);
  world.add(entry, Rim);
  world.set(eye, Camera, { bloom: 0.3, ambientOcclusion: 1 });
  world.spawn(InRoom(near), Transform({ position: [0, -1.1, -1] }), Mesh({ size: [6, 0.2, 2] }), Material({ colorMap: { image: checks } }));
  if (lively) world.spawn(InRoom(near), Transform({ position: [-0.4, -0.6, -1.9] }), Mesh({ size: [0.3, 0.3, 1] }), Traveler);
  world.spawn(InRoom(near), Transform({ position: [-0.5, 0.5, -1] }), PointLight({ intensity: 3, range: 5, shadows: true }));
  world.spawn(InRoom(near), Transform({ position: [1.6, 0.5, -2] }), Text({ text: 'Hi', size: 0.5, unlit: true }));
  if (lively) world.spawn(InRoom(far), Transform({ position: [0.5, 0.3, -1] }), ParticleEmitter({ rate: 30, image: checks }));
  figure(world, [InRoom(far), Transform({ position: [-0.6, -1, -1.5] })]);
  return rooms;
}
