import {
  Aperture,
  ChildOf,
  Interior,
  isAsleep,
  link,
  massOf,
  PortalLink,
  RigidBody,
  roomOf,
  Straddling,
  Transform,
  Traveler,
  teleport,
  unlink,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ABOUT_FACE, ball, box, DOWN, hall, lab, meshRoom, moving, near, PLACINGS, UP, WEIGHTLESS } from './fixture.ts';

const CUBE = [0.5, 0.5, 0.5];
const SIZE = [8, 4, 8];

/** Two closed rooms, with a portal flush on the -Z wall of the first and the +Z wall of the second. */
async function twoRooms(build, outline = {}, settings = {}, options = {}) {
  const scene = await lab();
  const [one, two] = [scene.room(settings), scene.room(settings)];
  for (const room of [one, two]) {
    if (build === 'slabs') scene.world.add(room, Interior({ size: SIZE }));
    else scene.put({ room, collider: meshRoom(SIZE) });
  }
  const ends = scene.portal(
    { room: one, position: [0, 1, -4] },
    { room: two, position: [0, 1, 4], rotation: ABOUT_FACE },
    outline,
    options,
  );
  return { ...scene, one, two, ends, roomOf: (entity) => roomOf(scene.world, entity) };
}

describe.each(['slabs', 'one mesh'])('a portal flush on a room made of %s', (build) => {
  test('lets a box slide through as if the floor went on', async () => {
    const { put, run, position, roomOf, one, two } = await twoRooms(build);
    const crate = put({ room: one, ...box([0, 0.25, -3], CUBE, moving([0, 0, -5])) });
    run(2);
    expect(roomOf(crate)).toBe(two);
    // It slides v² / 2μg = 2.55 m.
    expect(position(crate)).toEqual(near([0, 0.25, 2.45], 1));
  });

  test.each([
    ['rectangle', 0.85, 1.85, true],
    ['rectangle', 1.15, 1, false],
    ['rectangle', 0, 2.15, false],
    ['ellipse', 0.85, 1, true],
    ['ellipse', 0.85, 1.85, false],
  ])('opens just its %s: a ball aimed at (%d, %d) passes: %s', async (shape, x, y, passes) => {
    const { put, run, position, roomOf, one, two } = await twoRooms(build, { shape }, WEIGHTLESS);
    const shot = put({ room: one, ...ball([x, y, -2], 0.1, moving([0, 0, -4])) });
    run(1);
    expect(roomOf(shot)).toBe(passes ? two : one);
    expect(position(shot)).toEqual(near([x, y, passes ? 2 : -3.9], 1));
  });

  test.each([0.5, 3, 30])('stops a box that strafes into the jamb at %d m/s', async (speed) => {
    const { put, run, position, one } = await twoRooms(build, {}, WEIGHTLESS);
    const crate = put({ room: one, ...box([0, 1, -3.95], CUBE, { body: { velocity: [speed, 0, 0], lockRotation: true } }) });
    run(2);
    expect(position(crate)).toEqual(near([0.75, 1, -3.95], 1));
  });

  test('keeps out a box that is too wide for it', async () => {
    const { put, run, position, crossed, one } = await twoRooms(build, {}, WEIGHTLESS);
    const crate = put({ room: one, ...box([0, 1, -2], [2.4, 0.5, 0.5], moving([0, 0, -4])) });
    run(1.5);
    expect(crossed).toEqual([]);
    expect(position(crate)[2]).toBeCloseTo(-3.75, 1);
  });

  test('is a wall to a body that is no Traveler, and so is a window', async () => {
    for (const [travels, options] of [
      [false, {}],
      [true, { viewOnly: true }],
    ]) {
      const { put, run, position, one } = await twoRooms(build, {}, WEIGHTLESS, options);
      const shot = put({ room: one, ...ball([0, 1, -2], 0.2, moving([0, 0, -4], [0, 0, 0], { travels })) });
      run(1);
      expect(position(shot)[2]).toBeCloseTo(-3.8, 1);
    }
  });

  test('lets a body out of a one-way exit, and not back in', async () => {
    const { world, put, run, position, roomOf, one, two } = await twoRooms(build, {}, WEIGHTLESS, { oneWay: true });
    const shot = put({ room: one, ...ball([0, 1, -3], 0.4, moving([0, 0, -1])) });
    run(2);
    expect(position(shot)).toEqual(near([0, 1, 3], 2));
    world.set(shot, RigidBody, { velocity: [0, 0, 1] });
    run(2);
    expect([roomOf(shot), position(shot)[2]]).toEqual([two, expect.closeTo(3.6, 1)]);
  });

  const UPSETS = {
    closes: ({ world }, end) => world.set(end, Aperture, { open: false }),
    'is unlinked': ({ world }, end) => unlink(world, end),
    'is despawned': ({ world }, end) => world.despawn(end),
    'jumps away': ({ world, position }, end) => teleport(world, end, { position: [2.9, 3, position(end)[2]] }),
    'slides away in one step': ({ world, position }, end) => world.set(end, Transform, { position: [2.9, 1, position(end)[2]] }),
    'is relinked': ({ world, put, two }, end) =>
      link(world, end, put({ room: two, position: [4, 1, 0], rotation: yaw(-Math.PI / 2), also: Aperture({ width: 2, height: 2 }) })),
  };
  describe.each(Object.entries(UPSETS))('when an end %s', (_, upset) => {
    test.each(
      [0.25, 0.5, 0.75].flatMap((share) => [
        [share, 0],
        [share, 1],
      ]),
    )('a box %d through (end %d) is left in free space', async (share, end) => {
      const scene = await twoRooms(build);
      const { world, put, run, position, velocity, one } = scene;
      const crate = put({ room: one, ...box([0, 0.5, -3.4], [1, 1, 1], moving()) });
      for (let step = 0; step < Math.round((0.1 + share) * 60); step++) {
        world.set(crate, RigidBody, { velocity: [0, 0, -1.06] });
        run(1 / 60);
      }
      world.set(crate, RigidBody, { velocity: [0, 0, 0] });
      upset(scene, scene.ends[end]);
      run(1.5);
      const [x, y, z] = position(crate);
      const isStraddling = scene.ends.some((aperture) => world.isAlive(aperture)) && world.has(crate, Straddling);
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(isStraddling ? 4.001 : 3.52);
      expect(y).toBeCloseTo(0.5, 1);
      expect(Math.hypot(...velocity(crate))).toBeLessThan(0.05);
    });
  });
});

test('a floor portal that opens under a sleeping cube wakes it, and it falls', async () => {
  const { world, room, put, portal, run, crossed } = await lab();
  const [above, below] = [room(), room()];
  put({ room: above, ...box([0, -0.5, 0], [10, 1, 10]) });
  const cube = put({ room: above, ...box([0, 0.25, 0], CUBE, moving()) });
  const [hole] = portal({ room: above, rotation: UP }, { room: below, rotation: DOWN });
  world.set(hole, Aperture, { open: false });
  run(2);
  expect(isAsleep(world, cube)).toBe(true);
  world.set(hole, Aperture, { open: true });
  run(0.5);
  expect([crossed.length, roomOf(world, cube)]).toEqual([1, below]);
});

test('a plank longer than a hole in the floor lies across it', async () => {
  const { room, put, portal, run, position } = await lab();
  const [above, below] = [room(), room()];
  put({ room: above, ...box([0, -0.5, 0], [10, 1, 10]) });
  portal({ room: above, rotation: UP }, { room: below, rotation: DOWN });
  const plank = put({ room: above, ...box([0, 0.5, 0], [3, 0.1, 0.4], moving()) });
  run(2);
  expect(position(plank)).toEqual(near([0, 0.05, 0], 1.7));
});

test('an endless fall is never missed, gives one event a crossing, and tops out at 400 m/s', async () => {
  const { world, room, put, portal, run, position, velocity, crossed } = await lab();
  const shaft = room();
  world.add(shaft, Interior({ size: [4, 3, 4] }));
  portal({ room: shaft, rotation: UP }, { room: shaft, position: [0, 3, 0], rotation: DOWN });
  const cube = put({ room: shaft, ...box([0, 1.5, 0], CUBE, moving()) });
  let [fallen, last] = [0, 0];
  run(10_000 / 60, () => {
    const speed = -velocity(cube)[1];
    expect(speed).toBeGreaterThanOrEqual(last - 1e-3);
    fallen += (speed + last) / 120;
    last = speed;
  });
  expect(last).toBeCloseTo(400, 1);
  expect(position(cube)[1]).toSatisfy((y) => y >= 0 && y <= 3);
  expect(Math.abs(crossed.length - fallen / 3)).toBeLessThan(10);
});

test.each([
  ['alone', []],
  ['under a load on each side', [box([0, 0.25, 0.9], [0.3, 0.3, 0.3], moving()), box([0, 0.25, -0.5], [0.3, 0.3, 0.3], moving())]],
])('a plank falls asleep halfway through, %s', async (_, [ours, theirs]) => {
  const plan = { near: [box([0, 0.05, 0.3], [0.6, 0.1, 2], moving()), ...(ours ? [ours] : [])], far: theirs ? [theirs] : [] };
  const { world, run, things, where } = await hall(plan, PLACINGS['on its side']);
  run(4);
  expect(things.map((thing) => isAsleep(world, thing))).not.toContain(false);
  expect(where(things[0])).toEqual(near([0, 0.05, 0.3], 2));
});

test('nothing behind the aperture touches the part of a body that has gone through', async () => {
  const scene = await hall({ near: [box([0, 1, 1.5], [0.3, 0.3, 2], moving([0, 0, -1]))], gravity: [0, 0, 0] }, PLACINGS.turned);
  const hidden = scene.put({ room: scene.home, ...box([0, 1, -0.5], CUBE, moving()) });
  const across = scene.put({
    room: scene.home,
    ...box([0.6, 1, -0.6], [0.1, 0.1, 2], { rotation: yaw(0.8), ...moving(), travels: false }),
  });
  scene.world.set(hidden, Transform, { position: [0, 1, -2] });
  scene.run(3);
  expect(scene.where(scene.things[0])).toEqual(near([0, 1, -1.5], 3));
  expect([scene.position(hidden), scene.position(across)]).toEqual([near([0, 1, -2], 4), near([0.6, 1, -0.6], 4)]);
});

test('a pole that goes in at a slant is drawn on both sides while its middle is still outside the outline', async () => {
  const pole = box([1.3, 1, 1.1], [0.1, 0.1, 4], { rotation: yaw(0.9), ...moving() });
  const { world, run, things, portal } = await hall({ near: [pole], gravity: [0, 0, 0] }, PLACINGS.turned);
  run(0.1);
  expect(world.get(things[0], Straddling).portals).toEqual([{ aperture: portal[0], beyond: portal[1] }]);
});

test('a ball goes into an aperture on the face of a loose crate', async () => {
  const { world, room, put, run, velocity } = await lab();
  const [one, two] = [room(WEIGHTLESS), room(WEIGHTLESS)];
  const crate = put({ room: one, ...box([0, 0, -1], [3, 3, 2], { body: {}, travels: false }) });
  const exit = put({ room: two, rotation: ABOUT_FACE, also: Aperture({ width: 2, height: 2 }) });
  world.spawn(ChildOf(crate), Transform({ position: [0, 0, 1] }), Aperture({ width: 2, height: 2 }), PortalLink({ to: exit }));
  const shot = put({ room: one, ...ball([0, 0, 1], 0.3, moving([0, 0, -2])) });
  run(1);
  expect([roomOf(world, shot), velocity(shot), velocity(crate)]).toEqual([two, near([0, 0, -2], 3), [0, 0, 0]]);
});

test('a body that comes from behind passes the aperture as if it were not there', async () => {
  const scene = await hall(
    { near: [box([0, 1, -2], CUBE, moving([0, 0, 1]))], far: [box([0, 1, -0.1], [3, 3, 0.1])], gravity: [0, 0, 0] },
    PLACINGS.turned,
  );
  scene.run(4);
  expect([scene.crossed, scene.position(scene.things[0])]).toEqual([[], near([0, 1, 2], 3)]);
});

test('a fast body crosses several times in a step, and still hits what is past the last exit', async () => {
  const { world, room, put, portal, run, position, crossed } = await lab();
  const rooms = [0, 1, 2, 3].map(() => room(WEIGHTLESS));
  for (const [i, each] of rooms.entries()) {
    world.add(each, Interior({ size: [4, 4, 1] }));
    if (i > 0) portal({ room: rooms[i - 1], position: [0, 2, -0.5] }, { room: each, position: [0, 2, 0.5], rotation: ABOUT_FACE });
  }
  const bullet = put({ room: rooms[0], ...ball([0, 2, 0], 0.1, moving([0, 0, -300])) });
  run(1 / 60);
  expect(crossed).toHaveLength(3);
  run(0.5);
  expect([roomOf(world, bullet), position(bullet)]).toEqual([rooms[3], near([0, 2, -0.4], 1)]);
});

test('a ball goes through the corner of a room that wraps round', async () => {
  const { world, room, put, portal, run, position } = await lab();
  const arena = room(WEIGHTLESS);
  world.add(arena, Interior({ size: [4, 4, 4] }));
  const side = (x, z, turn) => ({ room: arena, position: [x, 2, z], rotation: yaw(turn) });
  portal(side(0, -2, 0), side(0, 2, Math.PI), { width: 4, height: 4 });
  portal(side(-2, 0, Math.PI / 2), side(2, 0, -Math.PI / 2), { width: 4, height: 4 });
  const shot = put({ room: arena, ...ball([0.05, 2, 0], 0.3, moving([2, 0, 2])) });
  run(2);
  expect(position(shot)).toEqual(near([0.05, 2, 0], 2));
});

describe('a moving portal', () => {
  async function movingWall(velocity, angularVelocity = [0, 0, 0]) {
    const scene = await lab();
    const [one, two] = [scene.room(WEIGHTLESS), scene.room(WEIGHTLESS)];
    const wall = scene.put({
      room: one,
      ...box([0, 0, -1.25], [6, 6, 0.5]),
      body: { type: 'kinematic', velocity, angularVelocity },
      travels: false,
    });
    const exit = scene.put({ room: two, rotation: ABOUT_FACE, also: Aperture({ width: 2, height: 2 }) });
    scene.put({ room: two, ...box([0, 0, 0.25], [6, 6, 0.5]) });
    scene.world.spawn(ChildOf(wall), Transform({ position: [0, 0, 0.25] }), Aperture({ width: 2, height: 2 }), PortalLink({ to: exit }));
    return { ...scene, one, two };
  }

  test('on a wall swallows a still ball, which comes out at the speed of the wall, and the wall pushes a ball that misses', async () => {
    const { world, put, run, position, velocity, one, two } = await movingWall([0, 0, 2]);
    const [swallowed, pushed] = [0, 2].map((x) => put({ room: one, ...ball([x, 0, 0.01], 0.3, moving()) }));
    run(1.5);
    expect([roomOf(world, swallowed), position(swallowed), velocity(swallowed)]).toEqual([
      two,
      near([0, 0, -1.99], 2),
      near([0, 0, -2], 2),
    ]);
    expect([roomOf(world, pushed), velocity(pushed)]).toEqual([one, near([0, 0, 2], 1)]);
  });

  test('carries a pole along when the end that has gone through is stopped', async () => {
    const { put, run, velocity, crossed, one, two } = await movingWall([0, 0, 1]);
    put({ room: two, ...box([0, 0, -0.75], [4, 4, 0.5]) });
    const pole = put({ room: one, ...box([0, 0, 0.5], [0.2, 0.2, 2], { body: { lockRotation: true } }) });
    run(2);
    expect([crossed, velocity(pole)]).toEqual([[], near([0, 0, 1], 1)]);
  });

  test('that turns gives a ball the speed of the point that took it', async () => {
    const { put, run, velocity, crossed, one } = await movingWall([0, 0, 0], [0, -0.5, 0]);
    const shot = put({ room: one, ...ball([0.7, 0, -0.8], 0.1, moving()) });
    run(1);
    expect(crossed).toHaveLength(1);
    expect(Math.hypot(...velocity(shot))).toBeCloseTo(0.5 * Math.hypot(0.7, 0.45), 1.7);
  });
});

test('mass follows the cube of the scale, and a link that would shrink a body a millionfold is not there for it', async () => {
  const { world, room, put, portal, run, crossed } = await lab();
  const loop = room(WEIGHTLESS);
  const [entry, exit] = portal({ room: loop, position: [0, 0, -0.1] }, { room: loop, position: [0, 0, 0.1], rotation: ABOUT_FACE });
  world.set(exit, Aperture, { width: 0.2, height: 0.2 });
  const shot = put({ room: loop, ...ball([0, 0, 0], 0.05, moving([0, 0, -300])) });
  const mass = massOf(world, shot);
  run(3);
  expect(crossed.map((crossing) => crossing.entry)).toEqual([entry, entry, entry]);
  expect(world.get(shot, Traveler).scale).toBeCloseTo(1e-3, 9);
  expect(massOf(world, shot) / mass / 1e-9).toBeCloseTo(1, 3);
});
