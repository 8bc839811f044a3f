import { Camera, DirectionalLight, InRoom, Material, PointLight, pitch, Room, SpotLight, Transform } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ball, box, MAGENTA, PLAIN, SETUPS, stage } from './fixture.ts';
import { count, differences, expectAlike, expectColor, middle, pixel, rgb, toByte, toLinear } from './pictures.ts';
import { enfilade, MOVES, twins } from './scenes.ts';

const grey = (light) => Array(3).fill(toByte(light));
const pane = (position, color) => box(position, [0.8, 0.8, 0.02], color, { opacity: 0.5 });

describe.each(SETUPS)('$name', (setup) => {
  test.each([0, 1, 3])('a grey card at depth %d follows the exposure once', async (depth) => {
    const scene = await stage(setup, { width: 16, height: 16 });
    const rooms = enfilade(scene, Array(depth + 1).fill({}));
    scene.world.spawn(InRoom(rooms[depth]), box([0, 0, -1], [3, 3, 0.1], '#767676'));
    const camera = scene.eye(rooms[0]);
    for (const exposure of [1, 0.25, 3]) {
      for (const toneMapping of ['none', 'neutral']) {
        scene.world.set(camera, Camera, { exposure, toneMapping });
        expectColor(middle(await scene.picture()), grey(toLinear(0x76) * exposure));
      }
    }
  });

  test('glass on both sides blends as in the twin, and glass behind either end does not show', async () => {
    const { cut, pictures } = await twins(setup, { isBacked: false });
    const [bare] = await pictures();
    cut.putNear(pane([0, 1.1, -0.4], MAGENTA));
    cut.putFar(pane([0.2, 1.1, 0.4], MAGENTA));
    expect(await cut.picture()).toEqual(bare);

    const glazed = await twins(setup, {}, ({ putNear, putFar }) => {
      putNear(pane([0.3, 1.2, 0.8], '#ff2000'));
      putFar(pane([0, 1.1, -0.5], '#00ff40'), pane([-0.2, 1, -1.2], '#0040ff'));
    });
    const [image, twin] = await glazed.pictures();
    expectAlike(image, twin);
    expect(differences(image, bare)).toBeGreaterThan(300);
  });

  test.each(['turned', 'shrunk'])('fog carries on into a far half that is %s', async (name) => {
    const { cut, pictures } = await twins(setup, { move: MOVES[name], fog: { color: '#e0f0e0', density: 0.12, skyDistance: 15 } });
    expectAlike(...(await pictures({ position: [0.1, 1.2, 0.002], rotation: pitch(-0.4) })));
    expectAlike(...(await pictures({ position: [0.3, 1.4, 2] })));
    expect(count(await cut.picture(), '#d04010')).toBe(0);
  });

  test('each room fogs its own stretch of a ray', async () => {
    const scene = await stage(setup, { width: 33, height: 33 });
    const fogs = [{ color: '#ff0000', density: 0.1 }, { density: 0 }, { color: '#00ff00', density: 0.5 }];
    const rooms = enfilade(
      scene,
      fogs.map((fog) => ({ fog })),
    );
    scene.world.spawn(InRoom(rooms[2]), box([0, 0, -1.5], [3, 3, 1], '#0000ff'));
    scene.eye(rooms[0]);
    const [first, last] = [Math.exp(-0.1 * 2), Math.exp(-0.5 * 1)];
    expectColor(middle(await scene.picture()), [1 - first, first * (1 - last), first * last].map(toByte));
  });
});

describe('a white card that faces the eye', () => {
  /** Head on and fully rough, 96% of the light is spread by Lambert's law, and the rest by GGX, whose lobe there is 1/4π. */
  const REFLECTANCE = 0.96 / Math.PI + 0.04 / (4 * Math.PI);

  async function card() {
    const scene = await stage(PLAIN, { width: 33, height: 33 });
    const room = scene.room({ ambient: '#000000' });
    const entity = scene.world.spawn(InRoom(room), box([0, 0, -2.5], [9, 9, 1], '#ffffff', { unlit: false, roughness: 1 }));
    return { ...scene, hall: room, entity, camera: scene.eye(room) };
  }

  test.each([
    ['a sun by its lux', DirectionalLight({ intensity: 1.5 }), 1.5],
    ['a lamp by the inverse square', PointLight({ intensity: 6 }), 1.5],
    ['a lamp less towards its range', PointLight({ intensity: 6, range: 2.5 }), 1.5 * (1 - 0.8 ** 4)],
    ['a spot fully on its axis', SpotLight({ intensity: 6 }), 1.5],
  ])('is lit by %s, until the light leaves the room', async (_, light, lux) => {
    const { world, hall, picture, room } = await card();
    const entity = world.spawn(InRoom(hall), light);
    expectColor(middle(await picture()), grey(lux * REFLECTANCE));
    world.add(entity, InRoom(room()));
    expectColor(middle(await picture()), grey(0));
    world.add(entity, InRoom(hall));
    expectColor(middle(await picture()), grey(lux * REFLECTANCE));
    world.despawn(entity);
    expectColor(middle(await picture()), grey(0));
  });

  test('is lit by the sum of lamps with and without a range, and a sun, in whatever order they came', async () => {
    const { world, hall, picture } = await card();
    const [ranged, endless] = [PointLight({ intensity: 1, range: 2.5 }), PointLight({ intensity: 1 })];
    for (const light of [DirectionalLight({ intensity: 0.3 }), ranged, endless, ranged, endless]) world.spawn(InRoom(hall), light);
    expectColor(middle(await picture()), grey((0.3 + 0.5 * (1 - 0.8 ** 4) + 0.5) * REFLECTANCE));
  });

  test("is dark outside a spot's cone", async () => {
    const { world, hall, picture } = await card();
    world.spawn(InRoom(hall), SpotLight({ innerAngle: 0.2, outerAngle: 0.2 }));
    const image = await picture();
    expect(pixel(image, 19, 16)[0]).toBeGreaterThan(200);
    expect(pixel(image, 23, 16)[0]).toBe(0);
  });

  test("follows its room's ambient light and its own colour as they change", async () => {
    const { world, hall, entity, picture } = await card();
    await picture();
    world.set(hall, Room, { ambient: '#c08040' });
    expectColor(middle(await picture()), rgb('#c08040'));
    world.set(entity, Material, { color: '#00ff00' });
    expectColor(middle(await picture()), rgb('#008000'));
  });

  test('stays white under more light than a half float holds', async () => {
    const { world, hall, camera, picture } = await card();
    world.spawn(InRoom(hall), DirectionalLight({ intensity: 1e9 }));
    world.set(camera, Camera, { toneMapping: 'neutral' });
    expect(count(await picture(), '#ffffff')).toBe(33 * 33);
  });

  test('keeps highlights apart under the neutral curve', async () => {
    const { world, hall, camera, picture } = await card();
    world.set(hall, Room, { ambient: '#ffffff' });
    const levels = [];
    for (const exposure of [0.9, 1.2, 2.5]) {
      world.set(camera, Camera, { toneMapping: 'neutral', exposure });
      levels.push(middle(await picture())[0]);
    }
    expect(levels[0]).toBeLessThan(levels[1]);
    expect(levels[1]).toBeLessThan(levels[2]);
    expect(levels[2]).toBeLessThan(255);
  });
});

test('panes blend from the farthest, in whatever order they were spawned', async () => {
  const { world, room, eye, picture } = await stage(PLAIN);
  const hall = room({ background: '#000000' });
  for (const thing of [pane([0, 0, -2], '#00ff00'), pane([0, 0, -1], '#ff0000'), ball([0, 0, -3], 0.4, '#0000ff', { opacity: 0.5 })]) {
    world.spawn(InRoom(hall), thing);
  }
  eye(hall);
  expectColor(middle(await picture()), [0.5, 0.25, 0.125].map(toByte));
});

test('a mirrored mesh is lit like a plain one, and shows the same faces', async () => {
  const { world, room, eye, picture } = await stage(PLAIN);
  const hall = room({ ambient: '#202020' });
  world.spawn(InRoom(hall), PointLight({ intensity: 20 }), Transform({ position: [1, 2, 0] }));
  const things = [box([-1, -0.8, -3], [1, 1, 1], '#d04010', { unlit: false }), ball([1, 0, -3], 0.7, '#30b040', { unlit: false })];
  const entities = things.map((thing) => world.spawn(InRoom(hall), thing));
  eye(hall);
  const empty = count(await picture(), '#102030');
  const plain = await picture();
  expect(empty).toBeLessThan(96 * 64 - 500);
  for (const scale of [
    [-1, 1, 1],
    [1, -1, -1],
    [-1, -1, -1],
  ]) {
    for (const entity of entities) world.set(entity, Transform, { scale });
    expectAlike(await picture(), plain, `${scale}`);
  }
});
