import { Aperture, Camera, Collider, Hidden, InRoom, link, Mesh, query, Rim, rimPlugin, Transform, unlink, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { box, MAGENTA, PLAIN, SETUPS, stage } from '../render/fixture.ts';
import { differences, expectAlike, expectColor, magentaIn, pixel, rgb, toByte, toLinear } from '../render/pictures.ts';
import { ABOUT_FACE, MOVES, twins } from '../render/scenes.ts';

const ORANGE = '#ff8000';
const BLACK = '#000000';
const BEYOND = '#0000ff';

/** A linked aperture at the origin of a black room, seen so that a metre there is 32 pixels. */
async function framed(setup = PLAIN) {
  const scene = await stage({ ...setup, plugins: rimPlugin });
  const { world } = scene;
  const hall = scene.room({ background: BLACK });
  const far = scene.room({ background: BEYOND });
  const door = world.spawn(InRoom(hall), Aperture({ width: 2, height: 1 }), Rim({ color: ORANGE, width: 0.25 }));
  const exit = world.spawn(InRoom(far), Aperture({ width: 2, height: 1 }));
  link(world, door, exit);
  const camera = scene.eye(hall, { position: [0, 0, 2] }, { fovY: 2 * Math.atan(0.5) });
  return { ...scene, hall, far, door, exit, camera };
}

/** How many pixels' worth of orange there is. Nothing else has any red. */
const areaIn = ({ data }) => data.reduce((sum, byte, at) => (at % 4 === 0 ? sum + toLinear(byte) : sum), 0);

/** In pixels. The rim is the mostly orange ones: a rectangular band round a hole of this half size. It laps the outline by one. */
function expectBand(image, [centreX, centreY], [halfWidth, halfHeight], width) {
  const places = Array.from({ length: image.width * image.height }, (_, at) => [at % image.width, Math.floor(at / image.width)]);
  const offsetOf = ([x, y]) => Math.max(Math.abs(x + 0.5 - centreX) - halfWidth, Math.abs(y + 0.5 - centreY) - halfHeight);
  const band = places.filter((place) => offsetOf(place) > 0 && offsetOf(place) < width);
  expect(places.filter(([x, y]) => pixel(image, x, y)[0] > 128)).toEqual(band);
  expectColor(pixel(image, centreX + halfWidth + 2, centreY), rgb(ORANGE));
  expectColor(pixel(image, centreX, centreY), rgb(BEYOND));
}

test('a rim follows its fields and its aperture', async () => {
  const { world, door, exit, camera, picture, stats } = await framed();
  const reshape = (values) => [door, exit].map((end) => world.set(end, Aperture, values));
  const plain = await picture();
  expectBand(plain, [48, 32], [31, 15], 8);
  expect([world.query(query(Mesh)).length, world.query(query(Collider)).length]).toEqual([0, 0]);
  await picture();
  expect(stats.uploadedBytes).toBe(0);

  world.set(door, Rim, { inset: 1 });
  expectBand(await picture(), [48, 32], [25, 9], 8);

  world.set(door, Rim, { inset: 0, softness: 1 });
  const soft = await picture();
  for (let out = 0; out < 8; out++) expect(toLinear(pixel(soft, 79 + out, 32)[0])).toBeCloseTo(1 - (out + 0.5) / 8, 1);

  world.set(door, Rim, { softness: 0, glow: 3 });
  world.set(camera, Camera, { exposure: 1 / 8 });
  const halved = rgb(ORANGE).map((byte) => toByte(toLinear(byte) / 2));
  expectColor(pixel(await picture(), 84, 32), halved);

  world.set(camera, Camera, { exposure: 1 });
  world.set(door, Rim, { glow: 0 });
  reshape({ shape: 'ellipse', width: 1.5 });
  expect(areaIn(await picture()) / (Math.PI * (31 * 23 - 23 * 15))).toBeCloseTo(1, 1);

  reshape({ shape: 'rectangle', width: 2 });
  world.set(door, Transform, { position: [0.5, 0, 0], scale: [0.5, 0.5, 0.5] });
  expectBand(await picture(), [64, 32], [15, 7], 4);
});

test.each(['rectangle', 'ellipse'])('no hairline of wall shows between a rim and its %s', async (shape) => {
  const { world, hall, door, exit, picture } = await framed();
  for (const end of [door, exit]) world.set(end, Aperture, { shape });
  world.spawn(InRoom(hall), box([0, 0, -0.5], [40, 40, 1], '#00ff00'));
  world.set(door, Rim, { color: BLACK, width: 2 });
  world.set(door, Transform, { position: [0.5 / 32, 0.5 / 32, 0] });
  const { data } = await picture();
  expect(Math.max(...data.filter((_, at) => at % 4 === 1))).toBeLessThanOrEqual(1);
});

test('it shows from the front only, and while shut only if asked', async () => {
  const { world, door, exit, picture } = await framed();
  const shows = async () => areaIn(await picture()) > 0;
  const steps = [
    [() => world.set(door, Transform, { rotation: ABOUT_FACE }), false],
    [() => world.set(door, Transform, { rotation: yaw(0) }), true],
    [() => world.set(exit, Aperture, { open: false }), true],
    [() => world.set(door, Rim, { whileShut: false }), false],
    [() => world.set(exit, Aperture, { open: true }), true],
    [() => world.add(door, Hidden), false],
    [() => world.remove(door, Hidden), true],
    [() => unlink(world, door), false],
    [() => world.set(door, Rim, { whileShut: true }), true],
    [() => world.remove(door, Rim), false],
    [() => world.add(door, Rim), true],
    [() => world.despawn(door), false],
  ];
  for (const [step, wanted] of steps) {
    step();
    expect(await shows(), String(step)).toBe(wanted);
  }
});

test('a rim thinner than a pixel keeps its brightness as it drifts', async () => {
  const { world, door, picture } = await framed();
  world.set(door, Rim, { width: 0.2 / 32 });
  for (const pixels of [0, 0.3, 0.6]) {
    world.set(door, Transform, { position: [pixels / 32, pixels / 32, 0] });
    expect(areaIn(await picture()) / (0.2 * 2 * (64 + 32))).toBeCloseTo(1, 1);
  }
});

test.each([PLAIN, SETUPS[0]])('it wins against a flush wall from any distance and angle, and loses to a post: $name', async (setup) => {
  const { world, hall, door, exit, camera, picture } = await framed(setup);
  const wall = world.spawn(InRoom(hall), box([0, 0, -0.5], [40, 40, 1], BLACK));
  for (const open of [true, false]) {
    world.set(exit, Aperture, { open });
    for (const distance of [0.05, 0.4, 3, 40, 900]) {
      for (const angle of [0, 0.7, -1.4]) {
        const position = [1.1 + distance * Math.sin(angle), 0.1, distance * Math.cos(angle)];
        world.set(camera, Transform, { position, rotation: yaw(angle) });
        world.set(camera, Camera, { fovY: Math.min(1.2, 12 / distance) });
        world.add(wall, Hidden);
        const bare = await picture();
        world.remove(wall, Hidden);
        const note = `open: ${open}, ${distance} m, ${angle} radians`;
        expect(areaIn(bare), note).toBeGreaterThan(3);
        expect(areaIn(await picture()), note).toBeCloseTo(areaIn(bare), 1);
      }
    }
  }
  world.set(camera, Transform, { position: [0, 0, 2], rotation: yaw(0) });
  world.set(camera, Camera, { fovY: 1 });
  world.set(door, Rim, { inset: 0.5 });
  world.spawn(InRoom(hall), box([0, 0, 0.05], [9, 9, 0.02], BLACK));
  expect(areaIn(await picture())).toBe(0);
});

test('neither the rim of the exit nor one in its plane or behind it shows in the view', async () => {
  const { world, far, exit, camera, picture } = await framed();
  const rim = Rim({ color: MAGENTA, width: 0.3, inset: 1 });
  for (const z of [2, 0.02]) {
    world.set(camera, Transform, { position: [0.8, 0, z], rotation: yaw(0.3) });
    const wanted = await picture();
    world.add(exit, rim);
    const others = [0, -0.01].map((back) => world.spawn(InRoom(far), rim, Transform({ position: [-0.5, 0, back], rotation: ABOUT_FACE })));
    expect(differences(await picture(), wanted)).toBe(0);
    world.remove(exit, Rim);
    for (const other of others) world.despawn(other);
  }
});

test.each(['shrunk', 'moved 300 km'])('a rim on a wall is the same in a half that is %s', async (name) => {
  const { pictures } = await twins({ ...PLAIN, plugins: rimPlugin }, { move: MOVES[name], fog: { density: 0.02 } }, ({ putFar }) => {
    const rim = [Aperture({ height: 1, shape: 'ellipse' }), Rim({ color: '#ffffff', width: 0.25 })];
    putFar(box([0, 1, -1.6], [3, 2, 0.2], '#204020'), [Transform({ position: [0, 1, -1.5] }), rim]);
  });
  const [image, wanted] = await pictures();
  expectAlike(image, wanted);
  expect(magentaIn(image)).toBe(0);
  expect(image.data.filter((byte, at) => at % 4 === 0 && byte > 235).length).toBeGreaterThan(50);
});
