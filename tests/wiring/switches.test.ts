import {
  Aperture,
  App,
  Camera,
  Carrier,
  Collider,
  corePlugins,
  FirstPerson,
  Holding,
  Input,
  Mesh,
  pickUp,
  Steering,
  Switch,
  switchInReach,
  Transform,
  teleport,
  Wire,
  wiringPlugin,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { ABOUT_FACE, wired } from './fixture.ts';

const BUTTON = [Mesh({ size: [0.2, 0.2, 0.05] }), Collider, Switch];

test('a switch is used only while it is looked at, in reach, in the same room and not behind anything', async () => {
  const { world, home, away, place, block, player, wire, tap, isOpen, run } = await wired();
  const me = player({ room: home });
  const button = place({ room: home, position: [0, 1.6, -2] }, BUTTON);
  wire(button, { action: 'toggle' });
  run(0.1);
  const toggles = () => {
    const before = isOpen();
    tap('KeyE');
    return isOpen() !== before;
  };
  expect([toggles(), toggles()]).toEqual([true, true]);
  for (const pose of [{ position: [0, 0, 1] }, { rotation: yaw(0.2) }, { room: away }]) {
    teleport(world, me, { room: home, position: [0, 0, 0], rotation: yaw(0), ...pose });
    expect(toggles()).toBe(false);
  }
  teleport(world, me, { room: home });
  const screen = block({ room: home, position: [0, 1.6, -1], size: [1, 1, 0.1] });
  expect(toggles()).toBe(false);
  world.despawn(screen);
  expect(toggles()).toBe(true);
});

test.each([
  [4, true],
  [6.5, false],
])('through a portal that enlarges four times, a switch %s m beyond is in reach: %s', async (beyond, isReached) => {
  const { world, home, away, place, portal, player, run } = await wired();
  portal({ room: home, position: [0, 1.6, -1], scale: 0.25 }, { room: away, position: [0, 2, 0], rotation: ABOUT_FACE });
  const button = place({ room: away, position: [0, 2, -beyond] }, BUTTON);
  const me = player({ room: home });
  run(0.1);
  expect(switchInReach(world, me)).toBe(isReached ? button : null);
});

test.each(['character', 'ghost'])('a %s keeps its load when it presses a switch, and drops it at a press elsewhere', async (kind) => {
  const { world, home, place, player, cube, wire, tap, run, isOpen } = await wired();
  const me = kind === 'ghost' ? place({ room: home }, FirstPerson, Carrier) : player({ room: home }, Carrier);
  const crate = cube({ room: home, position: [0, 1.6, -1.4] });
  wire(place({ room: home, position: [0, 1.6, -2.2] }, BUTTON), { when: 'held', action: 'open' });
  run(1 / 60);
  expect(pickUp(world, me)).toBe(crate);
  tap('KeyE');
  expect([isOpen(), world.target(me, Holding)]).toEqual([true, crate]);
  teleport(world, me, { rotation: yaw(0.3) });
  tap('KeyE');
  expect([isOpen(), world.target(me, Holding)]).toEqual([true, null]);
});

test('a player that obeys no input, as on a server, uses a switch by its Steering', async () => {
  const { world, home, place, player, run, log } = await wired();
  const guest = player({ room: home }, Camera({ active: false }));
  const button = place({ room: home, position: [0, 1.6, -1] }, BUTTON);
  run(0.1);
  world.set(guest, Steering, { use: true });
  run(0.1);
  expect([log, world.get(button, Switch).on, world.get(guest, Steering).use]).toEqual([[['activated', button, guest]], true, false]);
});

test('it needs no physics', async () => {
  const app = await new App().addPlugins(corePlugins, wiringPlugin);
  const { world } = app;
  const door = world.spawn(Aperture({ open: false }));
  world.spawn(FirstPerson);
  world.spawn(Transform({ position: [0, 1.6, -2] }), Mesh({ size: [0.2, 0.2, 0.2] }), Switch, Wire({ target: door }));
  app.update();
  world.resource(Input).press('KeyE');
  app.update();
  expect(world.get(door, Aperture).open).toBe(true);
});
