import {
  ChildOf,
  Collider,
  CollisionEnded,
  CollisionStarted,
  FixedUpdate,
  Footing,
  Joint,
  Render,
  RigidBody,
  Time,
  Transform,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { distance, G, scene, similarity, within } from './fixture.ts';

const DECK = { position: [0, -0.1, 0], size: [8, 0.2, 8] };

describe.each(['its velocity', 'its Transform', 'its parent'])('on a platform that is moved by %s', (means) => {
  async function ride(velocity, spin) {
    const stage = await scene();
    const { app, world, block, place } = stage;
    const moving = RigidBody({ type: 'kinematic', velocity, angularVelocity: [0, spin, 0] });
    const parent = means === 'its parent' ? ChildOf(place({}, moving)) : [];
    const deck = block(DECK, means === 'its velocity' ? moving : RigidBody({ type: 'kinematic' }), parent);
    let seconds = 0;
    app.addSystems(FixedUpdate, () => {
      seconds += world.resource(Time).delta;
      const position = DECK.position.map((lane, i) => lane + velocity[i] * seconds);
      if (means === 'its Transform') world.set(deck, Transform, { position, rotation: yaw(spin * seconds) });
    });
    const rider = stage.character({ position: [2, 0, 0] });
    const frame = () => similarity({ position: velocity.map((lane) => lane * seconds), rotation: yaw(spin * seconds) });
    stage.run(1);
    return { ...stage, rider, frame, aboard: () => [...frame().localPoint(stage.at(rider))] };
  }

  test.each([
    ['sliding', [2, 0, -1], 0],
    ['rising', [0, 2, 0], 0],
    ['sinking', [0, -2, 0], 0],
    ['turning', [0, 0, 0], 1],
  ])('it keeps its place and its heading while that is %s', async (_, velocity, spin) => {
    const { world, run, rider, aboard, frame, isGrounded } = await ride(velocity, spin);
    const heading = () => [...frame().inverse().orientation(world.get(rider, Transform).rotation)];
    const [[x, , z], facing] = [aboard(), heading()];
    expect(run(3, () => isGrounded(rider))).not.toContain(false);
    expect(aboard()).toEqual(within(0.002, [x, 0, z]));
    expect(heading()).toEqual(within(0.001, facing));
  });

  test('a jump comes down where it went up', async () => {
    const { run, rider, aboard, jump } = await ride([3, 1, 0], 0);
    const start = aboard();
    jump(rider);
    expect(Math.max(...run(1.5, () => aboard()[1]))).toBeGreaterThan(1);
    expect(aboard()).toEqual(within(0.002, start));
  });
});

describe('among bodies', () => {
  test('it pushes a light crate at its own pace, and cannot shift one whose friction is more than its strength', async () => {
    const { floor, cube, character, steer, run, at, velocityOf } = await scene();
    floor();
    const [light, heavy] = [40, 1000].map((density, i) => cube({ position: [5 * i, 0.5, -1], size: [1, 1, 1], density }));
    const pushers = [0, 5].map((x) => character({ position: [x, 0, 0] }));
    for (const pusher of pushers) steer(pusher, [0, 0, -2]);
    run(2);
    expect(velocityOf(light)).toEqual(within(0.15, [0, 0, -2]));
    expect(at(heavy)).toEqual(within(0.02, [5, 0.5, -1]));
    expect(at(pushers[1])).toEqual(within(0.03, [5, 0, -0.2]));
  });

  test('a moving wall pushes it along', async () => {
    const { floor, block, character, run, at } = await scene();
    floor();
    block({ position: [-1, 1, 0], size: [0.2, 2, 4] }, RigidBody({ type: 'kinematic', velocity: [1, 0, 0] }));
    const pushed = character();
    run(3);
    expect(at(pushed)).toEqual(within(0.02, [2.4, 0, 0]));
  });

  test('a flying crate shares its momentum with it', async () => {
    const { world, floor, cube, character, run, velocityOf } = await scene();
    floor();
    const struck = character();
    const crate = cube({ position: [-1.5, 1.1, 0], size: [0.5, 0.5, 0.5], density: 8 * 70 });
    world.set(crate, RigidBody, { velocity: [6, 0, 0], gravityScale: 0 });
    expect(Math.max(...run(0.5, () => velocityOf(struck)[0]))).toBeCloseTo(3, 0);
  });

  test('two that walk into each other stop, a radius from the middle each', async () => {
    const { floor, character, steer, run, at } = await scene();
    floor();
    const pair = [1, -1].map((z) => character({ position: [0, 0, z], rotation: yaw(z > 0 ? 0 : Math.PI) }));
    for (const walker of pair) steer(walker, [0, 0, -3]);
    run(0.6);
    expect(pair.map(at)).toEqual([within(0.02, [0, 0, 0.3]), within(0.02, [0, 0, -0.3])]);
  });

  test.each([2, 30, 500])('it stands still on a crate of %s kg', async (mass) => {
    const { world, floor, cube, character, run, at } = await scene();
    floor();
    const crate = cube({ position: [0, 0.5, 0], size: [1, 1, 1], density: mass });
    const stander = character({ position: [0.2, 1, 0.1] });
    run(1);
    const start = at(stander);
    run(5);
    expect(world.get(stander, Footing).ground).toBe(crate);
    expect(start).toEqual(within(0.01, [0.2, 1, 0.1]));
    expect(distance(at(stander), start)).toBeLessThan(0.001);
  });

  test('its weight stretches a spring by mg/k', async () => {
    const { world, place, block, character, run, at } = await scene();
    const pan = block({ position: [0, -0.1, 0], size: [2, 0.2, 2], density: 100 }, RigidBody({ lockRotation: true, damping: 3 }));
    const hook = place({ position: [0, 3.9, 0] });
    world.spawn(Joint({ type: 'spring', a: pan, b: hook, otherAnchor: [0, 0, 0], length: 4, stiffness: 5000, damping: 500 }));
    run(3);
    const [, empty] = at(pan);
    const stander = character({ position: [0, empty + 0.1, 0] });
    run(4);
    expect(Math.abs(empty - at(pan)[1] - (70 * G) / 5000)).toBeLessThan(0.015);
    expect(at(stander)[1] - at(pan)[1]).toBeCloseTo(0.1, 2);
  });
});

test.each([
  ['a plate under its feet', 0.05, 0.1],
  ['a zone as tall as itself', 1, 2],
])('it sets off %s once, and nothing else hears of its legs', async (_, y, height) => {
  const { app, world, floor, place, character, steer, run } = await scene();
  floor();
  const sensor = place({ position: [0, y, -1] }, Collider({ size: [1, height, 1], sensor: true }));
  const walker = character({ position: [0, 0, 1] });
  const heard = [];
  app.addSystems(Render, () => {
    for (const event of [CollisionStarted, CollisionEnded]) heard.push(...world.read(event).map((pair) => [event, pair]));
  });
  steer(walker, [0, 0, -2]);
  run(2);
  expect(heard).toEqual([CollisionStarted, CollisionEnded].map((event) => [event, { a: sensor, b: walker, isSensor: true }]));
});
