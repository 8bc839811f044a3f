import fc from 'fast-check';
import { Hidden, InRoom, Material, Mesh, PointLight, Transform, ViewBudget } from 'transom-engine';
import { expect, test } from 'vitest';
import { box, PLAIN, SETUPS, SKY, stage } from './fixture.ts';
import { count, differences, expectColor, pixel, rgb } from './pictures.ts';
import { gatehouse, loop, MOVES } from './scenes.ts';

const COLORS = ['#ff0000', '#00ff00', '#0000ff', '#ffff00'];
/** At z = -1, a metre is 8 pixels of a 32 by 32 picture. */
const LENS = { fovY: 2 * Math.atan(2) };
const SIZE = { width: 32, height: 32 };

test('after any edits, the picture shows what the world holds', async () => {
  const scene = await stage(PLAIN, SIZE);
  const { world } = scene;
  const rooms = [scene.room(), scene.room()];
  scene.eye(rooms[0], {}, LENS);
  const cells = Array(16).fill(null);
  const edits = {
    despawn: (entity, cell) => {
      world.despawn(entity);
      cells[cell] = null;
    },
    paint: (entity, _, pick) => world.set(entity, Material, { color: COLORS[pick] }),
    move: (entity, _, pick) => world.add(entity, InRoom(rooms[pick % 2])),
    hide: (entity) => (world.has(entity, Hidden) ? world.remove(entity, Hidden) : world.add(entity, Hidden)),
    strip: (entity) => (world.has(entity, Mesh) ? world.remove(entity, Mesh) : world.add(entity, Mesh({ size: [0.8, 0.8, 0.01] }))),
    mirror: (entity, _, pick) => world.set(entity, Transform, { scale: [pick % 2 ? -1 : 1, 1, 1] }),
  };
  const edit = fc.tuple(fc.nat(15), fc.constantFrom(...Object.values(edits)), fc.nat(3));
  for (const batch of fc.sample(fc.array(edit, { maxLength: 12 }), { seed: 3, numRuns: 120, unbiased: true })) {
    for (const [cell, apply, pick] of batch) {
      const position = [(cell % 4) - 1.5, 1.5 - (cell >> 2), -1];
      if (cells[cell]) apply(cells[cell], cell, pick);
      else cells[cell] = world.spawn(InRoom(rooms[0]), box(position, [0.8, 0.8, 0.01], COLORS[pick]));
    }
    const image = await scene.picture();
    cells.forEach((entity, cell) => {
      const shows = entity && world.has(entity, Mesh) && !world.has(entity, Hidden) && world.target(entity, InRoom) === rooms[0];
      expectColor(pixel(image, (cell % 4) * 8 + 4, (cell >> 2) * 8 + 4), rgb(shows ? world.get(entity, Material).color : SKY));
    });
  }
});

test('buffers grow without losing what they held, and a thousand boxes take one draw', async () => {
  const scene = await stage(PLAIN, SIZE);
  const room = scene.room();
  scene.eye(room, {}, LENS);
  const draws = new Set();
  let spawned = 0;
  for (const total of [1, 33, 200, 1024]) {
    for (; spawned < total; spawned++) {
      const position = [((spawned % 32) - 15.5) / 8, ((spawned >> 5) - 15.5) / 8, -1];
      for (let copy = 0; copy < 2; copy++) scene.world.spawn(InRoom(room), box(position, [1 / 8, 1 / 8, 1e-4], COLORS[0]));
    }
    expect(count(await scene.picture(), COLORS[0])).toBe(total);
    expect(scene.stats).toMatchObject({ instances: 2 * total, triangles: 12 * total });
    draws.add(scene.stats.drawCalls);
  }
  expect(draws.size).toBe(1);
});

test('a view draws only what its own room has inside its clip volume', async () => {
  const { putNear, putFar, room, world, frame, stats } = await gatehouse(PLAIN, { move: MOVES.turned });
  await frame();
  const { instances } = stats;
  const crate = (position) => box(position, [0.3, 0.3, 0.3], COLORS[0]);
  putNear(crate([0, 1, 9]));
  putFar(crate([3, 1, -2]), crate([0.3, 1.2, 1.5]));
  world.spawn(InRoom(room()), crate([0, 1, 0]));
  await frame();
  expect(stats.instances).toBe(instances);
  putFar(crate([0, 1, -2]));
  await frame();
  expect(stats.instances).toBe(instances + 1);
});

test('a still world uploads nothing, however the camera moves', async () => {
  const { world, camera, putFar, frame, picture, stats } = await gatehouse(PLAIN, { move: MOVES.turned, isLit: true });
  const [crate, lamp] = putFar(box([0, 1, -2], [0.3, 0.3, 0.3], COLORS[0]), PointLight);
  const first = await picture(1 / 60);
  const everything = stats.uploadedBytes;
  world.set(camera, Transform, { position: [0, 1, 2] });
  expect(differences(await picture(1 / 60), first)).toBeGreaterThan(100);
  expect(stats.uploadedBytes).toBe(0);
  for (const entity of [crate, lamp]) {
    world.set(entity, Transform, { position: [0, 1, -3] });
    await frame();
    expect(stats.uploadedBytes).toBeGreaterThan(0);
    expect(stats.uploadedBytes).toBeLessThan(everything / 2);
    await frame();
    expect(stats.uploadedBytes).toBe(0);
  }
});

test.each(SETUPS)('$name: 200 views take the passes and target memory of one', async (setup) => {
  const { world, hall, eye, frame, stats } = await loop(setup, 0, SIZE);
  eye(hall, {}, { fovY: 0.2 });
  await frame();
  const { targetBytes } = stats;
  expect(stats).toMatchObject({ views: 1, passes: 2 });
  expect(targetBytes).toBeGreaterThanOrEqual(32 * 32 * 12 * setup.samples);
  world.configure(ViewBudget, { maxDepth: 199 });
  await frame();
  expect(stats).toMatchObject({ views: 200, passes: 2, targetBytes });
});
