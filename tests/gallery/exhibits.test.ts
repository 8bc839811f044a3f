import {
  Aperture,
  DirectionalLight,
  Footing,
  findFlaws,
  Heard,
  PointLight,
  query,
  RigidBody,
  Rim,
  roomOf,
  Screen,
  Sky,
  SpotLight,
  Traveler,
  teleport,
  tryPortals,
  Update,
  ViewTree,
  yaw,
} from 'transom-engine';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Gate, Unlocked } from '../../examples/gallery/exhibits/puzzle/locks.ts';
import { applyPreferences, Preferences, startAgain } from '../../examples/gallery/game/preferences.ts';
import { Notice } from '../../examples/gallery/kit/notice.ts';
import { openGallery } from './fixture.ts';
import { carryToTheChamber, ROUTE, whereabouts } from './tour.ts';

let [app, world, player, play] = [];
let notice = '';
beforeAll(async () => {
  ({ app, world, player, play } = await openGallery());
  app.addSystems(Update, () => {
    notice = world.read(Notice).at(-1)?.text ?? notice;
  });
});
afterAll(() => app.dispose());

const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));
const here = () => player.placeOf(player.body);

function startAt(start: number): void {
  world.configure(Preferences, { start });
  startAgain(world);
  play(player.wait(0.2));
}

function standAt(room: string, position, heading = 0): void {
  teleport(world, player.body, { room: player.find(room), position, rotation: yaw(heading) });
  play(player.wait(0.1));
}

/** With no screen, no view is planned and nothing is heard, which is quicker. */
function openEyes(): void {
  world.configure(Screen, { width: 160, height: 90 });
  onTestFinished(() => world.configure(Screen, { width: 0, height: 0 }));
}

function hold(control: string, seconds: number): void {
  player.hands.press(control);
  play(player.wait(seconds));
  player.hands.release(control);
}

test('the ball is carried at a run through every room, and ends the size that it began', () => {
  const route = [];
  play(carryToTheChamber(player, 'ball'), () => route.at(-1) !== whereabouts(player) && route.push(whereabouts(player)));
  expect(route).toEqual(ROUTE);
  expect(player.held).toBe(player.find('ball'));
  expect(world.get(player.held, Traveler).scale).toBeCloseTo(1, 9);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('start point %i is on firm ground, with the ball and the crate at hand', (start) => {
  startAt(start);
  const landed = here();
  play(player.wait(0.8));
  expect([player.exhibit, world.get(player.body, Footing).isGrounded, here()]).toEqual([start, true, near(landed)]);
  for (const toy of ['ball', 'crate'].map((name) => player.find(name))) {
    expect([player.roomOf(toy), Math.hypot(...player.see(player.placeOf(toy))) < (start === 1 ? 6 : 3)]).toEqual([player.room, true]);
  }
});

test('the ball is pushed into the box, and the crate thrown further in than the box is long', () => {
  startAt(1);
  const [ball, crate] = [player.find('ball'), player.find('crate')];
  teleport(world, ball, { position: [0, 0.3, 2.4] });
  standAt('court', [0, 0, 3.4]);
  hold('KeyW', 0.4);
  play(player.wait(0.5));
  expect([player.room, player.roomOf(ball)]).toEqual(['court', 'tunnel']);

  teleport(world, ball, { position: [1, 0.3, -10] });
  play(player.pickUp('crate'));
  standAt('court', [0, 0, 3.4], 0);
  play(player.lookAt([0, 1.9, 0]));
  play(player.wait(0.5));
  play(player.tap('KeyF'));
  play(player.wait(1.2));
  expect(player.roomOf(crate)).toBe('tunnel');
  expect(18 - player.placeOf(crate)[2]).toBeGreaterThan(3);
});

test('the radio is heard in the meadow, from the door of the hut', () => {
  openEyes();
  standAt('meadow', [3, 0, 3]);
  const [{ gain, direction }] = world.resource(Heard);
  expect(gain).toBeGreaterThan(0.1);
  expect(direction[0]).toBeLessThan(-0.5);
});

test('from the cut, one side of the pillar shows the orchard and the other the orrery', () => {
  openEyes();
  standAt('lap II', [0.05, 0, -4], Math.PI);
  expect(world.resource(ViewTree).views.map(({ room }) => room)).toEqual(
    expect.arrayContaining([player.find('orchard'), player.find('orrery')]),
  );
});

test('four flights, climbed with never a step down, end on the landing where they began', () => {
  startAt(4);
  for (const toy of ['ball', 'crate']) teleport(world, player.find(toy), { room: player.find('orchard'), position: [toy.length, 1, 4] });
  const [, level] = here();
  const rises = [];
  let last = level;
  for (const corner of [
    [4, 0, 4.1],
    [4.1, 0, -4],
    [-4, 0, -4.1],
    [-4.1, 0, 4],
  ]) {
    play(player.walkTo(corner), () => {
      rises.push(here()[1] - last);
      last = here()[1];
    });
  }
  expect(here()[1]).toBeCloseTo(level, 2);
  // The one drop is the portal's.
  expect(rises.filter((rise) => rise < -0.02)).toEqual(near([-7.04], 0));
});

test('in the salon a dropped crate falls to the wall that the visitor stands on', () => {
  startAt(5);
  play(player.wait(1));
  const crate = player.find('crate');
  expect(player.placeOf(crate)[0]).toBeCloseTo(-4 + 0.25, 1);
  expect(player.placeOf(crate)[1]).toBeGreaterThan(2);
});

test('a ball that is thrown through the large door comes out on the table, a tenth of its size', () => {
  startAt(6);
  standAt('study', [0, 0, -2]);
  play(player.tap('KeyR'));
  play(player.wait(0.5));
  play(player.pickUp('ball'));
  play(player.lookAt([0, 1.6, -5.5]));
  play(player.wait(0.3));
  play(player.tap('KeyF'));
  play(player.wait(1));
  const ball = player.find('ball');
  expect(world.get(ball, Traveler).scale).toBeCloseTo(0.1, 9);
  expect(player.placeOf(ball)[1]).toBeGreaterThan(0.85);
  expect(Math.abs(player.placeOf(ball)[2])).toBeLessThan(1.1);
});

test.each([
  ['against a wall', [3, 0, -5.2]],
  ['in a doorway', [0, 0, -5.3]],
])('toys that are fetched %s are put clear of it, of the visitor and of each other', (_, spot) => {
  standAt('study', spot);
  play(player.tap('KeyR'));
  play(player.wait(0.1));
  const toys = ['ball', 'crate'].map((name) => player.find(name));
  for (const toy of toys) {
    const [right, , back] = player.see(player.placeOf(toy));
    const [speedX, , speedZ] = world.get(toy, RigidBody).velocity;
    expect([world.get(toy, Traveler).scale, speedX, speedZ]).toEqual(near([1, 0, 0], 2));
    expect(Math.hypot(right, back)).toBeGreaterThan(0.8);
  }
});

test('the dark room has no light and no sky of its own', () => {
  const room = player.find('dark room');
  const lights = [DirectionalLight, PointLight, SpotLight].flatMap((light) => world.query(query(light)).entities);
  expect(lights.length).toBeGreaterThan(20);
  expect([lights.filter((light) => roomOf(world, light) === room), world.has(room, Sky)]).toEqual([[], false]);
});

test('the chasm is too wide to jump, and whoever falls in is put back at the start', () => {
  startAt(8);
  const start = here();
  standAt('chamber', [-5, 0, 1]);
  player.hands.press('ShiftLeft');
  hold('KeyW', 0.35);
  player.hands.press('KeyW');
  play(player.tap('Space'));
  play(player.until('fall', 3, () => here()[1] < -5));
  for (const key of ['KeyW', 'ShiftLeft']) player.hands.release(key);
  play(player.wait(1.2));
  expect(here()).toEqual(near(start));
});

test('the gates hold against a visitor who has solved nothing, even one who stands on the switch', () => {
  standAt('chamber', [-1.2, 0, -11.2]);
  expect(notice).toMatch(/wants a crate/);
  standAt('chamber', [6, 0, 7.5], -Math.PI / 2);
  hold('KeyW', 1);
  expect([player.room, world.query(query(Unlocked)).length]).toEqual(['chamber', 0]);
});

test("a gamepad's triggers shoot, a refused shot says why, and a portal can leave a panel that held it", () => {
  standAt('chamber', [0.8, 0, 5.5]);
  const [blue, orange] = [player.find('blue'), player.find('orange')];
  function shoot(trigger, target) {
    play(player.lookAt(target));
    play(player.tap(trigger));
    return notice;
  }
  expect(shoot('PadLeftTrigger', [7.9, 1.4, 1.5])).toBe('');
  expect(shoot('PadRightTrigger', [7.9, 1.4, 1.5])).toMatch(/already there/);
  expect(shoot('PadRightTrigger', [7.9, 4, 4])).toMatch(/Only the white panels/);
  expect([world.get(orange, Aperture).open, player.placeOf(blue)]).toEqual([false, near([7.9, 1.35, 1.5])]);
  expect(shoot('PadLeftTrigger', [-7.9, 2, 1])).toBe('');
  expect(player.placeOf(blue)).toEqual(near([-7.9, 2, 1], 0));
});

test('a fall into a portal that the gun has put in the floor is a fling from one on the wall', () => {
  standAt('chamber', [4.6, 0, 7.5], Math.PI);
  play(player.lookAt([4.6, 0.1, 10]));
  play(player.tap('MouseRight'));
  // The blue one is too high to walk into, so the trials below would skip it.
  onTestFinished(() => world.set(player.find('orange'), Aperture, { open: false }));
  teleport(world, player.body, { position: [4.6, 5, 10] });
  play(player.until('come out of the wall', 2, () => here()[0] < -6));
  const [outwards] = world.get(player.body, RigidBody).velocity;
  expect(outwards).toBeGreaterThan(Math.sqrt(2 * 9.81 * 5));
});

test('a ball that falls in the chasm comes back alone, and starting again brings back a plank that was taken away', () => {
  startAt(8);
  const [ball, crate, plank] = ['ball', 'crate', 'plank'].map((name) => player.find(name));
  const home = player.placeOf(plank);
  teleport(world, crate, { position: [5, 0.25, 3] });
  teleport(world, ball, { position: [0, -11.99, -5] });
  teleport(world, plank, { room: player.find('meadow'), position: [0, 1, 20] });
  play(player.wait(0.2));
  expect([player.placeOf(ball)[1] > 0, player.placeOf(crate)]).toEqual([true, near([5, 0.25, 3])]);
  startAt(8);
  expect([player.roomOf(plank), player.placeOf(plank)]).toEqual(['chamber', near(home)]);
});

test("outlines go on every aperture, and come off all but the gun's", () => {
  const count = (outlines) => {
    world.configure(Preferences, { outlines });
    applyPreferences(world);
    return world.query(query(Rim)).length;
  };
  expect([count(true), count(false)]).toEqual([world.query(query(Aperture)).length, 2]);
});

// Last, because the trials leave the world as they please.
test("the engine's level checks find no flaw, and a character and a ball get through every door both ways", async () => {
  expect(findFlaws(world)).toEqual([]);
  for (const gate of world.query(query(Gate))) world.despawn(gate);
  const trials = await tryPortals(app);
  expect(trials.length).toBeGreaterThan(70);
  expect(trials.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
});
