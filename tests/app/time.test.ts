import fc from 'fast-check';
import { event, FixedUpdate, PreUpdate, Render, Time, Timing, Update } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { codeOf } from '../ecs/refusal.ts';
import { STEP, smallApp } from './fixture.ts';

function stepsIn(app, seconds) {
  const before = app.world.resource(Time).steps;
  app.update(seconds);
  return app.world.resource(Time).steps - before;
}

describe('the fixed step', () => {
  test('a frame holds as many steps as fit, and the remainder carries over', () => {
    const app = smallApp();
    expect([0, 0.5, 0.5, 1, 3.25, 0.75].map((steps) => stepsIn(app, steps * STEP))).toEqual([0, 0, 1, 1, 3, 1]);
  });

  test('a frame of the default length is always one step', () => {
    const app = smallApp();
    expect(new Set(Array.from({ length: 10_000 }, () => stepsIn(app)))).toEqual(new Set([1]));
  });

  test('a minute at 144 Hz is exactly 3,600 steps, never two in a frame', () => {
    const app = smallApp();
    const counts = Array.from({ length: 144 * 60 }, () => stepsIn(app, 1 / 144));
    expect([app.world.resource(Time).steps, Math.max(...counts)]).toEqual([3600, 1]);
  });

  test('a stall of two minutes runs a quarter of a second, and leaves no debt', () => {
    const app = smallApp();
    expect([stepsIn(app, 120), stepsIn(app, STEP)]).toEqual([15, 1]);
  });

  test('speed scales game time, and 0 stops it while frames go on', () => {
    const app = smallApp();
    app.world.configure(Timing, { speed: 3 });
    expect(stepsIn(app, STEP)).toBe(3);
    app.world.configure(Timing, { speed: 0 });
    expect(stepsIn(app, 1)).toBe(0);
    expect(app.world.resource(Time)).toMatchObject({ paused: true, delta: 0, frames: 2, elapsed: expect.closeTo(3 * STEP, 12) });
    app.world.configure(Timing, { speed: 1 });
    expect(stepsIn(app, STEP)).toBe(1);
  });

  test('Time shows the step inside it, and the frame outside it', () => {
    const app = smallApp();
    const seen = [];
    const note = (world) => {
      const { inFixedStep, delta, elapsed } = world.resource(Time);
      seen.push([inFixedStep, delta, elapsed]);
    };
    app.world.configure(Timing, { step: 1, longestFrame: 10 });
    app.addSystems(PreUpdate, note).addSystems(FixedUpdate, note).addSystems(Update, note).update(2.25);
    expect(seen).toEqual([
      [false, 2.25, 2.25],
      [true, 1, 1],
      [true, 1, 2],
      [false, 2.25, 2.25],
    ]);
    expect(app.world.resource(Time).overstep).toBe(0.25);
  });

  test.each([-1, Number.NaN])('a frame of %d seconds is refused', (seconds) => {
    expect(codeOf(() => smallApp().update(seconds))).toBe('invalid-value');
  });
});

describe('events', () => {
  const Ping = event('Ping');

  function listen(app, schedule) {
    const heard = [];
    app.addSystems(schedule, (world) => heard.push(...world.read(Ping)));
    return heard;
  }

  test('every reader gets each exactly once, wherever it is sent and however frames and steps fall', () => {
    const schedules = [PreUpdate, FixedUpdate, Update, Render];
    const frames = fc.array(fc.constantFrom(0, 0.1, 60 / 144, 1, 3), { maxLength: 40, size: 'max' });
    const exactlyOnce = fc.property(fc.constantFrom(...schedules), frames, (from, frames) => {
      const app = smallApp();
      const sent = [];
      let sending = true;
      const readers = schedules.map((schedule) => listen(app, schedule));
      app.addSystems(from, (world) => world.send(Ping, sent.push(sent.length) - 1), { runIf: () => sending });
      readers.push(...schedules.map((schedule) => listen(app, schedule)));
      for (const steps of frames) app.update(steps * STEP);
      sending = false;
      for (let i = 0; i < 2; i++) app.update();
      for (const heard of readers) expect(heard).toEqual(sent);
      expect(app.world.read(Ping)).toEqual([]);
    });
    fc.assert(exactlyOnce, { seed: 1 });
  });

  test('those sent just before a pause, or during it, wait for the next step', () => {
    const app = smallApp();
    const [inSteps, inFrames] = [listen(app, FixedUpdate), listen(app, Update)];
    app.addSystems(FixedUpdate, (world) => world.send(Ping, 'before'), { runIf: (world) => world.resource(Time).steps === 1 });
    app.update();
    app.world.configure(Timing, { speed: 0 });
    app.world.send(Ping, 'during');
    for (let i = 0; i < 10; i++) app.update();
    expect([inSteps, inFrames]).toEqual([[], ['before', 'during']]);
    app.world.configure(Timing, { speed: 1 });
    for (let i = 0; i < 2; i++) app.update();
    expect([inSteps, inFrames, app.world.read(Ping)]).toEqual([['before', 'during'], ['before', 'during'], []]);
  });
});
