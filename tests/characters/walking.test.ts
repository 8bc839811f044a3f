import { applyImpulse, Character, FirstPerson, Footing, Force, isAsleep, pitch, RigidBody, Room, roll, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { distance, G, QUARTER, scene, similarity, within } from './fixture.ts';

const { acceleration, jumpSpeed } = Character.defaults;
/** How far it gets from a standing start. Speed is gained at the start of each step, which is worth half a step. */
const walked = (speed, seconds) => speed * (seconds + 1 / 120) - speed ** 2 / (2 * acceleration);

async function yard() {
  const stage = await scene();
  const ground = stage.floor();
  /** Its face begins at z = -1 and climbs for 6 m, towards -Z. */
  const ramp = (angle) => {
    const { position } = similarity({ position: [0, 0, -1], rotation: pitch(angle) }).times(similarity({ position: [0, -0.5, -3] }));
    return stage.block({ position, rotation: pitch(angle), size: [20, 1, 6] });
  };
  /** From z = `edge` onwards. */
  const terrace = (height, edge = -1) => stage.block({ position: [0, height / 2, edge - 10], size: [40, height, 20] });
  return { ...stage, ground, ramp, terrace };
}

describe.each([
  ['+Y', yaw(0)],
  ['-Y', roll(Math.PI)],
  ['+X', roll(-QUARTER)],
  ['-X', roll(QUARTER)],
  ['+Z', pitch(QUARTER)],
  ['-Z', pitch(-QUARTER)],
])('with up along %s', (_, rotation) => {
  const frame = similarity({ rotation });
  async function tilted(start = rotation, position = [0, 0, 0]) {
    const stage = await scene();
    const room = stage.world.spawn(Room({ gravity: frame.direction([0, -G, 0]) }));
    stage.block({ room, position: frame.point([0, -0.5, 0]), rotation, size: [60, 1, 60] });
    const player = stage.player({ room, rotation: start, position: frame.point(position) });
    return { ...stage, player, where: () => [...frame.localPoint(stage.at(player))] };
  }

  test('the keys walk, run and stop it', async () => {
    const { input, run, where } = await tilted();
    const { speed, runSpeed } = FirstPerson.defaults;
    input.press('KeyW');
    run(1);
    expect(where()).toEqual(within(0.005, [0, 0, -walked(speed, 1)]));
    input.releaseAll();
    run(0.5);
    expect(where()).toEqual(within(0.005, [0, 0, -speed]));
    for (const key of ['KeyD', 'ShiftLeft']) input.press(key);
    run(1);
    expect(where()).toEqual(within(0.005, [walked(runSpeed, 1), 0, -speed]));
  });

  test('a jump rises v²/2g and lands without sinking, and a second press in the air does nothing', async () => {
    const { input, run, where, player, isGrounded } = await tilted();
    run(0.1);
    const heights = run(1.3, (step) => {
      if (step === 0 || step === 20) input.press('Space');
      else input.releaseAll();
      return where()[1];
    });
    expect(Math.abs(Math.max(...heights) - jumpSpeed ** 2 / (2 * G))).toBeLessThan(0.015);
    expect(Math.min(...heights)).toBeGreaterThan(-0.001);
    expect(where()).toEqual(within(0.001, [0, 0, 0]));
    expect(isGrounded(player)).toBe(true);
  });

  test('one that starts with up along +Y comes smoothly to its feet', async () => {
    const { run, upOf, player, where } = await tilted(yaw(0), [0, 2.5, 0]);
    const up = frame.direction([0, 1, 0]);
    const tilts = run(2, () => 2 * Math.asin(Math.min(distance(upOf(player), up) / 2, 1)));
    const turns = tilts.slice(1).map((tilt, i) => tilts[i] - tilt);
    expect(Math.min(...turns)).toBeGreaterThan(-1e-6);
    expect(Math.max(...turns)).toBeLessThan((Math.PI * Character.defaults.rightingRate) / 60);
    expect(upOf(player)).toEqual(within(1e-5, up));
    expect(where()[1]).toBeCloseTo(0, 3);
  });
});

describe('steps', () => {
  test.each([0.1, 0.25, 0.35])('it walks up one of %s m and down again, at full speed and never off the ground', async (height) => {
    const { terrace, character, steer, run, at, isGrounded } = await yard();
    terrace(height);
    const walker = character();
    steer(walker, [0, 0, -3]);
    const up = run(1, () => ({ y: at(walker)[1], isGrounded: isGrounded(walker) }));
    expect(at(walker)).toEqual(within(0.02, [0, height, -walked(3, 1)]));
    steer(walker, [0, 0, 3]);
    const down = run(1.5, () => ({ y: at(walker)[1], isGrounded: isGrounded(walker) }));
    expect(at(walker)[1]).toBeCloseTo(0, 3);
    expect([...up, ...down].filter(({ y, isGrounded }) => !isGrounded || y > height + 0.001)).toEqual([]);
  });

  test.each([0.37, 0.45, 0.55, 0.8])('one of %s m stops a run, head on or slantwise, but can be jumped', async (height) => {
    const { terrace, character, steer, jump, run, at } = await yard();
    terrace(height);
    const runner = character();
    for (const wish of [
      [0, 0, -6],
      [5, 0, -3],
      [-6, 0, -1],
    ]) {
      steer(runner, wish);
      expect(Math.max(...run(1, () => at(runner)[1]))).toBeLessThan(0.05);
      expect(at(runner)[2]).toBeGreaterThan(-0.8);
    }
    steer(runner, [0, 0, -3]);
    jump(runner);
    run(1.5);
    expect(at(runner)[1]).toBeCloseTo(height, 3);
  });

  test('it runs up a flight of stairs', async () => {
    const { terrace, character, steer, run, at, isGrounded } = await yard();
    for (let stair = 0; stair < 10; stair++) terrace(0.18 * (stair + 1), -1 - 0.28 * stair);
    const runner = character();
    steer(runner, [0, 0, -6]);
    expect(run(1.5, () => isGrounded(runner))).not.toContain(false);
    expect(at(runner)[1]).toBeCloseTo(1.8, 3);
    expect(-at(runner)[2]).toBeGreaterThan(0.9 * walked(6, 1.5));
  });

  test('a ledge holds it until its foot is off, and then it falls freely', async () => {
    const { terrace, character, steer, run, at, velocityOf, isGrounded } = await yard();
    terrace(3);
    const walker = character({ position: [0, 3, -0.85] });
    run(1);
    expect(at(walker)).toEqual(within(0.001, [0, 3, -0.85]));
    steer(walker, [0, 0, 3]);
    run(0.3);
    const falling = velocityOf(walker)[1];
    run(0.2);
    expect(isGrounded(walker)).toBe(false);
    expect(velocityOf(walker)[1]).toBeCloseTo(falling - 0.2 * G, 3);
    run(1);
    expect(at(walker)[1]).toBeCloseTo(0, 3);
  });
});

describe('slopes', () => {
  test.each([0.2, 0.5, 0.78])('it climbs one of %s radians, stands there without creeping, and runs down', async (angle) => {
    const { world, ramp, character, steer, run, at, isGrounded } = await yard();
    const slope = ramp(angle);
    const walker = character();
    steer(walker, [0, 0, -3]);
    run(1);
    steer(walker, [0, 0, 0]);
    run(0.5);
    const stop = at(walker);
    expect(stop).toEqual(within(0.02, [0, 2 * Math.tan(angle), -3]));
    expect(world.get(walker, Footing)).toMatchObject({ ground: slope, normal: within(1e-4, [0, Math.cos(angle), Math.sin(angle)]) });
    run(5);
    expect(at(walker)).toEqual(within(1e-4, stop));
    expect(isAsleep(world, walker)).toBe(true);
    steer(walker, [0, 0, 6]);
    expect(run(1, () => isGrounded(walker))).not.toContain(false);
    expect(at(walker)[1]).toBeCloseTo(0, 3);
  });

  test.each([
    [0.85, 0.8],
    [1.2, 0.8],
    [0.4, 0.3],
  ])('one of %s radians stops a runner whose limit is %s', async (angle, maxSlope) => {
    const { ramp, character, steer, run, at } = await yard();
    ramp(angle);
    const runner = character({}, Character({ maxSlope }));
    steer(runner, [0, 0, -6]);
    expect(Math.max(...run(2, () => Math.abs(at(runner)[1])))).toBeLessThan(0.05);
    expect(at(runner)[2]).toBeGreaterThan(-1.1);
  });

  test('dropped on one that is too steep, it slides to the bottom however it steers', async () => {
    const { ramp, character, steer, run, at } = await yard();
    ramp(0.9);
    const climber = character({ position: [0, 3, -3] });
    steer(climber, [0, 0, -3]);
    run(3);
    expect(at(climber)[1]).toBeCloseTo(0, 2);
  });
});

test('an impulse throws it, and a force greater than its weight lifts it', async () => {
  const { world, character, run, at } = await yard();
  const [thrown, lifted] = [character(), character({ position: [5, 0, 0] })];
  run(0.2);
  applyImpulse(world, thrown, [0, 70 * 6, -70 * 4]);
  world.add(lifted, Force({ force: [0, 70 * (G + 2), 0] }));
  run(1);
  expect(at(thrown)).toEqual(within(0.03, [0, 6 - G / 2, -4]));
  expect(at(lifted)).toEqual(within(0.03, [5, 1, 0]));
});

test('a fall at 100 m/s ends on its feet', async () => {
  const { world, character, run, at } = await yard();
  const faller = character({ position: [0, 20, 0] });
  applyImpulse(world, faller, [0, -7000, 0]);
  expect(Math.min(...run(0.5, () => at(faller)[1]))).toBeCloseTo(0, 3);
  expect(at(faller)).toEqual(within(0.001, [0, 0, 0]));
});

test('a jump under a low ceiling stops at its head', async () => {
  const { block, character, jump, run, at } = await yard();
  block({ position: [0, 2.5, 0], size: [4, 1, 4] });
  const jumper = character();
  jump(jumper);
  expect(Math.max(...run(0.6, () => at(jumper)[1]))).toBeCloseTo(2 - Character.defaults.height, 1);
  expect(at(jumper)).toEqual(within(0.001, [0, 0, 0]));
});

test('turning its steering round and round in the air gains it no speed', async () => {
  const { character, steer, run, velocityOf } = await scene();
  const faller = character({}, RigidBody({ velocity: [3, 0, 0] }));
  const speeds = run(1, () => {
    const [x, , z] = velocityOf(faller);
    const across = Math.atan2(z, x) + QUARTER;
    steer(faller, [3 * Math.cos(across), 0, 3 * Math.sin(across)]);
    return Math.hypot(x, z);
  });
  expect(Math.max(...speeds)).toBeLessThanOrEqual(3.001);
});

test('with no gravity it keeps the up that it has', async () => {
  const { world, character, steer, run, upOf, velocityOf } = await scene();
  const floater = character({ room: world.spawn(Room({ gravity: [0, 0, 0] })), rotation: pitch(QUARTER) });
  steer(floater, [0, 0, -1]);
  run(0.5);
  expect([...upOf(floater), ...velocityOf(floater)]).toEqual(within(1e-4, [0, 0, 1, 0, 1, 0]));
});
