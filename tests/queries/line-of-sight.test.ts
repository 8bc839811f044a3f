import fc from 'fast-check';
import { ChildOf, Collider, Interior, lineOfSight, RigidBody, Transform, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { refusal } from '../ecs/refusal.ts';
import { ABOUT_FACE, always, anyFrame, between, near, scene } from './fixture.ts';

test('a place beyond a link is seen just when the straight line to it passes the outline', async () => {
  const { world, cut } = await scene({ maxEntities: 1024 });
  const side = (z) => fc.tuple(between(-1.5, 1.5), between(-1.5, 1.5), z);
  let seen = 0;
  await always(
    [anyFrame, side(between(0.01, 4)), side(between(-4, -0.01)), fc.boolean()],
    (frame, eye, target, isEllipse) => {
      const { here, there, entry, exit } = cut(frame, { shape: isEllipse ? 'ellipse' : 'rectangle' });
      const [x, y] = vec3d.lerp(eye, target, eye[2] / (eye[2] - target[2]));
      const sight = lineOfSight(world, here.at(eye), there.at(target));
      const back = lineOfSight(world, there.at(target), here.at(eye));
      if ((isEllipse ? Math.hypot(x, y) : Math.max(Math.abs(x), Math.abs(y))) > 1) return void expect([sight, back]).toEqual([null, null]);
      seen++;
      expect(sight.hops).toEqual([{ entry, exit }]);
      expect(sight.distance).toBeCloseTo(vec3d.distance(eye, target), 8);
      expect(back.distance).toBeCloseTo(sight.distance * frame.scale, 8);
      expect([...sight.direction]).toEqual(near(vec3d.normalize(vec3d.subtract(target, eye))));
      expect([...sight.through.point(target)]).toEqual(near(there.map.point(target)));
    },
    150,
  );
  expect(seen).toBeGreaterThan(30);
});

test('the shortest clear way wins, and the next takes over when it is blocked', async () => {
  const { world, room, join } = await scene();
  const hall = room();
  join(hall.aperture({ position: [0, 0, -1] }), hall.aperture({ position: [10, 0, 2], rotation: ABOUT_FACE }));
  const look = (options) => lineOfSight(world, hall.at([0, 0, 0]), hall.at([10, 0, 0]), options)?.distance;
  expect(look()).toBeCloseTo(3);
  expect(look({ maxHops: 0 })).toBeCloseTo(10);
  expect(look({ maxDistance: 2.9 })).toBeUndefined();
  const crate = hall.box([10, 0, 1], [0.5, 0.5, 0.5]);
  expect(look()).toBeCloseTo(10);
  hall.box([5, 0, 0], [1, 1, 1]);
  expect(look()).toBeUndefined();
  expect(look({ ignore: [crate] })).toBeCloseTo(3);
});

test('an aperture hides what is behind it in its own room, and windows are seen through', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut({}, {}, { viewOnly: true, oneWay: true });
  expect(lineOfSight(world, here.at([0, 0, 1]), here.at([0, 0, -1]))).toBeNull();
  expect(lineOfSight(world, here.at([0, 0, -1]), here.at([0, 0, 1])).hops).toEqual([]);
  expect(lineOfSight(world, here.at([0, 0, 1]), there.at([0, 0, -1])).distance).toBeCloseTo(2);
  expect(lineOfSight(world, here.at([0, 0, 1]), there.at([0, 0, -1]), { windows: false })).toBeNull();
  expect(lineOfSight(world, there.at([0, 0, -1]), here.at([0, 0, 1]))).toBeNull();
});

test('an eye in the doorway, or a hair from it, sees both rooms', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut();
  for (const z of [0, 1e-8, 1e-6]) {
    expect(lineOfSight(world, here.at([0.5, 0, z]), there.at([9, 0, -1])).hops).toHaveLength(1);
    expect(lineOfSight(world, here.at([0.5, 0, z]), here.at([9, 0, 1])).hops).toHaveLength(0);
  }
});

test('sight goes down a row of rooms as far as the hop limit', async () => {
  const { world, room, join } = await scene();
  const rooms = Array.from({ length: 6 }, () => room({}, Interior({ size: [4, 4, 4] })));
  for (let i = 0; i < 5; i++)
    join(rooms[i].aperture({ position: [0, 2, -2] }), rooms[i + 1].aperture({ position: [0, 2, 2], rotation: ABOUT_FACE }));
  const look = (target, options) => lineOfSight(world, rooms[0].at([0, 2, 0]), rooms[5].at(target), options);
  expect(look([0, 2, 0]).distance).toBeCloseTo(20);
  expect(look([0.5, 2.5, -2]).hops).toHaveLength(5);
  expect(look([0, 2, 0], { maxHops: 4 })).toBeNull();
  expect(look([1.2, 2, 0])).toBeNull();
});

test('in a room that wraps round every way, the nearest image is the one seen', async () => {
  const { world, room, join } = await scene();
  const cell = room();
  const wall = (position, angle) => cell.aperture({ position, rotation: yaw(angle) }, { width: 10, height: 10 });
  join(wall([0, 0, -5], 0), wall([0, 0, 5], Math.PI));
  join(wall([-5, 0, 0], Math.PI / 2), wall([5, 0, 0], -Math.PI / 2));
  const spot = fc.tuple(between(-4.9, 4.9), between(-1, 1), between(-4.9, 4.9));
  await always([spot, spot], (a, b) => {
    const apart = a.map((lane, i) => Math.min(Math.abs(lane - b[i]), 10 - Math.abs(lane - b[i])));
    expect(lineOfSight(world, cell.at(a), cell.at(b)).distance).toBeCloseTo(Math.hypot(...apart), 8);
  });
  expect(lineOfSight(world, cell.at([1, 0, 2]), room().at([0, 0, 0]))).toBeNull();
});

test('entities do not hide themselves, nor a head its own body', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut({ scale: 2, rotation: yaw(1) });
  const guard = here.put({ position: [0, 0, 3] }, Collider, RigidBody);
  const head = world.spawn(ChildOf(guard), Transform({ position: [0, 0, 0.25] }));
  const thief = there.put({ position: [0, 0, -3] }, Collider, RigidBody);
  expect(lineOfSight(world, head, thief).distance).toBeCloseTo(6.25);
  expect(lineOfSight(world, thief, thief).distance).toBe(0);
  expect(lineOfSight(world, head, there.at([0, 0, -3]))).toBeNull();
});

test('it refuses what is no place', async () => {
  const { world, room } = await scene();
  const place = room().at([0, 0, 0]);
  expect(refusal(() => lineOfSight(world, place, { room: null })).field).toBe('lineOfSight.to.position');
  expect(refusal(() => lineOfSight(world, world.spawn(), place)).field).toBe('lineOfSight.from');
  expect(refusal(() => lineOfSight(world, place, place, { maxHops: 0.5 })).field).toBe('lineOfSight.maxHops');
});
