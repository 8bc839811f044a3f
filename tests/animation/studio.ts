import { animationPlugin, combine, DirectionalLight, geometry, InRoom, Material, Mesh, pitch, Transform, yaw } from 'transom-engine';
import { SETUPS, stage } from '../render/fixture.ts';
import { expectAlike } from '../render/pictures.ts';
import { deformedOnCpu, figure } from './figure.ts';

export const [FULL, , PLAIN_ONCE, PLAIN] = SETUPS.map((setup) => ({ ...setup, plugins: animationPlugin }));

const LIT = { unlit: false, roughness: 0.5 };

/** Two rooms with the same light: one for the figure, and one for a plain mesh to compare it with. */
export async function studio() {
  const scene = await stage(PLAIN);
  const { world } = scene;
  const [room, other] = [0, 1].map(() => scene.room({ ambient: '#303030' }));
  for (const each of [room, other]) {
    world.spawn(InRoom(each), Transform({ rotation: combine(yaw(0.9), pitch(-0.6)) }), DirectionalLight({ intensity: 2 }));
  }
  const camera = scene.eye(room, { position: [1.7, 0.8, -0.3], rotation: yaw(Math.PI / 2) });

  /** The figure's picture, which must be that of a plain mesh made of `lists`: by default, the figure deformed on the CPU. */
  async function expectDrawnAs(parts, lists = () => deformedOnCpu(world, parts), seconds = 0) {
    const image = await scene.picture(seconds);
    const plain = world.spawn(InRoom(other), Mesh({ geometry: geometry(lists()) }), Material(world.get(parts.body, Material)));
    world.add(camera, InRoom(other));
    expectAlike(image, await scene.picture());
    world.add(camera, InRoom(room));
    world.despawn(plain);
    return image;
  }

  function model(options = {}, pose = {}) {
    const parts = figure(world, [InRoom(room), Transform(pose)], { finish: LIT, ...options });
    world.despawn(parts.lantern);
    return parts;
  }
  return { ...scene, camera, model, expectDrawnAs };
}
