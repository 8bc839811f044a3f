import {
  Aperture,
  Camera,
  ChildOf,
  combine,
  Hidden,
  InEveryRoom,
  InRoom,
  link,
  PointLight,
  pitch,
  roomOf,
  Similarity,
  Straddling,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ball, box, SETUPS, stage } from './fixture.ts';
import { count, crop, differences, expectAlike, magentaIn, middle } from './pictures.ts';
import { ABOUT_FACE, BAY, enfilade, laidOut, loop, MOVES, twins } from './scenes.ts';

const WHITE = '#ffffff';
const YELLOW = '#ffff00';

/** A pole along Z with a lantern near its far end. */
function carrier(world, room, position) {
  const pole = world.spawn(InRoom(room), Traveler, box(position, [0.3, 0.3, 1.6], WHITE));
  world.spawn(ChildOf(pole), ball([0.2, 0.3, -0.5], 0.25, YELLOW));
  return pole;
}

describe.each(SETUPS)('$name', (setup) => {
  test.each(['turned', 'shrunk', 'moved 300 km'])(
    'a traveler and its child stay in one piece going into a half that is %s',
    async (name) => {
      const { cut, twin, pictures } = await twins(setup, { move: MOVES[name] });
      const poles = [cut, twin].map(({ world, near }) => carrier(world, near, [-0.2, 0.9, 1.2]));
      for (const z of [1.2, 0.7, 0.5, 0.05, 1.2]) {
        [cut, twin].forEach(({ world }, i) => void world.set(poles[i], Transform, { position: [-0.2, 0.9, z] }));
        const [image, wanted] = await pictures({ position: [0.7, 1.5, 1.7], rotation: combine(yaw(0.5), pitch(-0.3)) }, 1 / 60);
        expectAlike(image, wanted, `at ${z}`);
        expect(count(image, YELLOW)).toBeGreaterThan(20);
        expect(cut.world.has(poles[0], Straddling)).toBe(z < 0.8);
      }
    },
  );

  test('seen from the side, a straddler is two parts and no more, and is whole again when the link shuts', async () => {
    const images = [];
    const scene = await stage(setup);
    const { world } = scene;
    const [room, plain] = [scene.room(), scene.room()];
    const end = (z, rotation) => world.spawn(InRoom(room), Aperture, Transform({ position: [0, 0, z], rotation }));
    const entry = end(1, yaw(0));
    link(world, entry, end(-1, ABOUT_FACE));
    carrier(world, room, [0, 0, 1.2]);
    // From between the two planes, both apertures are seen from behind, and so are the open ends of the pole.
    const camera = scene.eye(room, { position: [3, 0, 0], rotation: yaw(Math.PI / 2) });
    images.push(await scene.picture());
    world.set(entry, Aperture, { open: false });
    images.push(await scene.picture());

    const side = (z, length) => world.spawn(InRoom(plain), box([0.15, 0, z], [0, 0.3, length], WHITE));
    const parts = [side(1.5, 1), side(-1.3, 0.6), world.spawn(InRoom(plain), ball([0.2, 0.3, -1.3], 0.25, YELLOW))];
    world.add(camera, InRoom(plain));
    expectAlike(images[0], await scene.picture());
    for (const part of parts) world.despawn(part);
    carrier(world, plain, [0, 0, 1.2]);
    expectAlike(images[1], await scene.picture());
    expect(differences(...images)).toBeGreaterThan(100);
  });

  test.each([0.2, -0.7])('a viewer at z = %d sees its own body down a loop', async (z) => {
    const [looped, twin] = [await loop(setup, 4), await laidOut(setup, 4)];
    const body = (at) => box([0.1, -0.6, at], [0.3, 0.6, 0.3], WHITE);
    const eye = (position) => [Transform({ position }), Camera({ toneMapping: 'none' })];
    looped.world.spawn(ChildOf(looped.world.spawn(InRoom(looped.hall), Traveler, body(z))), eye([0.03, 0.75, 0]));
    twin.put(eye([0.13, 0.15, z]), ...[0, 1, 2, 3, 4].map((depth) => body(z - depth * BAY)));
    const image = await looped.picture();
    expectAlike(image, await twin.picture());
    expect(count(image, WHITE)).toBeGreaterThan(60);
  });

  test.each([
    ['forwards', pitch(-0.2)],
    ['sideways', yaw(Math.PI / 2)],
    ['backwards', ABOUT_FACE],
  ])('creeping through %s, every frame is the twin and none shows the wall behind', async (_, rotation) => {
    const { cut, twin, pictures } = await twins(setup, { size: { width: 64, height: 48 } }, ({ world, camera }) => {
      world.add(camera, Traveler);
      world.set(camera, Transform, { position: [0.2, 1.3, 0.2], rotation });
    });
    let before = 0.2;
    for (const z of [0.08, 0.011, 0.009, 1e-3, 1e-6, -1e-6, -1e-3, -0.009, -0.011, -0.08]) {
      // Moving by a step in the viewer's own frame works on either side of the portal.
      const step = new Similarity();
      step.rotation.set(rotation);
      const local = step.localPoint([0, 0, z - before]);
      for (const { world, camera } of [cut, twin]) {
        const pose = world.get(camera, Transform);
        step.rotation.set(pose.rotation);
        world.set(camera, Transform, { position: [...step.vector(local)].map((lane, i) => lane + pose.position[i]) });
      }
      before = z;
      const [image, wanted] = await pictures(undefined, 1 / 60);
      expectAlike(image, wanted, `at ${z}`);
      expect(magentaIn(image), `at ${z}`).toBe(0);
    }
    expect(roomOf(cut.world, cut.camera)).toBe(cut.far);
  });

  test('meshes and lights can be in every room, or hidden, children included', async () => {
    const scene = await stage(setup);
    const { world } = scene;
    const [near, far] = enfilade(scene, [{ ambient: '#000000' }, { ambient: '#000000' }]);
    world.spawn(InRoom(far), box([0, 0, -1.5], [0.4, 0.4, 0.1], WHITE, { unlit: false }));
    const holder = world.spawn(InRoom(near), Transform);
    world.spawn(ChildOf(holder), box([0.6, 0, -1], [0.3, 0.3, 0.01], YELLOW));
    world.spawn(ChildOf(holder), PointLight({ crossesPortals: false }));
    scene.eye(near);
    async function seen() {
      const image = await scene.picture();
      const [here, beyond] = [66, 48].map((left) => count(crop(image, left, 0, 18, 64), YELLOW) > 0);
      return { here, beyond, isLit: middle(image)[0] > 0 };
    }
    expect(await seen()).toEqual({ here: true, beyond: false, isLit: false });
    world.add(holder, InEveryRoom);
    expect(await seen()).toEqual({ here: true, beyond: true, isLit: true });
    world.add(holder, Hidden);
    expect(await seen()).toEqual({ here: false, beyond: false, isLit: false });
    world.remove(holder, Hidden, InEveryRoom);
    expect(await seen()).toEqual({ here: true, beyond: false, isLit: false });
  });
});
