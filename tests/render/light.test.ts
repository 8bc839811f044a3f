import {
  Aperture,
  ChildOf,
  combine,
  DirectionalLight,
  FixedUpdate,
  InRoom,
  LightBudget,
  link,
  Mesh,
  PointLight,
  PortalLink,
  pitch,
  SpotLight,
  Time,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { PLAIN, stage } from './fixture.ts';
import { DEPTH, LIT, litIn, matt, nightTwins, yards } from './night.ts';
import { differences, expectAlike, expectColor, middle } from './pictures.ts';
import { ABOUT_FACE, MOVES } from './scenes.ts';

const shadows = true;
const posts = ({ put }) => [put[0](matt([0.3, 0.5, 0.9], [0.25, 1, 0.25])), put[1](matt([-0.3, 0.4, -1.2], [0.4, 0.8, 0.4]))];

const LAMPS = {
  'a bulb before the door': ({ put }) => put[0]([Transform({ position: [0.6, 1.7, 2] }), PointLight({ shadows, intensity: 25 })]),
  'a spot beyond it': ({ put, scales }) =>
    put[1]([
      Transform({ position: [-0.6, 1.9, -3], rotation: combine(ABOUT_FACE, pitch(-0.4)) }),
      SpotLight({ shadows, intensity: 40 * scales[1] ** 2, range: 12 * scales[1], outerAngle: 0.6 }),
    ]),
  // Outdoors, each room has the sun. What comes through the door takes the place of what the aperture keeps out.
  'a low sun': ({ world, put, rooms }) => {
    world.configure(LightBudget, { shadowSize: 512 });
    const sun = () => [
      Transform({ rotation: combine(yaw(2.8), pitch(-0.7)) }),
      DirectionalLight({ shadows, intensity: 3, shadowDistance: 60 }),
    ];
    for (const i of rooms[0] === rooms[1] ? [0] : [0, 1]) put[i](sun());
  },
};

test.each(Object.keys(LAMPS).flatMap((lamp) => ['shrunk', 'enlarged', 'laid on its back'].map((move) => [lamp, move])))(
  '%s lights both yards and casts shadows in both, with the far one %s',
  async (lamp, move) => {
    const { cut, pictures } = await nightTwins(LIT, [MOVES[move]], (scene) => [posts(scene), LAMPS[lamp](scene)]);
    const [image, twin] = await pictures();
    expectAlike(image, twin);
    cut.world.configure(LightBudget, { hops: 0 });
    expect(differences(await cut.picture(), image)).toBeGreaterThan(100);
  },
);

test('so they all do at once on a plain device, 300 km away', async () => {
  const furnish = (scene) => [posts(scene), ...Object.values(LAMPS).map((lamp) => lamp(scene))];
  expectAlike(...(await (await nightTwins(PLAIN, [MOVES['moved 300 km']], furnish)).pictures()));
});

const farLamp = ({ put, scales }) => {
  put[1](matt([0.2, 0.6, -2], [0.2, 1.2, 0.2]));
  return put[2]([Transform({ position: [0.2, 1.5, -DEPTH - 1] }), PointLight({ shadows, intensity: 500 * scales[2] ** 2 })]);
};

test('light passes as many apertures as the budget allows, even from a room that is out of sight', async () => {
  const { cut, twin, pictures } = await nightTwins(LIT, [MOVES.shrunk, MOVES['laid on its back']], farLamp);
  expectAlike(...(await pictures()));
  for (const { world, camera } of [cut, twin])
    world.set(camera, Transform, { position: [0, 2, 1], rotation: combine(ABOUT_FACE, pitch(-0.9)) });
  const [image, wanted] = await pictures();
  expectAlike(image, wanted);
  expect(litIn(image)).toBeGreaterThan(500);
  expect(cut.stats).toMatchObject({ views: 1, beams: 2, refusedBeams: 0 });
  cut.world.configure(LightBudget, { hops: 1 });
  expect(litIn(await cut.picture())).toBe(0);
  cut.world.configure(LightBudget, { hops: 2, maxBeams: 1 });
  expect(litIn(await cut.picture())).toBe(0);
  expect(cut.stats).toMatchObject({ beams: 1, refusedBeams: 1 });
});

test.each(['turned', 'shrunk'])('a torch that is carried into a yard that is %s lights every frame as in the twin', async (move) => {
  const { pictures } = await nightTwins(LIT, [MOVES[move]], (scene) => {
    const { app, world, spawn } = scene;
    posts(scene);
    const bearer = spawn(Traveler, Transform({ position: [0.1, 1.2, 0.6] }));
    world.spawn(ChildOf(bearer), Transform({ position: [0, 0, -0.3], rotation: pitch(-0.5) }), SpotLight({ shadows, outerAngle: 0.9 }));
    world.spawn(ChildOf(bearer), Transform({ position: [0.2, 0, 0.15] }), PointLight({ shadows, intensity: 3, range: 6 }));
    app.addSystems(FixedUpdate, function walk() {
      const { position, rotation, scale } = world.get(bearer, Transform);
      const [x, y, z, w] = rotation;
      const back = [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)];
      world.set(bearer, Transform, { position: position.map((lane, i) => lane - back[i] * scale[0] * 6 * world.resource(Time).delta) });
    });
  });
  // The steps put each lamp, and the bearer, exactly on the plane in turn.
  for (let frame = 0; frame < 14; frame++) {
    const [image, twin] = await pictures(frame < 4 ? 1 / 60 : 1 / 120 + (frame > 11 ? 1 / 60 : 0));
    expectAlike(image, twin, `frame ${frame}`);
    expect(litIn(image)).toBeGreaterThan(1000);
  }
});

/** A bare aperture on the floor of each of two rooms, and what light gets to a spot on either floor. */
async function clearing(aperture = {}, options = {}) {
  const scene = await stage(LIT, { width: 8, height: 8 });
  const { world } = scene;
  world.configure(LightBudget, { shadowSize: 256 });
  const rooms = [0, 1].map(() => scene.room({ ambient: '#000000' }));
  const ends = rooms.map((room, i) => {
    world.spawn(InRoom(room), matt([0, -0.1, 0], [20, 0.2, 20], { roughness: 1 }));
    return world.spawn(
      InRoom(room),
      Aperture({ width: 2, height: 2, ...aperture }),
      Transform({ position: [0, 1, 0], rotation: yaw(i * Math.PI) }),
    );
  });
  link(world, ends[0], ends[1], options);
  const eye = scene.eye(rooms[0], {}, { fovY: 0.01 });
  async function lightAt(room, x, z) {
    world.add(eye, InRoom(rooms[room]), Transform({ position: [x, 1, z], rotation: pitch(-Math.PI / 2) }));
    return middle(await scene.picture())[0];
  }
  const bulb = (room, position, more = {}) =>
    world.spawn(InRoom(rooms[room]), Transform({ position }), PointLight({ intensity: 60, ...more }));
  return { ...scene, rooms, ends, lightAt, bulb };
}

test.each([false, true])('light that enters a bare aperture lands beyond it and not behind it, with shadows %s', async (shadows) => {
  const { world, lightAt, bulb, ends } = await clearing();
  const lamp = bulb(0, [0, 2, 2], { shadows, crossesPortals: false });
  const [open, aside] = [await lightAt(0, 0, -2), await lightAt(0, 2.5, -2)];
  expect([Math.min(open, aside) > 100, await lightAt(1, 0, -2)]).toEqual([true, 0]);
  world.set(lamp, PointLight, { crossesPortals: true });
  expectColor(
    [await lightAt(0, 0, -2), await lightAt(1, 0, -2), await lightAt(0, 2.5, -2), await lightAt(1, 2.5, -2)],
    [0, open, aside, 0],
  );
  world.set(ends[1], Aperture, { open: false });
  expectColor([await lightAt(0, 0, -2), await lightAt(1, 0, -2)], [open, 0]);
});

test('what stands behind an aperture shades nothing beyond it, and nor does a wall that it lies on', async () => {
  const { world, rooms, lightAt, bulb } = await clearing();
  bulb(0, [0, 2, 2], { shadows });
  const open = await lightAt(1, 0, -2);
  world.spawn(InRoom(rooms[0]), matt([0, 1, -0.5], [8, 6, 1]));
  world.spawn(InRoom(rooms[1]), matt([0, 1, 0.5], [8, 6, 1], { doubleSided: true }));
  expect([open > 100, await lightAt(1, 0, -2)]).toEqual([true, open]);
});

test("an ellipse lets through an ellipse's worth", async () => {
  const { lightAt, bulb } = await clearing({ shape: 'ellipse' });
  bulb(0, [0, 2, 2]);
  // The ray to (x, z) meets the plane at a share 2 / (2 - z) of the way.
  const passed = [await lightAt(1, 1.8, -2), await lightAt(1, 1.1, -0.5)].map((light) => light > 0);
  const stopped = [await lightAt(0, 1.8, -2), await lightAt(0, 1.1, -0.5)].map((light) => light === 0);
  expect([passed, stopped]).toEqual([
    [true, false],
    [true, false],
  ]);
});

test('light follows a one-way link one way, and shines through a window', async () => {
  const { world, ends, lightAt, bulb } = await clearing({}, { oneWay: true });
  bulb(0, [0, 2, 2], { range: 5 });
  bulb(1, [0, 2, -2], { range: 5, color: '#000080' });
  const forth = await lightAt(1, 0, -2);
  expect(forth).toBeGreaterThan(50);
  world.set(ends[0], PortalLink, { viewOnly: true });
  expect(await lightAt(1, 0, -2)).toBe(forth);
  const back = await clearing({}, { oneWay: true });
  back.bulb(1, [0, 2, -2]);
  expect(await back.lightAt(0, 0, 2)).toBe(0);
});

test('a straddler casts one whole shadow', async () => {
  const { pictures } = await nightTwins(LIT, [MOVES.shrunk], (scene) => {
    LAMPS['a bulb before the door'](scene);
    scene.spawn(Traveler, Transform({ position: [0, 0.7, 0.1], rotation: yaw(0.4) }), Mesh({ size: [0.5, 0.1, 1.6] }));
  });
  expectAlike(...(await pictures()));
});

test('a room full of lights that is not near anything in sight is not looked at', async () => {
  const scene = await yards(LIT, [MOVES.turned], false);
  const cellar = scene.room();
  const lamp = scene.world.spawn(InRoom(cellar), PointLight({ shadows }));
  await scene.frame();
  scene.world.set(lamp, Transform, { position: [1, 2, 3] });
  await scene.frame();
  expect(scene.stats).toMatchObject({ uploadedBytes: 0, shadowTiles: 0, shadowBytes: 0 });
});
