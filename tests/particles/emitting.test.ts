import {
  App,
  corePlugins,
  emitParticles,
  loadLevel,
  PARTICLE_LIMITS,
  ParticleEmitter,
  particlePlugin,
  Render,
  Room,
  roll,
  Timing,
  Transform,
  teleport,
  Warn,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { warnIfUnplugged } from '../../systems/warn-if-unplugged.ts';
import { near } from '../portals/fixture.ts';
import { expectSame, ONE, STEP, watched } from './fixture.ts';

const FOUNTAIN = {
  rate: 47,
  bursts: [{ time: 0.1, count: 9, every: 0.37 }],
  lifetime: [0.4, 1.5],
  shape: 'sphere',
  speed: [1, 4],
  gravity: 0.7,
  drag: 0.8,
  size: [0.1, 0.3],
};

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

async function sample(values, pose?) {
  const hall = await watched();
  hall.emitter({ rate: 0, bursts: [{ count: 4000 }], maxCount: 4000, ...values }, pose);
  hall.run(STEP);
  return hall.particles();
}

describe('flight', () => {
  test.each([0, 1e-6, 0.5, 40])('with a drag of %d it follows the closed form', async (drag) => {
    const hall = await watched();
    const room = hall.room({ gravity: [0, 0, -4] });
    hall.camera({ room });
    hall.emitter({ ...ONE, speed: [3, 3], gravity: 0.5, drag }, { room, position: [1, 2, 3] });
    hall.run(2);
    const coast = drag < 1e-3 ? 2 : (1 - Math.exp(-2 * drag)) / drag;
    const fall = drag < 1e-3 ? 2 : (2 - coast) / drag;
    expect(hall.particles()).toMatchObject([
      { room, position: near([1, 2 + 3 * coast, 3 - 2 * fall], 4), velocity: near([0, 3 * Math.exp(-2 * drag), -2 * coast], 4) },
    ]);
  });

  test("the emitter's pose turns the effect, and its scale scales it, gravity included", async () => {
    const hall = await watched();
    hall.emitter({ ...ONE, gravity: 1 }, { rotation: roll(-Math.PI / 2), scale: 3 });
    hall.run(1);
    expect(hall.particles()).toMatchObject([{ position: near([3, (-3 * 9.81) / 2, 0]), size: expect.closeTo(0.6) }]);
  });

  test("those in the air follow a change of the room's gravity", async () => {
    const hall = await watched();
    const room = hall.room({ gravity: [0, 0, 0] });
    hall.camera({ room });
    hall.emitter({ ...ONE, speed: [0, 0], gravity: 1 }, { room });
    hall.run(1);
    hall.world.set(room, Room, { gravity: [2, 0, 0] });
    hall.run(1);
    expect(hall.particles()).toMatchObject([{ position: near([1, 0, 0]) }]);
  });

  test('the frame rate, and pre-warming in place of frames, change nothing', async () => {
    const results = [];
    for (const [prewarm, frame] of [
      [0, STEP],
      [0, 1 / 144],
      [0, 0.25],
      [3, 0],
    ]) {
      const hall = await watched();
      hall.emitter({ ...FOUNTAIN, prewarm });
      if (prewarm) hall.app.update(0);
      else hall.run(3, frame);
      results.push(hall.particles());
    }
    expect(results[0].length).toBeGreaterThan(50);
    for (const result of results.slice(1)) expectSame(result, results[0]);
  });

  test('a pause holds them still', async () => {
    const hall = await watched();
    hall.emitter(FOUNTAIN);
    hall.run(1);
    const before = hall.particles();
    hall.world.configure(Timing, { speed: 0 });
    hall.run(1);
    expect(hall.particles()).toEqual(before);
  });
});

describe('births', () => {
  test('the rate gives one at each whole step of it, and each dies at its lifetime', async () => {
    const hall = await watched();
    hall.emitter({ rate: 4, lifetime: [0.9, 0.9] });
    hall.run(2.1);
    expect(
      hall
        .particles()
        .map(({ age }) => age)
        .sort(),
    ).toEqual(near([0.1, 0.35, 0.6, 0.85]));
  });

  test('bursts come at their times, repeat, and stop with the duration', async () => {
    const hall = await watched();
    const bursts = [
      { time: 0.5, count: 3 },
      { count: 10, every: 1 },
    ];
    hall.emitter({ ...ONE, bursts, duration: 2.5 });
    const counts = [0.5, STEP, 0.5, 1, 5].map((seconds) => {
      hall.run(seconds);
      return hall.particles().length;
    });
    expect(counts).toEqual([10, 13, 23, 33, 33]);
  });

  test('turning it off lets them live on, and turning it on starts again with new numbers', async () => {
    const hall = await watched();
    const emitter = hall.emitter({ ...ONE, rate: 10, spread: 1 });
    hall.run(1);
    hall.world.set(emitter, ParticleEmitter, { emitting: false });
    hall.run(1);
    expect(hall.particles()).toHaveLength(11);
    hall.world.set(emitter, ParticleEmitter, { emitting: true });
    hall.run(1);
    expect(new Set(hall.particles().map(({ mark }) => mark)).size).toBe(22);
  });

  test('another seed gives other particles', async () => {
    const [first, again, other] = [await sample({ seed: 1 }), await sample({ seed: 1 }), await sample({ seed: 2 })];
    expect(again).toEqual(first);
    expect(other[0].velocity).not.toEqual(first[0].velocity);
  });

  test.each([
    ['box', [1 / 12, 4 / 12, 16 / 12], ([x, y, z]) => Math.max(...[x, y, z].map(Math.abs))],
    ['sphere', [1 / 20, 4 / 20, 16 / 20], (point) => Math.hypot(...point)],
    ['disc', [1 / 16, 0, 16 / 16], (point) => Math.hypot(...point)],
  ])('a %s is filled evenly', async (shape, variances, norm) => {
    const points = (await sample({ shape, shapeSize: [1, 2, 4], speed: [0, 0] })).map(({ position }) => position);
    expect(Math.max(...points.map(([x, y, z]) => norm([x, y / 2, z / 4])))).toBeCloseTo(0.5, 2);
    variances.forEach((variance, axis) => {
      expect(Math.abs(mean(points.map((point) => point[axis] ** 2)) - variance)).toBeLessThanOrEqual(0.06 * variance);
      expect(Math.abs(mean(points.map((point) => point[axis])))).toBeLessThanOrEqual(0.06 * Math.sqrt(variance));
    });
  });

  test.each([0.5, Math.PI])('a spread of %d covers its cap evenly, at speeds across the range', async (spread) => {
    const velocities = (await sample({ spread, speed: [2, 4] })).map(({ velocity }) => velocity);
    const speeds = velocities.map((velocity) => Math.hypot(...velocity));
    const cosines = velocities.map(([, y], i) => y / speeds[i]);
    expect([Math.min(...speeds), mean(speeds), Math.max(...speeds)]).toEqual(near([2, 3, 4], 1));
    expect([Math.min(...cosines), mean(cosines)]).toEqual(near([Math.cos(spread), (1 + Math.cos(spread)) / 2], 1));
  });

  test("a moving emitter spreads a frame's births along its way, and hands on its velocity", async () => {
    const hall = await watched();
    const emitter = hall.emitter({ rate: 50, speed: [0, 0], inheritVelocity: 0.5 });
    hall.app.update(0);
    hall.world.set(emitter, Transform, { position: [1, 0, 0] });
    hall.app.update(0.1);
    const wanted = [0, 0.02, 0.04, 0.06, 0.08].map((birth) => 10 * birth + 5 * (0.1 - birth));
    expect(
      hall
        .particles()
        .map(({ position }) => position[0])
        .sort(),
    ).toEqual(near(wanted));
  });

  test('a teleport leaves no trail', async () => {
    const hall = await watched();
    const emitter = hall.emitter({ rate: 600, speed: [0, 0], inheritVelocity: 1 });
    hall.run(0.1);
    teleport(hall.world, emitter, { position: [50, 0, 0] });
    hall.run(0.1);
    expect(new Set(hall.particles().map(({ position }) => position[0]))).toEqual(new Set([0, 50]));
  });
});

describe('from code', () => {
  test('emitParticles adds them at once, even as the emitter is despawned', async () => {
    const hall = await watched();
    const emitter = hall.emitter({ emitting: false, lifetime: [1, 1] });
    emitParticles(hall.world, emitter, 3);
    hall.app.update(0);
    expect(hall.particles()).toHaveLength(3);
    emitParticles(hall.world, emitter, 4);
    hall.world.despawn(emitter);
    hall.run(0.5);
    expect(new Set(hall.particles().map(({ mark }) => mark)).size).toBe(7);
    hall.run(0.6);
    expect(hall.swarms).toMatchObject({ all: [], count: 0 });
  });

  test('emitParticles refuses a bad count, and an entity that is no emitter', async () => {
    const { world, emitter } = await watched();
    for (const count of [-1, 0.5, Number.NaN, PARTICLE_LIMITS.perEmitter + 1]) {
      expect(() => emitParticles(world, emitter({}), count)).toThrow(/whole number from 0 to 100000/);
    }
    expect(() => emitParticles(world, world.spawn(), 1)).toThrow(/ParticleEmitter/);
  });

  test('an emitter can despawn itself after its last burst', async () => {
    const hall = await watched();
    const emitter = hall.world.handle(hall.emitter({ ...ONE, bursts: [{ count: 2 }, { time: 0.5, count: 3 }], despawnWhenDone: true }));
    hall.run(0.5);
    expect(emitter.entity).not.toBeNull();
    hall.run(2 * STEP);
    expect(emitter.entity).toBeNull();
    expect(hall.particles()).toHaveLength(5);
  });

  test('particles go with their room', async () => {
    const hall = await watched();
    const room = hall.room();
    hall.camera({ room });
    hall.emitter(FOUNTAIN, { room });
    hall.run(1);
    hall.step(() => hall.world.despawn(room));
    expect(hall.swarms).toMatchObject({ all: [], count: 0 });
  });
});

describe('limits', () => {
  test('the most that the fields allow stops at maxCount, with one warning', async () => {
    const hall = await watched();
    hall.emitter({ rate: 1e6, lifetime: [0.001, 600], prewarm: 600, maxCount: 500, bursts: [{ count: 1e5, every: 0.01 }] });
    hall.run(0.1);
    expect(hall.particles()).toHaveLength(500);
    expect(hall.warnings).toMatchObject([{ code: 'too-many-particles', fix: expect.stringContaining('maxCount') }]);
  });

  test('a world holds no more than its limit', async () => {
    const hall = await watched();
    const { perEmitter, perWorld } = PARTICLE_LIMITS;
    for (let i = 0; i < 3; i++) hall.emitter({ ...ONE, bursts: [{ count: perEmitter }], maxCount: perEmitter });
    hall.run(STEP);
    expect(hall.swarms.all.reduce((sum, { pool }) => sum + pool.count, 0)).toBe(perWorld);
    expect(hall.warnings).toMatchObject([{ code: 'too-many-particles', message: expect.stringContaining('world') }]);
  });

  test('an emitter scaled to nothing emits nothing', async () => {
    expect(await sample({}, { scale: 0 })).toEqual([]);
  });
});

test.each([
  [[], ['missing-plugin']],
  [[particlePlugin], []],
])("a level's emitter is warned of once, and only without the plugin", async (plugins, codes) => {
  const app = await new App().addPlugins(corePlugins, plugins);
  const warnings = [];
  app.world.insertResource(Warn, ({ code }) => warnings.push(code));
  app.addSystems(Render, warnIfUnplugged);
  app.world.columns(ParticleEmitter);
  app.update();
  expect(warnings).toEqual([]);
  loadLevel(app.world, { format: 1, entities: [{ ParticleEmitter: FOUNTAIN }] });
  app.update();
  app.update();
  expect(warnings).toEqual(codes);
});
