import {
  Aperture,
  Camera,
  Character,
  Collider,
  link,
  overlap,
  RigidBody,
  Room,
  Transform,
  Traveler,
  teleport,
  unlink,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ABOUT_FACE, againstTwin, distance, G, hall, PLACINGS, scene, within } from './fixture.ts';

/** Follows a character from `start` through a list of [seconds, velocity, whether to jump]. */
const walk =
  (start, ...legs) =>
  ({ character, put, steer, jump, run, where }) => {
    const walker = character(put({ position: start }));
    return legs.flatMap(([seconds, velocity, jumps]) => {
      steer(walker, velocity);
      if (jumps) jump(walker);
      return run(seconds, () => where(walker));
    });
  };

describe.each(PLACINGS)('through a portal flush on solid walls, whose far room is %s, it goes as in the twin', (_, placing) => {
  test.each([0, 0.2])('there and backwards again, over a sill of %s m', async (sill) => {
    const { apart, crossings } = await againstTwin(placing, walk([0.2, 0, 1], [0.7, [0, 0, -3]], [0.8, [0, 0, 3]]), { sill });
    expect(apart).toBeLessThan(0.005);
    expect(crossings).toHaveLength(2);
  });

  test('stopped by a sill of 0.5 m, and then jumping it', async () => {
    const { apart, path, end } = await againstTwin(placing, walk([0, 0, 1], [0.5, [0, 0, -3]], [1.3, [0, 0, -3], true]), { sill: 0.5 });
    expect(path[29]).toEqual(within(0.03, [0, 0, 0.3]));
    expect(end[2]).toBeLessThan(-1);
    expect(apart).toBeLessThan(0.03);
  });

  test('sliding along the wall, and in at the opening', async () => {
    const { apart, end } = await againstTwin(placing, walk([2, 0, 0.5], [1.5, [-1.5, 0, -2]]));
    expect(end[2]).toBeLessThan(-0.5);
    expect(apart).toBeLessThan(0.05);
  });

  test('pushing a crate ahead of it', async () => {
    const { apart, end } = await againstTwin(placing, (stage) => {
      stage.cube(stage.put({ position: [0, 0.5, 0.7], size: [1, 1, 1], density: 40 }));
      return walk([0, 0, 1.6], [1.5, [0, 0, -2]])(stage);
    });
    expect(end[2]).toBeLessThan(-0.7);
    expect(apart).toBeLessThan(0.05);
  });

  test('standing astride the plane, without creeping', async () => {
    const { path, crossings } = await againstTwin(placing, walk([0.1, 0, 0.001], [2, [0, 0, 0]]));
    expect(Math.max(...path.map((point) => distance(point, [0.1, 0, 0.001])))).toBeLessThan(1e-4);
    expect(crossings).toEqual([]);
  });
});

test.each(PLACINGS)('strafing into either jamb, with the far room %s, it is held a radius off and slides round', async (_, placing) => {
  for (const side of [1, -1]) {
    const path = walk([0, 0, 0.1], [0.8, [3 * side, 0, 0]])(await hall(placing));
    const gaps = path.map(([x, , z]) => Math.hypot(Math.max(1 - side * x, 0), z));
    expect(Math.min(...gaps)).toBeCloseTo(Character.defaults.radius, 2);
    expect(path.at(-1)).toEqual([expect.toSatisfy((x) => side * x > 1.5), ...within(0.01, [0, 0.3])]);
  }
});

test('in rooms that are each one triangle mesh, only the opening is open', async () => {
  const { world, place, portal, character, steer, run, at, roomOf } = await scene();
  const points = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => [corner & 1 ? 4 : -4, corner & 2 ? 4 : 0, corner & 4 ? 4 : -4]);
  const faces = ['0132', '4675', '0451', '2376', '0264', '1573'];
  const triangles = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number));
  const [near, far] = [world.spawn(Room), world.spawn(Room)];
  for (const room of [near, far]) place({ room }, Collider({ shape: 'mesh', points, triangles }));
  portal({ room: near, position: [0, 1.2, -4] }, { room: far, position: [0, 1.2, 4], rotation: ABOUT_FACE });
  const walkers = [0.6, -1.4].map((x) => character({ room: near, position: [x, 0, -3] }));
  for (const walker of walkers) steer(walker, [0, 0, -3]);
  run(1);
  expect(walkers.map(roomOf)).toEqual([far, near]);
  expect(walkers.map(at)).toEqual([within(0.01, [0.6, 0, 2.09]), within(0.01, [-1.4, 0, -3.7])]);
});

test('it walks clear of a one-way exit, which is then a wall', async () => {
  const stage = await hall(PLACINGS[0][1], { oneWay: true });
  const path = walk([0, 0, 1], [1, [0, 0, -3]], [1.2, [0, 0, 3]])(stage);
  expect(path[59][2]).toBeCloseTo(-1.91, 1);
  expect(path.at(-1)).toEqual(within(0.01, [0, 0, -0.3]));
  expect(stage.crossings).toHaveLength(1);
});

describe.each([0.25, 0.5, 0.75])('when it is %s of the way through', (share) => {
  const z = Character.defaults.radius * (1 - 2 * share);
  const CHANGES = {
    closes: ({ world }, end) => world.set(end, Aperture, { open: false }),
    'is unlinked': ({ world }, end) => unlink(world, end),
    'is relinked': ({ world, aperture, chamber }, end) => link(world, end, aperture({ room: chamber(), position: [0, 1.2, -4] })),
    'is put elsewhere': ({ world, at }, end) => teleport(world, end, { position: at(end).map((lane, i) => lane + (i === 0 ? 2.5 : 0)) }),
    'is despawned': ({ world }, end) => world.despawn(end),
  };

  test.each(Object.keys(CHANGES).flatMap((change) => [0, 1].map((end) => [end, change])))(
    'and end %s %s, it is left standing in free space on the side of its hips',
    async (end, change) => {
      const stage = await hall(PLACINGS[0][1]);
      const { world, character, put, run, at, roomOf, where, isGrounded } = stage;
      const walker = character(put({ position: [0, 0, 0.4] }));
      stage.steer(walker, [0, 0, -3]);
      stage.until(() => where(walker)[2] <= z + 0.13);
      stage.steer(walker, [0, 0, 0]);
      run(0.1);
      const [room, [, , before]] = [roomOf(walker), where(walker)];
      expect(Math.abs(before - z)).toBeLessThan(0.06);
      CHANGES[change](stage, stage.ends[end]);
      run(0.25);
      const [x, y, depth] = at(walker);
      expect(roomOf(walker)).toBe(room);
      expect(where(walker)).toEqual([expect.closeTo(0, 2), expect.closeTo(0, 2), expect.toSatisfy((now) => Math.abs(now) < 0.35)]);
      expect(isGrounded(walker)).toBe(true);
      expect(overlap(world, { room, position: [x, y + 1, depth], shape: { shape: 'sphere', radius: 0.28 }, ignore: [walker] })).toEqual([]);
    },
  );
});

describe('through a 10:1 link', () => {
  async function rabbitHole() {
    const stage = await hall({ scale: 0.1 });
    const player = stage.player(stage.put({ position: [0, 0, 0.15] }));
    const go = (key, seconds) => {
      stage.input.press(key);
      stage.run(seconds);
      stage.input.releaseAll();
    };
    return { ...stage, player, go };
  }

  test('a hundred round trips leave it the size that it was', async () => {
    const { world, player, go, run, crossings, where, view } = await rabbitHole();
    world.set(player, Character, { acceleration: 1000 });
    for (let trip = 0; trip < 100; trip++) for (const key of ['KeyW', 'KeyS']) go(key, 0.1);
    run(0.1);
    expect(crossings).toHaveLength(200);
    expect(world.get(player, Traveler).scale).toBeCloseTo(1, 10);
    expect(world.get(player, Transform).scale).toEqual(within(1e-10, [1, 1, 1]));
    expect(view().eye.scale).toBeCloseTo(1, 10);
    expect(where(player)).toEqual(within(0.005, [0, 0, 0.15]));
  });

  test('its speed, jump, step and near plane are a tenth', async () => {
    const { world, player, go, run, put, block, at, where, view, velocityOf, jump } = await rabbitHole();
    block(put({ position: [0, 0.15, -3], size: [8, 0.3, 2] }));
    block(put({ position: [0, 0.35, -5], size: [8, 0.7, 2] }));
    go('KeyW', 0.5);
    expect(velocityOf(player)).toEqual(within(1e-4, [0, 0, -0.3]));
    expect(view().eye.scale * world.get(player, Camera).near).toBeCloseTo(0.001, 9);
    go('KeyW', 1.5);
    expect(where(player)).toEqual(within(0.02, [0, 0.3, -3.71]));
    jump(player);
    expect(Math.max(...run(1, () => at(player)[1])) - 0.03).toBeCloseTo((0.1 * 4.5 ** 2) / (2 * G), 2);
  });
});

test('a doorway on a moving platform sets it down at its own pace', async () => {
  const { world, chamber, block, aperture, character, steer, run, roomOf, velocityOf } = await scene();
  const [station, track] = [chamber(), chamber([60, 9, 60])];
  const moving = RigidBody({ type: 'kinematic', velocity: [4, 0, 0] });
  block({ room: track, position: [0, 0.9, 0], size: [6, 0.2, 12] }, moving);
  const exit = aperture({ room: track, position: [0, 2.2, 0], rotation: ABOUT_FACE });
  world.add(exit, moving);
  link(world, aperture({ room: station, position: [0, 1.2, -4] }), exit);
  const passenger = character({ room: station, position: [0, 0, -3] });
  steer(passenger, [0, 0, -3]);
  const arrived = run(1, () => roomOf(passenger) === track && velocityOf(passenger)).filter(Boolean);
  expect(arrived.length).toBeGreaterThan(30);
  for (const velocity of arrived) expect(velocity).toEqual(within(0.02, [4, 0, -3]));
});
