import {
  Aperture,
  activate,
  Carrier,
  Dormant,
  FirstPerson,
  FixedUpdate,
  Gateway,
  Holding,
  link,
  pickUp,
  RigidBody,
  Room,
  residencyOf,
  Streaming,
  streamingPlugin,
  Transform,
  Traveler,
  untilLoaded,
  Wire,
  WiringSystems,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { similarity } from '../characters/fixture.ts';
import { ABOUT_FACE, FACING_UP, QUARTER, wired, within } from './fixture.ts';

/** A gateway flush on the wall at z = -10, which looks into a third room. Its arrival point faces -X. */
async function onWall(values = {}) {
  const stage = await wired();
  const { world, home, aperture } = stage;
  const vista = stage.chamber();
  const gateway = aperture({ room: home, position: [0, 1.2, -10] });
  const point = stage.point({ position: [3, 0, 3], rotation: yaw(QUARTER) }, values);
  link(world, gateway, aperture({ room: vista, position: [0, 1.2, 4], rotation: ABOUT_FACE }));
  world.add(gateway, Gateway({ to: point }));
  const aheadOf = (entity) => [...similarity(world.get(entity, Transform)).direction([0, 0, -1])];
  return { ...stage, vista, gateway, landing: point, aheadOf };
}

test.each(['character', 'ghost'])('a %s sees one room through a gateway, and walks into another with no frame between', async (kind) => {
  const { home, away, vista, gateway, landing, player, place, input, run, view, at, aheadOf, arrivals, crossings } = await onWall();
  const pose = { room: home, position: [0.4, 0, -8] };
  const me = kind === 'ghost' ? place(pose, FirstPerson, Traveler) : player(pose);
  run(0.1);
  expect(view().children.map(({ room }) => room)).toEqual([vista]);
  input.press('KeyW');
  const frames = run(1, () => ({ room: view().room, at: at(me) }));
  const first = frames.findIndex(({ room }) => room !== home);
  expect([...new Set(frames.map(({ room }) => room))]).toEqual([home, away]);
  expect(frames[first].at).toEqual(within(1e-6, [3, 0, 3]));
  expect(frames[first + 1].at).toEqual(within(1e-3, [3 - 3 / 60, 0, 3]));
  expect(aheadOf(me)).toEqual(within(1e-6, [-1, 0, 0]));
  expect(arrivals).toMatchObject([{ traveler: me, source: gateway, point: landing, from: home, to: away }]);
  expect(crossings).toEqual([]);
});

test.each([
  [true, [-200, 0, -10]],
  [false, [0, 0, 0]],
])('with keepVelocity %s, a shot that would hit the wall arrives at %j, clear of the floor', async (keepVelocity, velocity) => {
  const { world, home, cube, until, arrivals, velocityOf, at } = await onWall({ keepVelocity });
  const shot = cube({ room: home, position: [-0.5, 1, 0] });
  world.set(shot, RigidBody, { velocity: [10, 0, -200], gravityScale: 0 });
  until(() => arrivals.length > 0);
  expect([velocityOf(shot), at(shot)]).toEqual([within(1e-3, velocity), within(1e-6, [3, 0.15, 3])]);
});

test('a closed gateway is a wall, until it opens on whoever leans there', async () => {
  const { world, home, away, gateway, player, input, run, roomOf } = await onWall();
  world.set(gateway, Aperture, { open: false });
  const me = player({ room: home, position: [0, 0, -9] });
  input.press('KeyW');
  run(1);
  expect(roomOf(me)).toBe(home);
  world.set(gateway, Aperture, { open: true });
  run(0.1);
  expect(roomOf(me)).toBe(away);
});

test('what is held comes along, only with its carrier, and not into a wall', async () => {
  const { world, home, away, player, cube, block, input, run, until, arrivals, roomOf, at, losses } = await onWall();
  block({ room: away, position: [2.2, 2, 3], size: [0.2, 4, 4] });
  const me = player({ room: home, position: [0, 0, -7] }, Carrier);
  const crate = cube({ room: home, position: [0, 1.6, -8.4] });
  run(1 / 60);
  pickUp(world, me);
  input.press('KeyW');
  until(() => arrivals.length > 0);
  input.release('KeyW');
  expect(arrivals.map(({ traveler }) => traveler)).toEqual([me, crate]);
  expect(at(crate)[0]).toBeGreaterThan(2.3 + 0.15);
  run(1);
  expect([roomOf(crate), world.target(me, Holding), losses]).toEqual([away, crate, []]);
});

test('whoever backs into a gateway backs out of the one that faces it, and can walk in again', async () => {
  const { world, home, away, aperture, point, player, input, run, arrivals } = await wired();
  const ends = [home, away].map((room) => aperture({ room, position: [0, 1.2, -10] }));
  for (const [i, room] of [away, home].entries())
    world.add(ends[i], Gateway({ to: point({ room, position: [0, 0, -9.69], rotation: ABOUT_FACE }) }));
  player({ room: home, position: [0, 0, -9], rotation: ABOUT_FACE });
  input.press('KeyS');
  run(1);
  expect(arrivals.map(({ to }) => to)).toEqual([away]);
  input.release('KeyS');
  input.press('KeyW');
  run(1.5);
  expect(arrivals.map(({ to }) => to)).toEqual([away, home]);
});

test('two pads that send to each other send once, and the one landed on still works its other wires', async () => {
  const { home, away, trigger, point, wire, character, steer, run, arrivals, isOpen } = await wired();
  const pads = [home, away].map((room) => trigger({ room, position: [0, 0, 0] }, { size: [1, 0.1, 1] }));
  for (const [i, room] of [away, home].entries()) wire(pads[i], { action: 'send', target: point({ room, position: [0, 0, 0] }) });
  wire(pads[1], { action: 'open' });
  const walker = character({ room: home });
  run(1);
  expect([arrivals.length, isOpen()]).toEqual([1, true]);
  for (const pace of [3, -3]) {
    steer(walker, [pace, 0, 0]);
    run(0.6);
  }
  expect(arrivals.map(({ to }) => to)).toEqual([away, home]);
});

test('one that falls into a gateway in the floor arrives upright, and falls by the new gravity', async () => {
  const { world, home, away, aperture, point, character, until, arrivals, upOf, velocityOf } = await wired();
  world.set(away, Room, { gravity: [9.81, 0, 0] });
  const to = point({ position: [0, 2, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] });
  world.add(aperture({ room: home, position: [0, 0, 0], rotation: FACING_UP }), Gateway({ to }));
  const faller = character({ room: home, position: [0, 2, 0] });
  world.set(faller, Traveler, { gravity: [0, -20, 0] });
  until(() => arrivals.length > 0);
  expect([upOf(faller), world.get(faller, Traveler).gravity]).toEqual([within(1e-6, [-1, 0, 0]), null]);
  expect(velocityOf(faller)).toEqual(within(0.4, [Math.sqrt(2 * 20 * 2), 0, 0]));
});

test("streaming keeps a gateway's far end ready, and brings back a room that a traveler is sent to all the same", async () => {
  const { app, world, home, gateway, player, point, chamber, run, roomOf, at } = await onWall();
  await app.addPlugins(streamingPlugin);
  world.configure(Streaming, { hops: 1, spareBytes: 0 });
  const [near, far] = [chamber(), chamber()];
  world.set(gateway, Gateway, { to: point({ room: near, position: [0, 0, 0] }) });
  const remote = point({ room: far, position: [1, 0, 2] });
  const me = player({ room: home, position: [0, 0, -9.6] });
  await untilLoaded(app);
  run(0.1);
  expect([near, far].map((room) => residencyOf(world, room))).toEqual(['resident', 'released']);
  activate(world, world.spawn(Wire({ action: 'send', target: remote })), me);
  await untilLoaded(app);
  run(0.5);
  expect([roomOf(me), world.has(me, Dormant), at(me)]).toEqual([far, false, within(0.01, [1, 0, 2])]);
});

test("one that comes out of a gateway by its link's other end is not sent until it turns back", async () => {
  const { home, away, vista, character, steer, run, roomOf, arrivals } = await onWall();
  const walker = character({ room: vista, position: [0, 0, 3] });
  steer(walker, [0, 0, 3]);
  run(1);
  expect([roomOf(walker), arrivals]).toEqual([home, []]);
  steer(walker, [0, 0, -3]);
  run(1.2);
  expect(roomOf(walker)).toBe(away);
});

test('with WiringSystems.Act switched off, a gateway sends nobody and lets nobody through', async () => {
  const { app, home, player, input, run, roomOf, at } = await onWall();
  app.configureSets(FixedUpdate, WiringSystems.Act, { runIf: () => false });
  const me = player({ room: home, position: [0, 0, -9] });
  input.press('KeyW');
  run(1);
  expect([roomOf(me), at(me)]).toEqual([home, within(0.02, [0, 0, -9.7])]);
});
