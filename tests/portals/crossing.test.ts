import fc from 'fast-check';
import { Aperture, ChildOf, InRoom, pitch, Transform, Traveler, teleport, ViewBudget, whyNoView, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { MOST_HOPS } from '../../systems/portals/sweep.ts';
import { ABOUT_FACE, ASKEW, always, between, corridor, cutHall, near, scene } from './fixture.ts';

/** How many times a traveler crosses on a path through these points of the uncut hall, at a step a stretch. */
async function crossingsAlong([start, ...path], outline = {}) {
  const { home, traveler, step, advance, crossings } = await cutHall(ASKEW, {}, outline);
  const walker = traveler({ room: home, position: start });
  let last = start;
  for (const point of path) {
    const offset = point.map((value, axis) => value - last[axis]);
    step(() => advance(walker, offset));
    last = point;
  }
  return crossings.length;
}
const along = (x, y, ...heights) => heights.map((z) => [x, y, z]);

describe('a traveler crosses', () => {
  test.each([
    ['not at all while it hovers 1 mm in front', along(0, 0, 1, 0.001, 0.002, 0.001), 0],
    ['once each time that it hovers to the other side', along(0, 0, 0.001, -0.001, 0.001, -0.001, -0.002), 3],
    ['not by stopping on the plane', along(0, 0, 1, 0, 0, 1), 0],
    ['once by going on from the plane', along(0, 0, 1, 0, 0, -1), 1],
    ['1 mm inside the rim', along(0.999, 0, 1, -1), 1],
    ['along the sill', along(0, -1, 1, -1, 1), 2],
    ['not 1 mm outside the jamb', along(1.001, 0, 1, -1), 0],
    ['not 1 mm over the lintel', along(0, 1.001, 1, -1), 0],
    ['not from behind', along(0, 0, -1, -0.001, 0.001, 1), 0],
    ['once by coming from behind and turning back', along(0, 0, -1, 0.001, -1), 1],
    ['at any speed', along(0, 0, 1e6, -1e6), 1],
  ])('%s', async (_, path, count) => expect(await crossingsAlong(path)).toBe(count));

  test('when its path meets the plane inside the outline, wherever the path starts and ends', () =>
    always(
      [fc.constantFrom('rectangle', 'ellipse'), between(-2, 2), between(-1, 1), between(-9, 9)],
      async (shape, x, y, slant) => {
        const isInside = shape === 'ellipse' ? Math.hypot(x / 1.5, y / 0.75) <= 1 : Math.abs(x) <= 1.5 && Math.abs(y) <= 0.75;
        const path = [1, -2].map((z) => [x + slant * z, y - slant * z, z]);
        expect(await crossingsAlong(path, { shape, width: 3, height: 1.5 })).toBe(isInside ? 1 : 0);
      },
      200,
    ));

  test('the nearest aperture on its path, and none in a room that overlaps its own', async () => {
    const { portal, room, traveler, moveTo, crossings } = await scene();
    portal({ position: [0, 0, -1] }, { room: room() });
    const [nearest] = portal({}, { room: room() });
    portal({ room: room(), position: [0, 0, 1] }, { room: room() });
    moveTo(traveler({ position: [0, 0, 2] }), [0, 0, -2]);
    expect(crossings).toMatchObject([{ entry: nearest, from: null }]);
  });

  test('an aperture that opens just ahead of it, when the nearest had been far off', async () => {
    const { portal, room, traveler, moveTo, crossings } = await scene();
    portal({ position: [0, 0, -100] }, { room: room() });
    const walker = traveler({ position: [0, 0, 3] });
    for (const z of [2, 1]) moveTo(walker, [0, 0, z]);
    const [entry] = portal({}, { room: room() });
    moveTo(walker, [0, 0, -1]);
    expect(crossings).toMatchObject([{ entry }]);
  });

  test('an aperture that it has been teleported to from far off', async () => {
    const { world, portal, room, traveler, moveTo, crossings } = await scene();
    const [entry] = portal({}, { room: room() });
    const walker = traveler({ position: [0, 0, 100] });
    for (const z of [99, 98]) moveTo(walker, [0, 0, z]);
    teleport(world, walker, { position: [0, 0, 1] });
    for (const z of [1, -1]) moveTo(walker, [0, 0, z]);
    expect(crossings).toMatchObject([{ entry }]);
  });

  test('when its pivot does', async () => {
    const { world, home, far, traveler, moveTo, where } = await cutHall();
    const pole = traveler({ room: home, position: [0, -5, 2] });
    world.set(pole, Traveler, { pivot: [0, 5, -1] });
    moveTo(pole, [0, -5, 0.9]);
    expect(where(pole)).toEqual({ room: far, position: near([0, -5, 0.9]) });
  });

  test('an aperture that was refused a view', async () => {
    const { world, home, far, entry, camera, traveler, look, moveTo, where } = await cutHall();
    const walker = traveler({ room: home, position: [0, 0, 1] });
    camera({ room: home, position: [0, 0, 2] });
    world.configure(ViewBudget, { maxDepth: 0 });
    look();
    expect(whyNoView(world, entry)).toBe('too-deep');
    moveTo(walker, [0, 0, -1]);
    expect(where(walker).room).toBe(far);
  });
});

describe('nothing crosses', () => {
  test('that is not a traveler, or has a parent', async () => {
    const { world, home, place, traveler, step, crossings } = await cutHall();
    const things = [place({ room: home, position: [0, 0, 1] }), traveler({ position: [0, 0, 1] }, ChildOf(place({ room: home })))];
    step(() => things.map((thing) => world.set(thing, Transform, { position: [0, 0, -1] })));
    expect(crossings).toEqual([]);
  });

  test('by being teleported, in a step or out of one, though it may go on to', async () => {
    const { world, home, traveler, step, moveTo, crossings } = await cutHall();
    const walker = traveler({ room: home, position: [0, 0, 1] });
    step(() => teleport(world, walker, { position: [0, 0, -1] }));
    step(() => teleport(world, walker, { position: [0, 0, 1] }));
    teleport(world, walker, { position: [0, 0, -1] });
    step();
    expect(crossings).toEqual([]);
    teleport(world, walker, { position: [0, 0, 1] });
    moveTo(walker, [0, 0, -1]);
    expect(crossings).toHaveLength(1);
  });

  test('by being put in another room', async () => {
    const { world, home, traveler, step, crossings } = await cutHall();
    const walker = traveler({ position: [0, 0, 1] });
    step(() => world.add(walker, InRoom(home), Transform({ position: [0, 0, -1] })));
    expect(crossings).toEqual([]);
  });

  test('while either end is scaled unevenly', async () => {
    const { world, home, exit, traveler, moveTo, crossings } = await cutHall();
    const walker = traveler({ room: home, position: [0, 0, 1] });
    world.set(exit, Transform, { scale: [1, 2, 1] });
    moveTo(walker, [0, 0, -1]);
    expect(crossings).toEqual([]);
    world.set(exit, Transform, { scale: [2, 2, 2] });
    moveTo(walker, [0, 0, 1]);
    moveTo(walker, [0, 0, -1]);
    expect(crossings).toHaveLength(1);
  });
});

describe('in a loop', () => {
  test('one step takes a traveler round as many times as its length says', () =>
    always([between(0, 4 * (MOST_HOPS - 1))], async (distance) => {
      const { traveler, moveTo, where, crossings } = await corridor(4);
      const bullet = traveler({ position: [0.3, 0, 0] });
      const laps = Math.ceil((distance - 2) / 4) + 0;
      moveTo(bullet, [0.3, 0, -distance]);
      expect([crossings.length, where(bullet).position]).toEqual([laps, near([0.3, 0, 4 * laps - distance])]);
    }));

  test('a step ends after the most hops that it may take', async () => {
    const { traveler, moveTo, crossings } = await corridor(4);
    moveTo(traveler({}), [0, 0, -1e9]);
    expect(crossings).toHaveLength(MOST_HOPS);
  });

  test('a fall from floor to ceiling is never missed in 10,000 steps', async () => {
    const { portal, traveler, step, advance, where, crossings } = await scene();
    portal({ rotation: pitch(-Math.PI / 2) }, { position: [0, 3, 0], rotation: [0, Math.SQRT1_2, -Math.SQRT1_2, 0] });
    const stone = traveler({ position: [0.2, 3, 0.1] });
    const [steps, gain] = [10_000, 9.81 / 3600];
    for (let i = 1; i <= steps; i++) step(() => advance(stone, [0, -gain * i, 0]));
    const fallen = (gain * steps * (steps + 1)) / 2;
    expect([crossings.length, where(stone).position]).toEqual([Math.floor(fallen / 3), near([0.2, 3 - (fallen % 3), 0.1], 5)]);
  });

  test('a room whose four walls wrap round holds a traveler who goes exactly through its corner', async () => {
    const { portal, traveler, moveTo, where } = await scene();
    portal({ position: [0, 0, -1] }, { position: [0, 0, 1], rotation: ABOUT_FACE });
    portal({ position: [-1, 0, 0], rotation: yaw(Math.PI / 2) }, { position: [1, 0, 0], rotation: yaw(-Math.PI / 2) });
    const bishop = traveler({});
    moveTo(bishop, [1.5, 0, 1.5]);
    expect(where(bishop).position).toEqual(near([-0.5, 0, -0.5]));
  });

  test('a hundred round trips through a 10:1 link leave a traveler as it was', async () => {
    const { world, home, traveler, step, advance, crossings } = await cutHall({ ...ASKEW, scale: 0.1 });
    const alice = traveler({ room: home, position: [0.3, 0.2, 1] });
    for (let i = 0; i < 200; i++) step(() => advance(alice, [0, 0, i % 2 ? 2 : -2]));
    expect(crossings).toHaveLength(200);
    expect(world.get(alice, Traveler).scale).toBeCloseTo(1, 12);
    expect(world.get(alice, Transform)).toMatchObject({ position: near([0.3, 0.2, 1]), scale: near([1, 1, 1], 12) });
  });
});

describe('apertures that stand back to back', () => {
  test.each([0, 1e-5, -1e-5])('%d m apart each take what comes at their own front, and not what the other lets out', async (gap) => {
    const { portal, room, traveler, moveTo, where, crossings } = await scene();
    const [red, blue] = [room(), room()];
    const [north, redDoor] = portal({}, { room: red });
    const [south] = portal({ position: [0, 0, -gap], rotation: ABOUT_FACE }, { room: blue });
    const [first, second] = [1, -1].map((z) => traveler({ position: [0, 0, z] }));
    moveTo(first, [0, 0, -1]);
    moveTo(second, [0, 0, 1]);
    moveTo(first, [0, 0, -1]);
    moveTo(first, [0, 0, 2]);
    expect(crossings.map(({ entry }) => entry)).toEqual([north, south, redDoor]);
    expect([where(first).room, where(second).room]).toEqual([null, blue]);
  });

  test('and lead to each other are a plain doorway', async () => {
    const { portal, traveler, moveTo, where, crossings } = await scene();
    portal({}, { rotation: ABOUT_FACE });
    const walker = traveler({ position: [0.5, 0, 1] });
    for (const z of [-1, -2, 3]) moveTo(walker, [0.5, 0, z]);
    expect([crossings.length, where(walker).position]).toEqual([2, near([0.5, 0, 3])]);
  });
});

describe('an aperture that moves', () => {
  async function stillTraveler() {
    const hall = await cutHall();
    const statue = hall.traveler({ room: hall.home, position: [0.5, 0, 1] });
    hall.settle();
    hall.settle();
    return { ...hall, statue };
  }

  test('takes in a still traveler that it sweeps over', async () => {
    const { entry, far, statue, moveTo, where } = await stillTraveler();
    moveTo(entry, [0, 0, 3]);
    expect(where(statue)).toEqual({ room: far, position: near([0.5, 0, -2]) });
  });

  test('takes in one that it swings over', async () => {
    const { world, entry, far, statue, step, where } = await stillTraveler();
    for (let i = 1; i <= 20; i++) step(() => world.set(entry, Transform, { position: [0.5, 0, 0.5], rotation: yaw(i / 10) }));
    expect(where(statue).room).toBe(far);
  });

  test('leaves one that it jumps over, backs over, or passes while closed', async () => {
    const { world, entry, step, moveTo, crossings } = await stillTraveler();
    step(() => teleport(world, entry, { position: [0, 0, 3] }));
    moveTo(entry, [0, 0, 0]);
    world.set(entry, Aperture, { open: false });
    moveTo(entry, [0, 0, 3]);
    step(() => world.set(entry, Aperture, { open: true }));
    expect(crossings).toEqual([]);
  });

  test('leaves one that keeps ahead of it', async () => {
    const { entry, statue, step, advance, crossings } = await stillTraveler();
    for (const stride of [5, 5, -5, -5]) step(() => [entry, statue].map((thing) => advance(thing, [0, 0, stride])));
    expect(crossings).toEqual([]);
  });

  test('never takes in the traveler who carries it', async () => {
    const { world, entry, statue, step, moveTo, crossings } = await stillTraveler();
    step(() => world.add(entry, ChildOf(statue), Transform({ position: [0, 0, -1] })));
    moveTo(entry, [0, 0, 1]);
    expect(crossings).toEqual([]);
  });
});
