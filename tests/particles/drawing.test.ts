import {
  Camera,
  combine,
  Hidden,
  InEveryRoom,
  InRoom,
  ParticleEmitter,
  PortalLink,
  particlePlugin,
  picture,
  pitch,
  query,
  roll,
  Transform,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { box, MAGENTA, PLAIN, SETUPS, stage } from '../render/fixture.ts';
import { count, differences, expectAlike, expectColor, magentaIn, middle, pixel, rgb, toByte } from '../render/pictures.ts';
import { MOVES, twins } from '../render/scenes.ts';

const [WHITE, RED, GREEN, BLUE] = ['#ffffff', '#ff0000', '#00ff00', '#0000ff'];
const pictureOf = (width, ...colors) =>
  picture({ width, height: colors.length / width, data: Uint8Array.from(colors.flatMap((color) => [...rgb(color), 255])) });
const SOLID = pictureOf(1, WHITE);

/** One square sprite that stays where it is put, and is half way through a life of two seconds. */
const sprite = (position, values = {}, rotation?) => [
  Transform({ position, rotation }),
  ParticleEmitter({ rate: 0, bursts: [{ count: 1 }], prewarm: 1, speed: [0, 0], spread: 0, size: [1, 1], image: SOLID, ...values }),
];

/** A black room seen from its origin, through a lens that makes a metre at z = -2 sixteen pixels. */
async function darkroom(settings = {}) {
  const scene = await stage(PLAIN);
  await scene.app.addPlugins(particlePlugin);
  const room = scene.room({ background: '#000000', ...settings });
  const camera = scene.eye(room, {}, { fovY: Math.PI / 2 });
  const put = (...things) => things.map((thing) => scene.world.spawn(InRoom(room), thing));
  /** A picture of these things alone. */
  async function show(...things) {
    const entities = put(...things);
    const image = await scene.picture();
    for (const entity of entities) scene.world.add(entity, Hidden);
    return image;
  }
  return { ...scene, hall: room, camera, put, show };
}

async function particleTwins(setup, options, furnish?) {
  const pair = await twins(setup, options, furnish);
  for (const { app } of [pair.cut, pair.twin]) await app.addPlugins(particlePlugin);
  return pair;
}

const Linked = query(PortalLink);
const AHEAD = [0, 0, -2];

describe('a sprite', () => {
  test('has the size, colour and opacity of its age', async () => {
    const { show } = await darkroom();
    expect(count(await show(sprite(AHEAD, { sizeOverLife: [1, 3] })), WHITE)).toBe(32 * 32);
    const fading = { colorOverLife: [RED, BLUE], color: '#ffff00', opacity: 0.5, opacityOverLife: [1, 1, 0.5, 0], intensity: 3 };
    expectColor(middle(await show(sprite(AHEAD, fading))), [toByte(0.5 * 3 * 0.5 * 0.75), 0, 0]);
  });

  test('with no picture is a soft dot', async () => {
    const image = await (await darkroom()).show(sprite(AHEAD, { image: null, size: [2, 2] }));
    for (const x of [48, 56, 62, 70]) {
      const dome = Math.max(1 - ((x - 47.5) ** 2 + 0.25) / 256, 0);
      expectColor(pixel(image, x, 32), Array(3).fill(toByte(dome * dome)));
    }
  });

  test('hides what is behind it or adds to it, under the fog', async () => {
    const { show } = await darkroom({ fog: { color: BLUE, density: 0.2 } });
    const wall = box([0, 0, -3.5], [9, 9, 1], GREEN);
    const [atSprite, atWall] = [Math.exp(-0.4), Math.exp(-0.6)];
    const blended = [atSprite / 2, atWall / 2, (1 - atSprite) / 2 + (1 - atWall) / 2];
    expectColor(middle(await show(wall, sprite(AHEAD, { color: RED, opacity: 0.5 }))), blended.map(toByte));
    const added = [atSprite / 2, atWall, 1 - atWall];
    expectColor(middle(await show(wall, sprite(AHEAD, { color: RED, opacity: 0.5, blend: 'additive' }))), added.map(toByte));
  });

  test('however many add up, blooms white and not black', async () => {
    const { show, world, camera } = await darkroom();
    world.set(camera, Camera, { bloom: 0.05 });
    expectColor(middle(await show(sprite(AHEAD, { bursts: [{ count: 300 }], blend: 'additive', intensity: 1000 }))), rgb(WHITE));
  });

  test('is upright, spins counter-clockwise, and is stretched with its top leading', async () => {
    const { show } = await darkroom();
    const image = pictureOf(1, RED, RED, GREEN, GREEN);
    expectColor(pixel(await show(sprite(AHEAD, { image })), 48, 26), rgb(RED));
    expectColor(pixel(await show(sprite(AHEAD, { image, angle: [1, 1], spin: [Math.PI / 2 - 1, Math.PI / 2 - 1] })), 42, 32), rgb(RED));
    const streak = (values) => show(sprite([-2, 0, -2], { speed: [2, 2], stretch: 1, ...values }, roll(-Math.PI / 2)));
    expectColor(pixel(await streak({ image }), 68, 32), rgb(RED));
    expect(count(await streak({}), WHITE)).toBe(48 * 16);
  });

  test('shows one frame of a sheet, with none of its neighbours', async () => {
    const { show } = await darkroom();
    const image = pictureOf(2, WHITE, RED, GREEN, BLUE);
    const frame = (values, fps = null) => show(sprite(AHEAD, { image, sheet: { columns: 2, rows: 2, fps }, ...values }));
    expect(count(await frame({ prewarm: 0.6 }), RED)).toBe(256);
    expect(count(await frame({ prewarm: 1.1 }), GREEN)).toBe(256);
    expect(count(await frame({ prewarm: 1.5 }, 5), BLUE)).toBe(256);
  });

  test('fades near a mesh behind it and near the eye if it is soft, and only then costs a pass', async () => {
    const { show, stats } = await darkroom();
    const wall = box([0, 0, -3], [9, 9, 1], '#000000');
    expectColor(middle(await show(wall, sprite(AHEAD))), rgb(WHITE));
    const { passes } = stats;
    expectColor(middle(await show(wall, sprite(AHEAD, { softness: 2 }))), Array(3).fill(toByte(0.25)));
    expect(stats.passes).toBe(passes + 1);
    expectColor(middle(await show(sprite(AHEAD, { softness: 4 }))), Array(3).fill(toByte(0.5)));
    await show(sprite([0, 0, 9], { softness: 2 }));
    expect(stats.passes).toBe(passes);
  });

  test('obeys Hidden and InEveryRoom', async () => {
    const scene = await darkroom();
    const emitter = scene.world.spawn(InRoom(scene.room()), sprite(AHEAD));
    const shown = async () => count(await scene.picture(), WHITE);
    expect(await shown()).toBe(0);
    scene.world.add(emitter, InEveryRoom);
    expect(await shown()).toBe(256);
    scene.world.add(emitter, Hidden);
    expect(await shown()).toBe(0);
  });

  test('keeps its picture until the last particle of a despawned emitter has died', async () => {
    const scene = await darkroom();
    await scene.frame();
    const bare = scene.stats.pictureBytes;
    const [emitter] = scene.put(sprite(AHEAD, { image: pictureOf(1, RED), prewarm: 1.7 }));
    await scene.frame();
    scene.world.despawn(emitter);
    expect(count(await scene.picture(0.2), RED)).toBe(256);
    expect(scene.stats.pictureBytes).toBeGreaterThan(bare);
    expect(count(await scene.picture(0.2), RED)).toBe(0);
    expect(scene.stats.pictureBytes).toBe(bare);
  });
});

describe('order', () => {
  test('sprites with different pictures are sorted among each other and among glass', async () => {
    const { show } = await darkroom();
    const veil = (z, color) => sprite([0, 0, z], { image: pictureOf(1, color), opacity: 0.5 });
    const image = await show(veil(-1, RED), veil(-4, BLUE), veil(-3, RED), box(AHEAD, [2, 2, 0.01], GREEN, { opacity: 0.5 }));
    expectColor(middle(image), [1 / 2 + 1 / 8, 1 / 4, 1 / 16].map(toByte));
  });

  test('thousands from several emitters are one draw', async () => {
    const scene = await darkroom();
    await scene.frame();
    const bare = scene.stats.drawCalls;
    const dust = { bursts: [{ count: 1500 }], shape: 'box', size: [0.01, 0.01] };
    scene.put(sprite(AHEAD, dust), sprite(AHEAD, { ...dust, seed: 1, image: null, blend: 'additive' }));
    await scene.frame();
    expect(scene.stats).toMatchObject({ drawCalls: bare + 1, triangles: 6000 });
  });
});

describe('the twin law', () => {
  const PLUME = {
    rate: 25,
    prewarm: 3,
    lifetime: [2, 3],
    speed: [1, 1.5],
    spread: 0.15,
    size: [0.15, 0.4],
    spin: [-2, 2],
    colorOverLife: ['#ffff00', '#00ffff'],
    image: SOLID,
    opacity: 0.6,
  };
  const plumes = (scene) => {
    scene.putNear([Transform({ position: [-0.3, 1.4, 1], rotation: pitch(-Math.PI / 2) }), ParticleEmitter(PLUME)]);
    const sparks = { ...PLUME, seed: 1, rate: 8, size: [0.1, 0.1], stretch: 0.3, blend: 'additive', image: null };
    scene.putFar([Transform({ position: [0.3, 0.6, -1.5], rotation: pitch(Math.PI / 2) }), ParticleEmitter(sparks)]);
  };

  test.each([
    ['turned', PLAIN],
    ['turned', SETUPS[0]],
    ['shrunk', PLAIN],
    ['enlarged', PLAIN],
    ['moved 300 km', PLAIN],
  ])('plumes that blow both ways through a gate whose far half is %s look like their twin, in fog', async (name, setup) => {
    const { cut, twin, pictures } = await particleTwins(setup, { move: MOVES[name], fog: { density: 0.1 } });
    const [bare] = await pictures();
    for (const scene of [cut, twin]) plumes(scene);
    const [image, wanted] = await pictures(undefined, 0.1);
    expectAlike(image, wanted);
    expect(differences(image, bare)).toBeGreaterThan(150);
  });

  const ASLANT = { position: [1.2, 1.5, 1.6], rotation: combine(yaw(0.65), pitch(-0.2)) };
  const SQUARE_ON = { position: [0, 1.1, 2], rotation: yaw(0) };

  test.each([
    ['two-way', {}, [ASLANT, SQUARE_ON]],
    ['one-way', { oneWay: true }, [ASLANT]],
  ])('one sprite is whole at every stage of passing a %s link', async (_, options, poses) => {
    const { cut, twin, pictures } = await particleTwins(PLAIN, { move: MOVES.enlarged, isBacked: false });
    for (const entity of cut.world.query(Linked)) cut.world.set(entity, PortalLink, options);
    const values = { speed: [1, 1], prewarm: 0, opacity: 0.7, size: [0.8, 0.8] };
    for (const { putNear } of [cut, twin]) putNear(sprite([0, 1.1, 0.25], values, pitch(-Math.PI / 2)));
    const [bare] = await pictures(ASLANT);
    let z = 0.25;
    for (const next of [0.1, 0.0008, 0.0003, 0, -0.0003, -0.0008, -0.1, -0.3]) {
      const [image] = await pictures(ASLANT, z - next);
      expect(differences(image, bare)).toBeGreaterThan(300);
      for (const pose of poses) expectAlike(...(await pictures(pose)), `at ${next} m`);
      z = next;
    }
  });

  test('a sprite that pokes through the wall beside the opening shows in it', async () => {
    const { pictures } = await particleTwins(PLAIN, {}, ({ putNear }) => putNear(sprite([0.9, 1.1, 0.35], { size: [2, 2], opacity: 0.7 })));
    expectAlike(...(await pictures({ position: [-1.2, 1.5, 1.6], rotation: combine(yaw(-0.65), pitch(-0.2)) })));
    expectAlike(...(await pictures(ASLANT)));
  });

  test.each([PLAIN, SETUPS[0]])('nothing behind an exit shows, on a $name', async (setup) => {
    const { cut, pictures } = await particleTwins(setup, { isBacked: false });
    cut.putFar(sprite([0, 1.1, 0.02], { color: MAGENTA }), sprite([0, 1.1, 0.6], { color: MAGENTA, blend: 'additive' }));
    cut.putNear(sprite([0, 1.1, -0.02], { color: MAGENTA }));
    for (const z of [2.6, 0.03]) {
      const [image, wanted] = await pictures({ position: [0, 1.1, z], rotation: yaw(0) });
      expect(magentaIn(image)).toBe(0);
      expectAlike(image, wanted);
    }
  });

  test('soft sprites on each side fade against a floor beyond the gate as in the twin', async () => {
    const { cut, twin, pictures } = await particleTwins(PLAIN, { move: MOVES.enlarged });
    const [bare] = await pictures();
    for (const { putNear, putFar } of [cut, twin]) {
      putNear(sprite([0, 0.5, 0.3], { softness: 1.5, color: RED }));
      putFar(sprite([0, 0.6, -1], { softness: 1.5 }));
    }
    const [image, wanted] = await pictures();
    expectAlike(image, wanted);
    expect(differences(image, bare)).toBeGreaterThan(200);
  });

  test('sprites and glass on both sides blend in the order of their twin', async () => {
    const { pictures } = await particleTwins(PLAIN, { move: MOVES.shrunk }, ({ putNear, putFar }) => {
      putNear(sprite([0, 1.1, 1], { color: RED, opacity: 0.5 }), box([0.2, 1.1, 0.6], [1, 1, 0.01], GREEN, { opacity: 0.5 }));
      putFar(sprite([0, 1.1, -0.5], { color: BLUE, opacity: 0.5 }), box([0, 1.3, -1], [1, 1, 0.01], WHITE, { opacity: 0.5 }));
    });
    expectAlike(...(await pictures()));
  });
});
