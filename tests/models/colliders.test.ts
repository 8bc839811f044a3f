import { fileURLToPath } from 'node:url';
import { Collider, castRay, geometry, Mesh, Model, massOf, physicsPlugin, roomOf, Transform, untilLoaded } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { level } from '../cli/fixture.ts';
import { withDraco, withMeshopt } from './compress.ts';
import { glb, nodesFile } from './files.ts';
import { appWith, near, openSolid } from './fixture.ts';

/** A valley along z, whose sides rise at 45° to a height of 2. */
const VALLEY = { positions: [-2, 2, -2, -2, 2, 2, 0, 0, -2, 0, 0, 2, 2, 2, -2, 2, 2, 2], indices: [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5] };
const valley = (positions = VALLEY.positions, node = {}) =>
  glb(({ mesh, data }) => {
    const primitive = { attributes: { POSITION: data('VEC3', positions) }, indices: data('SCALAR', Uint16Array.from(VALLEY.indices)) };
    return { nodes: [{ name: 'valley', mesh: mesh(primitive), ...node }] };
  });

/** Each position is followed by a normal, in one buffer view. */
const interleavedValley = () =>
  glb(({ mesh, data, view, accessor }) => {
    const vertices = Float32Array.from(VALLEY.positions.flatMap((lane, at) => (at % 3 === 2 ? [lane, 0, 1, 0] : lane)));
    const floats = { bufferView: view(vertices, { byteStride: 24 }), componentType: 5126, type: 'VEC3', count: 6 };
    const attributes = { POSITION: accessor(floats), NORMAL: accessor({ ...floats, byteOffset: 12 }) };
    return { nodes: [{ mesh: mesh({ attributes, indices: data('SCALAR', Uint16Array.from(VALLEY.indices)) }) }] };
  });

const hitAt = (world, x, z = 0.3) => castRay(world, { origin: [x, 10, z], direction: [0, -1, 0] }).hit;
const heights = (world, ...xs) => xs.map((x) => hitAt(world, x)?.point[1]);
const placing = (file, components, ...others) =>
  openSolid({ 'level.json': level({ name: 'it', Model: { src: 'a.glb' }, ...components }, ...others), 'a.glb': file });

function run(app, seconds) {
  for (let step = 0; step < seconds * 60; step++) app.update();
}

const renamed = (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');

describe('a fixed collider', () => {
  test.each([
    ['plain', valley, 5],
    ['mirrored', () => valley(undefined, { scale: [-1, 1, 1] }), 5],
    [
      'quantised',
      () =>
        valley(
          Int16Array.from(VALLEY.positions, (lane) => lane * 1000),
          { scale: [0.001, 0.001, 0.001] },
        ),
      5,
    ],
    ['interleaved', interleavedValley, 5],
    ['meshopt', () => withMeshopt(valley()), 5],
    ['Khronos meshopt', () => withMeshopt(valley()).then(renamed), 5],
    // Draco keeps 14 bits of the 4 m.
    ['Draco', () => withDraco(valley()), 3],
  ])('follows the triangles of a %s model', async (_, file, digits) => {
    const { world, model, warnings } = await placing(await file(), { Collider: {} });
    expect(heights(world, -1.5, 0.25, 1, 2.5)).toEqual([...near([1.5, 0.25, 1], digits), undefined]);
    expect([hitAt(world, 1).entity, [...hitAt(world, 1).normal], warnings]).toEqual([model, near([-Math.SQRT1_2, Math.SQRT1_2, 0], 3), []]);
  });

  test('follows a geometry made in code, as that changes', async () => {
    const { world } = await appWith({}, physicsPlugin);
    const ground = world.spawn(Mesh({ geometry: geometry(VALLEY) }), Collider, Transform({ scale: [1, 2, 1] }));
    expect(heights(world, 1)).toEqual(near([2]));
    world.set(ground, Mesh, { geometry: geometry({ ...VALLEY, positions: VALLEY.positions.map((lane) => lane * 2) }) });
    expect(heights(world, 3)).toEqual(near([6]));
  });

  test.each([{ shape: 'hull' }, { shape: 'box', size: [4, 4, 4] }])('may be %j instead', async (collider) => {
    expect(heights((await placing(valley(), { Collider: collider })).world, 0.25)).toEqual(near([2]));
  });

  test('leaves out the nodes that have their own, which may be hidden', async () => {
    const file = nodesFile({ name: 'wall', mesh: 0 }, { name: 'ice', mesh: 0, translation: [3, 0, 0], extras: { Collider: 1, Hidden: 1 } });
    const { world, model, node } = await placing(file, { Collider: {} });
    expect([hitAt(world, 0).entity, hitAt(world, 3).entity]).toEqual([model, node('ice')]);
  });

  test('appears when its model does, and changes with it', async () => {
    const { app, world, warned } = await appWith({ 'a.glb': valley(), 'b.glb': nodesFile({ mesh: 0 }) }, physicsPlugin);
    const model = world.spawn(Model({ src: 'a.glb' }), Collider);
    app.update();
    expect(heights(world, 0.25)).toEqual([undefined]);
    await untilLoaded(app);
    expect(heights(world, 0.25)).toEqual(near([0.25]));
    world.set(model, Model, { src: 'b.glb' });
    await untilLoaded(app);
    expect([heights(world, 0.25, 1), warned]).toEqual([[expect.closeTo(0.5), undefined], []]);
  });

  test('is refused with a warning if its nodes have over a million triangles between them', async () => {
    const file = glb(({ mesh, data }) => {
      const indices = Uint16Array.from({ length: 30_000 }, (_, corner) => VALLEY.indices[corner % 12]);
      const dense = mesh({ attributes: { POSITION: data('VEC3', VALLEY.positions) }, indices: data('SCALAR', indices) });
      return { nodes: Array.from({ length: 101 }, () => ({ mesh: dense })) };
    });
    const { world, warned } = await placing(file, { Collider: {} });
    expect(heights(world, 1)).toEqual([undefined]);
    expect(warned).toMatchObject([{ code: 'bad-collider', message: expect.stringContaining('1010000 triangles') }]);
  });

  test('holds a ball in its hollow', async () => {
    const ball = { name: 'ball', Transform: { position: [0, 1.5, 0] }, Mesh: { shape: 'sphere' }, Collider: {}, RigidBody: {} };
    const { app, world, named } = await placing(valley(), { Collider: {} }, ball);
    run(app, 2);
    expect(world.get(named.get('ball'), Transform).position).toEqual(near([0, Math.SQRT1_2, 0], 2));
  });
});

describe('a body', () => {
  const floor = { Transform: { position: [0, -0.5, 0] }, Mesh: { size: [20, 1, 20] }, Collider: {} };
  const falling = { Transform: { position: [0, 1, 0] }, Collider: {}, RigidBody: {} };

  test('is the hull of its model, with that mass', async () => {
    const file = nodesFile({ mesh: 0, translation: [-1, 0, 0] }, { mesh: 0, translation: [1, 0, 0] });
    const { app, world, model } = await placing(file, falling, floor);
    run(app, 2);
    expect([massOf(world, model), world.get(model, Transform).position[1]]).toEqual(near([3000, 0.5], 2));
  });

  test('slides over the seams of a floor whose triangles share no vertices', async () => {
    const tiles = Array.from({ length: 12 }, (_, i) =>
      [0, -1, 0, 1, 1, -1, 1, -1, 0, 1, 1, 1].map((lane, at) => (at % 2 ? [0, lane] : (i + lane) / 2)),
    );
    const ground = glb(({ mesh, data }) => mesh({ attributes: { POSITION: data('VEC3', tiles.flat(2)) } }) || {});
    const puck = { name: 'puck', Transform: { position: [0.3, 0.2, 0] }, Mesh: { size: [0.4, 0.4, 0.4] }, Collider: { friction: 0 } };
    const { app, world, named } = await placing(ground, { Collider: { friction: 0 } }, { ...puck, RigidBody: { velocity: [5, 0, 0] } });
    run(app, 1);
    expect(world.get(named.get('puck'), Transform).position).toEqual(near([5.3, 0.2, 0], 2));
  });

  test('may be flat', async () => {
    const { app, world, model, warned } = await placing(
      valley(VALLEY.positions.map((lane, i) => (i % 3 === 1 ? 0 : lane))),
      falling,
      floor,
    );
    run(app, 2);
    expect([world.get(model, Transform).position[1], warned]).toEqual([expect.closeTo(0, 1), []]);
  });
});

test("in the Blender example, a crate slides through a door that is flush on a room's mesh", async () => {
  const src = fileURLToPath(new URL('../../examples/blender/rooms.glb', import.meta.url));
  const { app, world, node, get, warnings, warned } = await openSolid({ 'level.json': level({ Model: { src } }) });
  expect(roomOf(world, node('crate'))).toBe(node('closet'));
  run(app, 1.5);
  expect([roomOf(world, node('crate')), warnings, warned]).toEqual([node('gallery'), [], []]);
  // At 5 m/s with a friction of 0.5 it slides v² / 2μg, of which 1.5 m lead to the door.
  expect(get('crate', Transform).position).toEqual(near([15.1, 0.25, 12 + 1.5 - 25 / 9.81], 1));
});
