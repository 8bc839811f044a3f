import {
  Aperture,
  combine,
  DirectionalLight,
  geometry,
  Hidden,
  InEveryRoom,
  InRoom,
  LightBudget,
  link,
  Material,
  Mesh,
  PointLight,
  picture,
  pitch,
  SpotLight,
  Transform,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { Gpu } from '../../systems/render/gpu.ts';
import { LightGrids } from '../../systems/render/lights/upload-lights.ts';
import { stage } from './fixture.ts';
import { LIT, litIn, matt, yards } from './night.ts';
import { differences, middle, pixel } from './pictures.ts';
import { MOVES } from './scenes.ts';

const DOWN = pitch(-Math.PI / 2);
const shadows = true;

/** A floor seen from straight above, 4 m across. */
async function floor(size = { width: 64, height: 64 }) {
  const scene = await stage(LIT, size);
  const room = scene.room({ ambient: '#000000' });
  const spawn = (...things) => scene.world.spawn(InRoom(room), ...things);
  scene.world.configure(LightBudget, { shadowSize: 256 });
  spawn(matt([0, -0.1, 0], [40, 0.2, 40]));
  return { ...scene, hall: room, spawn, camera: scene.eye(room, { position: [0, 2, 0], rotation: DOWN }, { fovY: Math.PI / 2 }) };
}

const LIGHTS = [
  ['a bulb', PointLight, [Transform({ position: [0.3, 1.5, 0.2], rotation: combine(yaw(0.5), pitch(0.7)) })]],
  ['a spot', SpotLight, [Transform({ position: [-2, 1, 0], rotation: combine(yaw(-1.5), pitch(-0.4)) })]],
  ['a low sun', DirectionalLight, [Transform({ rotation: combine(yaw(0.3), pitch(-0.25)) })]],
];

test.each(LIGHTS)('under %s, a bare floor does not shade itself', async (_, type, pose) => {
  const { world, spawn, picture } = await floor();
  const light = spawn(pose, type({ intensity: 8 }));
  const plain = await picture();
  expect(litIn(plain)).toBeGreaterThan(500);
  for (const softness of [0, 2, 8]) {
    world.set(light, type, { shadows, softness });
    expect(differences(await picture(), plain), `softness ${softness}`).toBe(0);
  }
});

test('a bulb is shadowed in each of its six directions', async () => {
  const { world, spawn, picture } = await floor({ width: 8, height: 8 });
  const bulb = spawn(Transform({ position: [0, 4, 0] }), PointLight({ shadows, intensity: 60 }));
  spawn(matt([0.5, 3, 0.25], [0.5, 0.05, 0.25]));
  for (const rotation of [0, 1, 2, 3]
    .map((turns) => pitch((turns * Math.PI) / 2))
    .concat([1, -1].map((side) => combine(DOWN, yaw((side * Math.PI) / 2))))) {
    world.set(bulb, Transform, { rotation });
    const image = await picture();
    expect([
      pixel(image, 7, 5)[0],
      ...[
        [0, 5],
        [7, 2],
        [0, 2],
        [5, 7],
      ].map(([x, y]) => pixel(image, x, y)[0] > 60),
    ]).toEqual([0, true, true, true, true]);
  }
});

test('softness widens the edge, about where it would be', async () => {
  const { world, spawn, picture } = await floor({ width: 64, height: 64 });
  const sun = spawn(Transform({ rotation: DOWN }), DirectionalLight({ shadows, intensity: 3, shadowDistance: 200 }));
  spawn(matt([-150, 30, 0], [300, 0.1, 300]));
  const edges = [];
  for (const softness of [1, 6]) {
    world.set(sun, DirectionalLight, { softness });
    const image = await picture();
    const row = Array.from({ length: 24 }, (_, x) => pixel(image, 20 + x, 32)[0]);
    expect([row[0], row[11] < row[12]]).toEqual([0, true]);
    edges.push(row.filter((light) => light > 0 && light < row[23] - 8).length);
  }
  expect(edges[1]).toBeGreaterThan(edges[0]);
});

test('holes in a mask let light through, and glass and meshes that opt out cast nothing', async () => {
  const { world, spawn, picture: look } = await floor({ width: 8, height: 8 });
  spawn(Transform({ rotation: DOWN }), DirectionalLight({ shadows, intensity: 3 }));
  const roof = geometry({
    positions: [-3, 0, -3, 3, 0, -3, 3, 0, 3, -3, 0, 3],
    indices: [0, 1, 2, 0, 2, 3],
    uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  });
  const colorMap = { image: picture({ width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 0) }), filter: 'nearest' };
  const caster = spawn(Transform({ position: [0, 5, 0] }), Mesh({ geometry: roof }));
  const sides = async (material) => {
    world.add(caster, Material({ ...Material.defaults, ...material }));
    const image = await look();
    return [1, 6].map((x) => pixel(image, x, 4)[0] > 60);
  };
  expect(await sides({})).toEqual([false, false]);
  expect(await sides({ colorMap, alphaMode: 'mask' })).toEqual([false, true]);
  expect(await sides({ opacity: 0.5 })).toEqual([true, true]);
  expect(await sides({ castsShadows: false })).toEqual([true, true]);
});

test('a tile is drawn again only when something in it has changed, on either side of a portal', async () => {
  const scene = await yards(LIT, [MOVES.turned], false);
  const { world, put, stats, camera } = scene;
  const [spot] = put[0]([
    Transform({ position: [0, 1.8, 2], rotation: pitch(-0.4) }),
    SpotLight({ shadows, intensity: 60, outerAngle: 0.5 }),
  ]);
  const [beyond, aside] = put[1](matt([0, 0.3, -1], [0.4, 0.6, 0.4]), matt([4.5, 0.3, -1], [0.4, 0.6, 0.4]));
  const drawnAfter = async (change) => {
    change();
    await scene.frame();
    return stats.shadowTilesDrawn;
  };
  const first = await scene.picture();
  expect(stats).toMatchObject({ shadowTiles: 1, shadowTilesDrawn: 1 });
  expect(await drawnAfter(() => world.set(camera, Transform, { position: [0.2, 2, 3] }))).toBe(0);
  expect(stats.uploadedBytes).toBe(0);
  expect(await drawnAfter(() => world.set(aside, Transform, { position: [4.6, 0.3, -1] }))).toBe(0);
  expect(await drawnAfter(() => world.set(spot, SpotLight, { intensity: 50 }))).toBe(0);
  expect(await drawnAfter(() => world.add(beyond, Hidden))).toBe(1);
  expect(await drawnAfter(() => world.set(spot, Transform, { position: [0.1, 1.8, 2] }))).toBe(1);
  world.remove(beyond, Hidden);
  world.set(spot, Transform, { position: [0, 1.8, 2] });
  world.set(spot, SpotLight, { intensity: 60 });
  world.set(camera, Transform, { position: [-0.3, 2, 3] });
  expect(differences(await scene.picture(), first)).toBe(0);
});

test('the lamps that are nearest get the tiles, and the rest shine without', async () => {
  const { world, spawn, picture, stats, camera } = await floor({ width: 8, height: 8 });
  world.configure(LightBudget, { maxShadowTiles: 8 });
  for (const x of [0, 10]) {
    spawn(Transform({ position: [x, 4, 0] }), PointLight({ shadows, intensity: 60, range: 6 }));
    spawn(matt([x, 3, 0], [1, 0.1, 1]));
  }
  for (const x of [0, 10]) {
    world.set(camera, Transform, { position: [x, 2, 0] });
    expect(middle(await picture())[0]).toBe(0);
    expect(stats).toMatchObject({ shadowTiles: 6, refusedShadows: 1, shadowBytes: 6 * 256 * 256 * 4 });
  }
  world.configure(LightBudget, { maxShadowTiles: 0 });
  expect(middle(await picture())[0]).toBeGreaterThan(60);
});

test('a light that is turned down to nothing takes no tiles, until it is turned up again', async () => {
  const { world, spawn, frame, stats } = await floor({ width: 8, height: 8 });
  const lamp = spawn(Transform({ position: [0, 2, 0] }), PointLight({ shadows, intensity: 0 }));
  spawn(SpotLight({ shadows, color: '#000000' }));
  await frame();
  expect(stats.shadowTiles).toBe(0);
  world.set(lamp, PointLight, { intensity: 1 });
  await frame();
  expect(stats.shadowTiles).toBe(6);
});

test('a lower budget gives memory back, and the shadows that still fit stay', async () => {
  const { world, spawn, picture, stats } = await floor({ width: 8, height: 8 });
  spawn(Transform({ position: [9, 4, 0] }), PointLight({ shadows, range: 1 }));
  spawn(Transform({ position: [0, 4, 0], rotation: DOWN }), SpotLight({ shadows, intensity: 60 }));
  spawn(matt([0, 3, 0], [1, 0.1, 1]));
  for (const [maxShadowTiles, layers] of [
    [36, 12],
    [2, 2],
    [0, 0],
    [7, 7],
  ]) {
    world.configure(LightBudget, { maxShadowTiles });
    expect(middle(await picture())[0] === 0).toBe(layers > 0);
    expect(stats.shadowBytes).toBe(layers * 256 * 256 * 4);
  }
});

test("each of four cameras that are far apart has the sun's shadows", async () => {
  const { world, spawn, picture, eye, hall, camera } = await floor({ width: 16, height: 4 });
  world.despawn(camera);
  const sun = spawn(Transform({ rotation: DOWN }), DirectionalLight({ intensity: 3 }));
  for (const i of [0, 1, 2, 3]) {
    for (const y of [0, 3]) spawn(matt([500 * i, y, 0], [9, 0.1, 9]));
    eye(hall, { position: [500 * i, 2, 0], rotation: DOWN }, { viewport: [i / 4, 0, 1 / 4, 1] });
  }
  expect(litIn(await picture())).toBe(64);
  world.set(sun, DirectionalLight, { shadows });
  expect(litIn(await picture())).toBe(0);
});

test('a sun that is short of tiles for what is seen through a portal keeps those about the eye', async () => {
  const { world, spawn, picture, stats } = await floor({ width: 8, height: 8 });
  const end = (x) => spawn(Aperture({ width: 1, height: 1 }), Transform({ position: [x, 0, 0], rotation: DOWN }));
  link(world, end(1.5), end(500));
  spawn(Transform({ rotation: DOWN }), DirectionalLight({ shadows, intensity: 3 }));
  spawn(matt([0, 3, 0], [1, 0.1, 1]));
  await picture();
  expect(stats.shadowTiles).toBeGreaterThan(5);
  world.configure(LightBudget, { maxShadowTiles: 5 });
  expect(middle(await picture())[0]).toBe(0);
  expect(stats).toMatchObject({ shadowTiles: 5, refusedShadows: 0 });
});

test('a lamp whose range has dwindled to next to nothing does not upset the others', async () => {
  const { spawn, picture } = await floor({ width: 8, height: 8 });
  for (let i = 0; i < 5; i++) spawn(Transform({ position: [i, 1, 0] }), PointLight({ range: 3 }));
  const before = await picture();
  spawn(Transform({ position: [1, 1, 1] }), PointLight({ range: 1e-20 }));
  expect(differences(await picture(), before)).toBe(0);
});

test('lamps with a vast range light a floor as those with none do', async () => {
  const { world, spawn, picture } = await floor({ width: 16, height: 16 });
  const lamps = [-2, -1, 0, 1, 2].map((x) => spawn(Transform({ position: [x * 0.7, 0.3, 0.1] }), PointLight({ intensity: 0.3 })));
  const endless = await picture();
  for (const lamp of lamps) world.set(lamp, PointLight, { range: 1e6 });
  expect(differences(await picture(), endless)).toBe(0);
});

test('a sun that stands far off leaves a lamp as exact as it was', async () => {
  const { world, spawn, picture } = await floor({ width: 16, height: 16 });
  const sun = spawn(Transform({ rotation: DOWN }), DirectionalLight({ intensity: 0.1 }));
  spawn(Transform({ position: [0.1, 0.3, 0.1] }), PointLight({ intensity: 0.3 }));
  const near = await picture();
  world.set(sun, Transform, { position: [1e6, 1e6, 1e6] });
  expect(differences(await picture(), near)).toBe(0);
});

test('a sun that is in every room has the shadows of each', async () => {
  const scene = await floor({ width: 8, height: 8 });
  const { world, spawn, camera } = scene;
  world.spawn(InEveryRoom, Transform({ rotation: DOWN }), DirectionalLight({ shadows, intensity: 3 }));
  spawn(matt([0, 3, 0], [9, 0.1, 9]));
  expect(litIn(await scene.picture())).toBe(0);
  const open = scene.room({ ambient: '#000000' });
  world.spawn(InRoom(open), matt([0, -0.1, 0], [9, 0.2, 9]));
  world.add(camera, InRoom(open));
  expect(litIn(await scene.picture())).toBe(64);
});

test('a thousand small lamps light a floor as they would one row at a time, and a point meets few of them', async () => {
  const scene = await floor();
  const lampAt = (i) => [
    Transform({ position: [((i % 40) - 19.5) * 0.9, 0.2, (Math.floor(i / 40) - 12) * 0.9] }),
    PointLight({ intensity: 0.1, range: 0.45 }),
  ];
  const lamps = Array.from({ length: 1000 }, (_, i) => scene.spawn(lampAt(i)));
  const all = await scene.picture();
  const { size, start } = scene.world.resource(LightGrids).get(scene.hall);
  const { words } = scene.world.resource(Gpu).lightCells;
  const lengths = Array.from({ length: size[0] * size[1] * size[2] + 1 }, (_, cell) => words[start + cell + 1] - words[start + cell]);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(9);

  // Their ranges do not overlap, so each pixel has one lamp's light. Four at a time need no grid.
  const brightest = new Uint8Array(all.data.length);
  for (const lamp of lamps) scene.world.despawn(lamp);
  for (let row = 10; row < 15; row++) {
    const few = [18, 19, 20, 21].map((column) => scene.spawn(lampAt(row * 40 + column)));
    (await scene.picture()).data.forEach((byte, i) => {
      brightest[i] = Math.max(brightest[i], byte);
    });
    for (const lamp of few) scene.world.despawn(lamp);
  }
  const inner = (data) => ({ width: 64, height: 64, data: data.map((byte, i) => (Math.abs(((i >> 2) % 64) - 31.5) < 28 ? byte : 0)) });
  expect(litIn(all)).toBeGreaterThan(500);
  expect(differences(inner(all.data), inner(brightest))).toBe(0);
});
