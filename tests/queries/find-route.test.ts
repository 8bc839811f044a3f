import fc from 'fast-check';
import { Aperture, castRay, corePlugins, findRoute, teleport, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { refusal } from '../ecs/refusal.ts';
import { ABOUT_FACE, always, anyFrame, between, near, scene } from './fixture.ts';

const bare = (maxEntities = 1024) => scene({ plugins: [corePlugins], maxEntities });

/** By brute force, over a fine rim and the point where a straight line would pass. */
function shortestThrough(a, b, isEllipse) {
  const sizeOf = ([x, y]) => (isEllipse ? Math.hypot(x, y) : Math.max(Math.abs(x), Math.abs(y)));
  if (sizeOf(vec3d.lerp(a, b, a[2] / (a[2] - b[2]))) <= 1) return vec3d.distance(a, b);
  const rim = Array.from({ length: 4000 }, (_, i) => [Math.cos((i * Math.PI) / 2000), Math.sin((i * Math.PI) / 2000), 0]);
  return Math.min(...rim.map((way) => vec3d.divScalar(way, sizeOf(way))).map((spot) => vec3d.distance(a, spot) + vec3d.distance(spot, b)));
}

test('through one link it is as long as a string through the doorway, with no physics loaded', async () => {
  const { world, cut } = await bare();
  const side = (z) => fc.tuple(between(-4, 4), between(-4, 4), z);
  await always([anyFrame, side(between(0.1, 4)), side(between(-4, -0.1)), fc.boolean()], (frame, a, b, isEllipse) => {
    const { here, there, entry, exit } = cut(frame, { shape: isEllipse ? 'ellipse' : 'rectangle' });
    const { distance, hops, segments, through } = findRoute(world, here.at(a), there.at(b));
    // The ellipse's 32 sides fall short of it by up to 0.005, which each leg may have to make up.
    expect(Math.abs(distance - shortestThrough(a, b, isEllipse))).toBeLessThan(isEllipse ? 0.01 : 1e-4);
    expect(hops).toEqual([{ entry, exit }]);
    expect(segments.map(({ room }) => room)).toEqual([here.entity, there.entity]);
    expect([...through.point(segments[0].to)]).toEqual(near(segments[1].from));
  });
});

test('a chain of offset doors is pulled taut round their jambs', async () => {
  const { world, room, join } = await bare();
  const offsets = [0, 2, 4, 2, 0, -3, 0];
  const rooms = [room(), ...offsets.map((_, i) => room({ rotation: yaw(i), scale: 1 + i }))];
  for (const [i, x] of offsets.entries()) {
    const position = [x, 0, -2 * (i + 1)];
    join(rooms[i].aperture({ position }), rooms[i + 1].aperture({ position, rotation: ABOUT_FACE }));
  }
  const corners = [
    [0, 0],
    [1, -2],
    [3, -6],
    [-2, -12],
    [0, -16],
  ];
  const length = corners.slice(1).reduce((sum, [x, z], i) => sum + Math.hypot(x - corners[i][0], z - corners[i][1]), 0);
  // The line from the start to the third jamb grazes the first, so that is no bend.
  expect(findRoute(world, rooms[0].at([0, 0, 0]), rooms[7].at([0, 0, -16])).distance).toBeCloseTo(length, 6);
});

test('one-way, closed and view-only links are respected, as they are at this moment', async () => {
  const { world, cut } = await bare();
  const both = ({ here, there }, options) => {
    const [a, b] = [here.at([0, 0, 1]), there.at([0, 0, -1])];
    return [findRoute(world, a, b, options)?.distance, findRoute(world, b, a, options)?.distance];
  };
  expect(both(cut({}, {}, { oneWay: true }))).toEqual([2, undefined]);
  expect(both(cut({}, {}, { viewOnly: true }))).toEqual([undefined, undefined]);
  expect(both(cut({}, {}, { viewOnly: true }), { windows: true })).toEqual(near([2, 2]));
  const door = cut();
  expect(both(door, { maxDistance: 1.9 })).toEqual([undefined, undefined]);
  teleport(world, door.entry, { position: [0, 0, -2] });
  expect(both(door)).toEqual(near([4, 4]));
  world.set(door.exit, Aperture, { open: false });
  expect(both(door)).toEqual([undefined, undefined]);
});

test('in a room that wraps round, it takes a shortcut only where there is one', async () => {
  const { world, room, join } = await bare();
  const cell = room();
  const wall = (position, angle) => cell.aperture({ position, rotation: yaw(angle) }, { width: 10, height: 10 });
  join(wall([0, 0, -5], 0), wall([0, 0, 5], Math.PI));
  join(wall([-5, 0, 0], Math.PI / 2), wall([5, 0, 0], -Math.PI / 2));
  const spot = fc.tuple(between(-4.9, 4.9), between(-1, 1), between(-4.9, 4.9));
  await always(
    [spot, spot],
    (a, b) => {
      const gaps = a.map((lane, i) => Math.abs(lane - b[i]));
      const { distance, hops } = findRoute(world, cell.at(a), cell.at(b));
      expect(distance).toBeCloseTo(Math.hypot(...gaps.map((gap) => Math.min(gap, 10 - gap))), 6);
      expect(hops).toHaveLength(gaps.filter((gap) => gap > 5).length);
    },
    200,
  );
});

test('a detour that enlarges the walker pays off on a long way, and is taken once', async () => {
  const { world, room, join } = await bare();
  const [yard, plain] = [room(), room()];
  join(yard.aperture({ position: [0, 0, -2] }), yard.aperture({ position: [0, 0, 4], rotation: ABOUT_FACE, scale: 4 }), { oneWay: true });
  join(yard.aperture({ position: [0, 0, -1] }), plain.aperture({ rotation: ABOUT_FACE }), { oneWay: true });
  const to = (z) => findRoute(world, yard.at([0, 0, 0]), plain.at([0, 0, z]));
  expect(to(-1).distance).toBeCloseTo(2);
  expect(to(-100).distance).toBeCloseTo(2 + 105 / 4);
  expect(to(-100).through.scale).toBeCloseTo(4);
});

test('it enters from the front, and goes round an exit rather than back into it', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut({ rotation: yaw(1), scale: 2 });
  const { segments, distance } = findRoute(world, here.at([0.5, 0, -3]), there.at([0.5, 0, 3]));
  expect(segments.map(({ room }) => room)).toEqual([here.entity, here.entity, there.entity, there.entity]);
  expect(segments[1].from[2]).toBeGreaterThan(0);
  expect(distance).toBeCloseTo(2 * Math.hypot(0.5, 3), 1);
  for (const { room, from, to } of [segments[0], segments[3]]) {
    expect(castRay(world, { room, origin: from, direction: vec3d.subtract(to, from), maxDistance: vec3d.distance(from, to) }).hops).toEqual(
      [],
    );
  }
});

test('it crosses a grid of 1,024 rooms corner to corner by the straight line', async () => {
  const { world, room, join } = await bare(8192);
  const rooms = Array.from({ length: 32 }, () => Array.from({ length: 32 }, () => room()));
  const door = (cell, position, angle) => cell.aperture({ position, rotation: yaw(angle) });
  for (let i = 0; i < 32; i++) {
    for (let j = 0; j < 32; j++) {
      if (i < 31) join(door(rooms[i][j], [5, 0, 0], -Math.PI / 2), door(rooms[i + 1][j], [-5, 0, 0], Math.PI / 2));
      if (j < 31) join(door(rooms[i][j], [0, 0, 5], Math.PI), door(rooms[i][j + 1], [0, 0, -5], 0));
    }
  }
  const start = rooms[0][0].at([0, 0, -4.75]);
  const { distance, hops } = findRoute(world, start, rooms[31][31].at([0, 0, -4.75]));
  expect(hops).toHaveLength(62);
  expect(distance).toBeCloseTo(310 * Math.SQRT2, 6);
  expect(findRoute(world, start, room().at([0, 0, 0]))).toBeNull();
});

test('it refuses bad options and dead entities', async () => {
  const { world, room } = await bare();
  const hall = room();
  const place = hall.at([0, 0, 0]);
  expect(findRoute(world, place, hall.put({ position: [3, 4, 0] })).distance).toBe(5);
  expect(refusal(() => findRoute(world, place, place, { maxDistance: -1 })).field).toBe('findRoute.maxDistance');
  world.despawn(hall.entity);
  expect(refusal(() => findRoute(world, place, place)).code).toBe('dead-entity');
});
