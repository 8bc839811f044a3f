import { Character, combine, FirstPerson, RigidBody, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { distance, FACING_DOWN, FACING_UP, G, QUARTER, scene, within } from './fixture.ts';

const HATCH = { width: 2.4, height: 2.4 };
const speedOf = (velocity) => Math.hypot(...velocity);

test.each([
  ['nothing', 0, 0],
  ['forward', -3, 0],
  ['back', 3, Character.defaults.airAcceleration],
])('a fall into a floor portal is a fling from the wall, while it holds %s', async (_, wish, braking) => {
  const { chamber, portal, character, run, until, steer, at, velocityOf, roomOf, upOf } = await scene();
  const [shaft, range] = [chamber([8, 14, 8]), chamber([8, 12, 60])];
  portal({ room: shaft, rotation: FACING_UP }, { room: range, position: [0, 6, -30] }, {}, HATCH);
  const flier = character({ room: shaft, position: [0, 9.1, 0] });
  until(() => roomOf(flier) === range);
  steer(flier, [0, 0, wish]);
  run(0.7);
  const [x, y, z] = velocityOf(flier);
  expect([x, z]).toEqual(within(0.17, [0, Math.sqrt(2 * G * 10) - 0.7 * braking]));
  expect(Math.abs(y + 0.7 * G)).toBeLessThan(G / 60);
  steer(flier, [0, 0, 0]);
  run(1.5);
  expect(upOf(flier)).toEqual(within(1e-5, [0, 1, 0]));
  expect(at(flier)[1]).toBeCloseTo(0, 3);
});

test('it walks into a floor portal, drops out of a low one on the wall, and gets to its feet', async () => {
  const { chamber, portal, character, run, steer, at, roomOf, upOf, isGrounded, crossings } = await scene();
  const [attic, cellar] = [chamber(), chamber()];
  portal({ room: attic, rotation: FACING_UP }, { room: cellar, position: [0, 1.2, -4] }, {}, HATCH);
  const walker = character({ room: attic, position: [0, 0, 2] });
  steer(walker, [0, 0, -2]);
  run(1);
  steer(walker, [0, 0, 0]);
  run(2.5);
  expect([roomOf(walker), crossings.length, isGrounded(walker)]).toEqual([cellar, 1, true]);
  expect(upOf(walker)).toEqual(within(1e-4, [0, 1, 0]));
  expect(at(walker)[1]).toBeCloseTo(0, 3);
});

test('from floor to floor, looking straight down, it comes up as high as it fell from, and the view never jumps', async () => {
  const { chamber, portal, player, run, at, view, upOf, crossings } = await scene();
  const room = chamber([16, 9, 8]);
  const second = { room, position: [4, 0, 0], rotation: combine(yaw(1), FACING_UP) };
  portal({ room, position: [-4, 0, 0], rotation: FACING_UP }, second, {}, HATCH);
  const diver = player({ room, position: [-4, 3, 0] }, FirstPerson({ pitch: -QUARTER }));
  const frames = run(4.5, () => ({
    hips: at(diver)[1] + 0.9 * upOf(diver)[1],
    gaze: view().eye.direction([0, 0, -1]),
    top: view().eye.direction([0, 1, 0]),
    side: Math.sign(view().eye.position[0]),
  }));
  expect(crossings).toHaveLength(3);
  expect(Math.abs(Math.max(...frames.slice(60, 150).map(({ hips }) => hips)) - 3.9)).toBeLessThan(0.1);
  const turns = frames.slice(1).flatMap(({ gaze, top, side }, i) => {
    return side === frames[i].side ? [distance(gaze, frames[i].gaze), distance(top, frames[i].top)] : [];
  });
  expect(Math.max(...turns)).toBeLessThan((Math.PI * 6) / 60);
});

test('left at rest with its hips between two floor portals, it can still get out', async () => {
  const { chamber, portal, character, run, steer, at, isGrounded } = await scene();
  const room = chamber([30, 9, 30]);
  portal({ room, position: [-4, 0, 0], rotation: FACING_UP }, { room, position: [4, 0, 0], rotation: FACING_UP }, {}, HATCH);
  const swimmer = character({ room, position: [-4, -0.85, 0] });
  run(1);
  steer(swimmer, [0, 0, -3]);
  run(3);
  expect(isGrounded(swimmer)).toBe(true);
  expect(at(swimmer)[1]).toBeCloseTo(0, 3);
});

test('it falls from ceiling to floor for 10,000 steps, at up to 400 m/s, with an event for every crossing', async () => {
  const { world, chamber, portal, character, run, at, velocityOf, crossings } = await scene();
  const room = chamber([8, 40, 8]);
  portal({ room, rotation: FACING_UP }, { room, position: [0, 40, 0], rotation: FACING_DOWN }, {}, HATCH);
  const faller = character({ room, position: [0, 20, 0] });
  const speeds = run(10_000 / 60, () => speedOf(velocityOf(faller)));
  const fallen = speeds.reduce((sum, speed) => sum + speed / 60, 0);
  expect(speeds.at(-1)).toBeCloseTo(400, 1);
  expect(Math.abs(crossings.length * 40 + 20 - at(faller)[1] - fallen)).toBeLessThan(20);
  expect(world.get(faller, RigidBody).velocity).toEqual(within(0.1, [0, -400, 0]));
  expect([at(faller)[0], at(faller)[2]]).toEqual(within(0.01, [0, 0]));
});

test('a link that carries gravity lets it walk out onto a wall', async () => {
  const { chamber, portal, character, run, steer, at, upOf, roomOf, isGrounded } = await scene();
  const [porch, tower] = [chamber(), chamber([8, 20, 8])];
  // The exit lies on the tower's floor, with its sill against the wall at z = 4.
  const exit = { room: tower, position: [0, 0, 2.8], rotation: FACING_UP };
  portal({ room: porch, position: [0, 1.2, -4] }, exit, { gravity: 'carry' });
  const walker = character({ room: porch, position: [0, 0, -3] });
  steer(walker, [0, 0, -3]);
  expect(run(1.5, () => isGrounded(walker))).not.toContain(false);
  expect(roomOf(walker)).toBe(tower);
  expect(upOf(walker)).toEqual(within(1e-5, [0, 0, -1]));
  expect(at(walker)).toEqual(within(0.01, [0, 3.41, 4]));
});
