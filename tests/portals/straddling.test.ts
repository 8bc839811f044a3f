import { Aperture, ChildOf, link, Mesh, Transform, Traveler, teleport, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ASKEW, corridor, cutHall, near } from './fixture.ts';

/** A 1 m crate in the cut hall. `walk` takes it to each z of the uncut hall in turn, and gives what it straddles at each. */
async function crateAt(start, options = {}) {
  const hall = await cutHall(ASKEW, options);
  const crate = hall.traveler({ room: hall.home, position: [0, 0, start] }, Mesh);
  let last = start;
  const walk = (...stops) =>
    stops.map((z) => {
      hall.step(() => hall.advance(crate, [0, 0, z - last]));
      last = z;
      hall.settle();
      return hall.straddles(crate);
    });
  const now = () => walk(last)[0];
  const [goingIn, comingOut] = [[{ aperture: hall.entry, beyond: hall.exit }], [{ aperture: hall.exit, beyond: hall.entry }]];
  now();
  return { ...hall, crate, walk, now, goingIn, comingOut };
}

test.each([{ oneWay: false }, { oneWay: true }])('a crate straddles each end while it reaches the plane, with %o', async (options) => {
  const { walk, goingIn, comingOut } = await crateAt(2, options);
  expect(walk(0.501, 0.499, 0.001, -0.001, -0.499, -0.501)).toEqual([[], goingIn, goingIn, comingOut, comingOut, []]);
});

test('it does not straddle a one-way exit once it has been clear of it', async () => {
  const { walk } = await crateAt(2, { oneWay: true });
  expect(walk(-1, -0.2)).toEqual([[], []]);
});

test('it straddles back to the entry that it came by, of several that share an exit', async () => {
  const { world, exit, aperture, room, walk, comingOut } = await crateAt(2, { oneWay: true });
  link(world, aperture({ room: room() }), exit, { oneWay: true });
  link(world, exit, aperture({ room: room() }));
  expect(walk(-0.2)).toEqual([comingOut]);
});

test('it does not straddle a window', async () => {
  expect((await crateAt(0.2, { viewOnly: true })).now()).toEqual([]);
});

test('from behind, it does not straddle until it has been wholly in front', async () => {
  const { walk, goingIn } = await crateAt(-2);
  expect(walk(-0.2, 0.2, 0.4, 0.2, 0.6, 0.2)).toEqual([[], [], [], [], [], goingIn]);
});

test('it straddles only while its origin is inside the outline', async () => {
  const { crate, moveTo, now, goingIn } = await crateAt(0.2);
  moveTo(crate, [0.999, 0, 0.2]);
  expect(now()).toEqual(goingIn);
  moveTo(crate, [1.001, 0, 0.2]);
  expect(now()).toEqual([]);
});

test('a turned box reaches further than the ball that fits in it', async () => {
  const { world, crate, now, goingIn } = await crateAt(0.7);
  world.set(crate, Transform, { rotation: yaw(Math.PI / 4) });
  expect(now()).toEqual(goingIn);
  world.set(crate, Mesh, { shape: 'sphere', radius: 0.5 });
  expect(now()).toEqual([]);
});

test.each([
  ['is despawned', (world, lantern) => world.despawn(lantern)],
  ['loses its mesh', (world, lantern) => world.remove(lantern, Mesh)],
  ['is put down', (world, lantern) => world.remove(lantern, ChildOf)],
  ['is drawn back', (world, lantern) => world.set(lantern, Transform, { position: [0, 0, 0] })],
  ['is handed to another', (world, lantern) => world.add(lantern, ChildOf(world.spawn(Transform)))],
])('a child that reaches the plane makes its still bearer straddle, until it %s', async (_, withdraw) => {
  const { world, crate, place, look, straddles, goingIn } = await crateAt(2);
  const lantern = place({ position: [0, 0, -1.6] }, Mesh, ChildOf(place({}, ChildOf(crate))));
  look();
  expect(straddles(crate)).toEqual(goingIn);
  withdraw(world, lantern);
  look();
  expect(straddles(crate)).toEqual([]);
});

test('a plank as long as its corridor straddles both ends', async () => {
  const { ahead, behind, traveler, look, straddles } = await corridor(4);
  const plank = traveler({}, Mesh({ size: [0.2, 0.2, 5] }));
  look();
  expect(straddles(plank)).toEqual([
    { aperture: ahead, beyond: behind },
    { aperture: behind, beyond: ahead },
  ]);
});

test('a still crate straddles again when the far end opens, or stops being distorted', async () => {
  const { world, crate, exit, look, straddles, goingIn } = await crateAt(0.2);
  const after = (type, values) => {
    world.set(exit, type, values);
    look();
    return straddles(crate);
  };
  expect([after(Aperture, { open: false }), after(Aperture, { open: true })]).toEqual([[], goingIn]);
  expect([after(Transform, { scale: [0, 0, 0] }), after(Transform, { scale: [1, 1, 1] })]).toEqual([[], goingIn]);
});

test('a crate stops straddling when it stops being a traveler, or is picked up', async () => {
  const { world, home, crate, place, now, goingIn } = await crateAt(0.2);
  world.remove(crate, Traveler);
  expect(now()).toEqual([]);
  world.add(crate, Traveler);
  expect(now()).toEqual(goingIn);
  world.add(crate, ChildOf(place({ room: home })));
  expect(now()).toEqual([]);
});

describe.each([0.25, 0, -0.25])('a crate at z = %d stays whole on the side of its origin', (z) => {
  describe.each(['entry', 'exit'])('when the %s', (name) => {
    test.each([
      ['closes', ({ world }, end) => world.set(end, Aperture, { open: false })],
      ['is despawned', ({ world }, end) => world.despawn(end)],
      ['is relinked', ({ world, aperture, room }, end) => link(world, end, aperture({ room: room() }))],
      ['is teleported', ({ world }, end) => teleport(world, end, { position: [500, 0, 0] })],
    ])('%s', async (change, disturb) => {
      const hall = await crateAt(2);
      hall.walk(z);
      const { position } = hall.where(hall.crate);
      disturb(hall, hall[name]);
      const straddles = hall.now();
      const room = z < 0 ? hall.far : hall.home;
      expect(hall.where(hall.crate)).toEqual({ room, position: near(position) });
      expect(hall.drawn(hall.crate).room).toBe(room);
      const isOwnEnd = z < 0 === (name === 'exit');
      const stillLeads = change === (isOwnEnd ? 'is relinked' : 'is teleported');
      expect(straddles).toHaveLength(stillLeads ? 1 : 0);
    });
  });
});
