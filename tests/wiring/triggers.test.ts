import {
  Aperture,
  App,
  activate,
  corePlugins,
  Name,
  Occupants,
  PortalLink,
  query,
  Render,
  RigidBody,
  restoreWorld,
  saveWorld,
  Transform,
  Trigger,
  teleport,
  Warn,
  Wire,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { warnIfUnplugged } from '../../systems/warn-if-unplugged.ts';
import { ABOUT_FACE, wired } from './fixture.ts';

const PLATE = { size: [1, 0.05, 1] };

test('a plate holds a door open from the first thing on it until the last is off', async () => {
  const { world, home, trigger, wire, cube, character, run, isOpen, log } = await wired();
  const plate = trigger({ position: [0, 0, 0] }, { size: [2, 0.05, 2] });
  wire(plate, { when: 'held', action: 'open' });
  const crate = cube({ room: home, position: [0.7, 1, 0] });
  run(0.2);
  expect(isOpen()).toBe(false);
  run(0.5);
  expect(isOpen()).toBe(true);
  const walker = character({ room: home, position: [-0.5, 0, 0] });
  run(3);
  world.despawn(crate);
  run(0.1);
  expect(isOpen()).toBe(true);
  teleport(world, walker, { position: [5, 0, 0] });
  run(0.1);
  expect(isOpen()).toBe(false);
  expect(log).toEqual([
    ['activated', plate, crate],
    ['activated', plate, walker],
    ['left', plate, null],
    ['left', plate, walker],
  ]);
});

test('either of two plates holds the door', async () => {
  const { world, home, trigger, wire, cube, run, isOpen } = await wired();
  const crates = [0, 3].map((x) => {
    wire(trigger({ position: [x, 0, 0] }, PLATE), { when: 'held', action: 'open' });
    return cube({ room: home, position: [x, 0.15, 0] });
  });
  const states = crates.map((crate) => {
    run(0.1);
    world.despawn(crate);
    return run(0.1, isOpen).at(-1);
  });
  expect(states).toEqual([true, false]);
});

test('a trigger for players lets others by, and a wire that acts once does', async () => {
  const { world, home, trigger, wire, character, player, input, steer, run, isOpen, log } = await wired();
  const [near, far] = [-1.5, -3.5].map((z) => trigger({ position: [0, 1, z] }, { size: [6, 2, 0.2], senses: 'players' }));
  const once = wire(near, { action: 'toggle', once: true });
  steer(character({ room: home, position: [2, 0, 0] }), [0, 0, -3]);
  run(1.5);
  expect(log).toEqual([]);
  const me = player({ room: home });
  for (const key of ['KeyW', 'KeyS']) {
    input.press(key);
    run(1.6);
    input.release(key);
  }
  expect(log.filter(([what]) => what === 'activated')).toEqual([near, far, far, near].map((source) => ['activated', source, me]));
  expect([isOpen(), world.get(once, Wire).enabled]).toEqual([true, false]);
});

test('a fast body sets off each thin trigger in turn, on both sides of a portal, and none that it does not pass', async () => {
  const { world, home, away, portal, trigger, cube, run, log } = await wired();
  portal({ room: home, position: [0, 2, 0] }, { room: away, position: [5, 2, 0], rotation: ABOUT_FACE, scale: 0.5 });
  const film = (room, x, z) => trigger({ room, position: [x, 2, z] }, { size: [1, 1, 0.001] });
  const [third, second, first] = [film(away, 5, -0.5), film(home, 0, 0.6), film(home, 0, 1.4)];
  for (const missed of [
    [home, 0, -1],
    [away, 5, 0.5],
    [away, 0, 1],
  ])
    film(...missed);
  world.set(cube({ room: home, position: [0, 2, 2] }), RigidBody, { velocity: [0, 0, -240], gravityScale: 0 });
  run(1 / 60);
  expect(log.map(([what, source]) => [what, source])).toEqual(
    ['activated', 'left'].flatMap((what) => [first, second, third].map((source) => [what, source])),
  );
});

test('a teleport passes nothing on the way, and a trigger that moves onto a sleeper senses it', async () => {
  const { world, home, trigger, cube, run, log } = await wired();
  const middle = trigger({ position: [0, 0, 0] });
  const crate = cube({ room: home, position: [-4, 0.15, 0] });
  run(0.1);
  teleport(world, crate, { position: [4, 0.15, 0] });
  run(3);
  expect(log).toEqual([]);
  world.set(middle, Transform, { position: [4, 0, 0] });
  run(0.1);
  expect(log).toEqual([['activated', middle, crate]]);
});

test('a wire swaps a link between two exits and keeps its options, and a held one puts it back', async () => {
  const { world, away, door, exit, aperture, trigger, wire, home, cube, run } = await wired();
  const other = aperture({ room: away, position: [-8, 1.2, 8] });
  world.set(door, PortalLink, { gravity: 'carry' });
  const source = world.spawn();
  wire(source, { action: 'link', to: exit, orTo: other });
  const exits = [1, 2, 3].map(() => {
    activate(world, source);
    return world.get(door, PortalLink).to;
  });
  expect(exits).toEqual([other, exit, other]);
  wire(trigger({ position: [0, 0, 0] }, PLATE), { when: 'held', action: 'link', to: exit });
  const crate = cube({ room: home, position: [0, 0.15, 0] });
  run(0.1);
  expect(world.get(door, PortalLink).to).toBe(exit);
  world.despawn(crate);
  run(0.1);
  expect(world.get(door, PortalLink)).toMatchObject({ to: null, gravity: 'carry' });
});

test('a save resumes with the plate pressed: nothing is set off again, and lifting the crate is noticed', async () => {
  const before = await wired();
  const plate = before.trigger({ position: [0, 0, 0] }, PLATE, Name({ value: 'plate' }));
  before.wire(plate, { when: 'held', action: 'toggle' });
  before.cube({ room: before.home, position: [0, 0.15, 0] });
  before.run(0.5);
  const { app, world, run, log } = await wired();
  await restoreWorld(app, saveWorld(before.world));
  const shut = () => [...world.query(query(Aperture))].filter((one) => !world.get(one, Aperture).open).length;
  run(0.5);
  expect([log, shut()]).toEqual([[], 0]);
  const [restored] = world.query(query(Trigger));
  teleport(world, world.get(restored, Occupants).travelers[0], { position: [4, 1, 0] });
  run(0.1);
  expect([log.map(([what]) => what), shut()]).toEqual([['left'], 1]);
});

test('without the plugin, a game is told which it lacks', async () => {
  const app = await new App().addPlugins(corePlugins);
  const warnings = [];
  app.world.insertResource(Warn, ({ code, fix }) => warnings.push([code, fix]));
  app.addSystems(Render, warnIfUnplugged);
  app.world.spawn(Trigger);
  app.update();
  expect(warnings).toEqual([['missing-plugin', 'Add wiringPlugin to the App.']]);
});
