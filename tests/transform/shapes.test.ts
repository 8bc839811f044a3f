import { ChildOf, Collider, GlobalTransform, InRoom, Interior, Material, Mesh, query, Room, Transform } from 'transom-engine';
import { expect, test } from 'vitest';
import { Bounds } from '../../components/mesh.ts';
import { near, transformApp } from './fixture.ts';

function slabsIn(world) {
  return [...world.query(query(Mesh, Collider))].map((slab) => {
    const { matrix, room } = world.get(slab, GlobalTransform);
    const { size } = world.get(slab, Mesh);
    const holds = (point) => point.every((x, axis) => Math.abs(x - matrix[12 + axis]) < size[axis] / 2);
    return { room, holds, color: world.get(slab, Material).color };
  });
}

test('from the first frame, the slabs of an Interior fill its shell with no gap and no overlap', async () => {
  const { app, world } = await transformApp();
  const hall = world.spawn(Room, Interior({ size: [4, 3, 6], thickness: 0.5 }));
  app.update(0);
  const slabs = slabsIn(world);
  expect(slabs.map(({ room }) => room)).toEqual(Array(6).fill(hall));
  // A millimetre either side of each face, with how far out that is: 0 inside, 1 in the shell, 2 beyond it.
  const probes = (low, high) =>
    [
      [0.001, 0],
      [-0.001, 1],
      [-0.499, 1],
      [-0.501, 2],
    ].flatMap(([inset, zone]) => [
      [low + inset, zone],
      [high - inset, zone],
    ]);
  for (const [x, xZone] of probes(-2, 2)) {
    for (const [y, yZone] of probes(0, 3)) {
      for (const [z, zZone] of probes(-3, 3)) {
        expect(slabs.filter(({ holds }) => holds([x, y, z])).length).toBe(Math.max(xZone, yZone, zZone) === 1 ? 1 : 0);
      }
    }
  }
});

test('an Interior may stand anywhere in a room, and leaves out the sides that are null', async () => {
  const { app, world } = await transformApp();
  const field = world.spawn(Room);
  world.spawn(InRoom(field), Transform({ position: [50, 0, 0] }), Interior({ floor: '#112233', walls: null, ceiling: null }));
  app.update();
  expect(slabsIn(world).map(({ room, color, holds }) => [room, color, holds([50, -0.1, 0])])).toEqual([[field, '#112233', true]]);
});

test("slabs follow their Interior's changes and go with it, leaving other children alone", async () => {
  const { app, world } = await transformApp();
  const hall = world.spawn(Room, Interior);
  const lamp = world.spawn(ChildOf(hall));
  app.update();
  world.set(hall, Interior, { size: [20, 3, 20], ceiling: null });
  app.update();
  expect(
    slabsIn(world)
      .map(({ holds }) => holds([10.1, 1, 0]))
      .toSorted(),
  ).toEqual([false, false, false, false, true]);
  world.remove(hall, Interior);
  app.update();
  expect([world.entityCount, world.isAlive(lamp)]).toEqual([2, true]);
});

test('Bounds follow the Mesh', async () => {
  const { app, world } = await transformApp();
  const thing = world.spawn(Mesh({ size: [2, 4, 4] }));
  app.update();
  expect(world.get(thing, Bounds)).toEqual({ centre: [0, 0, 0], halfSize: near([1, 2, 2]), radius: 3 });
  world.set(thing, Mesh, { shape: 'sphere', radius: 2 });
  app.update();
  expect(world.get(thing, Bounds)).toEqual({ centre: [0, 0, 0], halfSize: [2, 2, 2], radius: 2 });
  world.remove(thing, Mesh);
  app.update();
  expect(world.has(thing, Bounds)).toBe(false);
});
