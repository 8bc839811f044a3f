import fc from 'fast-check';
import { action, FixedUpdate, Input, Timing, Update } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { inputPlugin } from '../../systems/input/plugin.ts';
import { STEP, smallApp } from '../app/fixture.ts';
import { codeOf } from '../ecs/refusal.ts';

const Jump = action('Jump', ['Space', 'MouseLeft']);
const Steer = action('Steer', ['KeyD', 'ArrowRight', '-KeyA']);
const Look = action('Look', ['MouseX']);

async function player() {
  const app = await smallApp().addPlugins(inputPlugin);
  const input = app.world.resource(Input);
  /** Runs a frame, and lists what is then true of Jump. */
  const frame = () => {
    app.update();
    return ['justPressed', 'pressed', 'justReleased'].filter((question) => input[question](Jump)).join(' ');
  };
  const tally = (schedule) => {
    const total = { presses: 0, releases: 0, distance: 0 };
    app.addSystems(schedule, () => {
      total.presses += input.justPressed(Jump);
      total.releases += input.justReleased(Jump);
      total.distance += input.value(Look);
    });
    return total;
  };
  return { app, input, frame, tally };
}

describe('an action', () => {
  test('shows each edge for one frame, from the frame after the report', async () => {
    const { input, frame } = await player();
    input.press('Space');
    expect([input.pressed(Jump), frame(), frame()]).toEqual([false, 'justPressed pressed', 'pressed']);
    input.release('Space');
    expect([frame(), frame()]).toEqual(['justReleased', '']);
  });

  test('catches a tap that falls between two frames', async () => {
    const { input, frame } = await player();
    input.press('Space');
    input.release('Space');
    expect([frame(), input.value(Jump), frame(), input.value(Jump)]).toEqual(['justPressed justReleased', 1, '', 0]);
  });

  test('takes no notice of key repeat, or of a second control while the first is held', async () => {
    const { input, frame } = await player();
    input.press('Space');
    frame();
    input.press('Space');
    input.press('MouseLeft');
    expect(frame()).toBe('pressed');
    input.release('Space');
    expect(frame()).toBe('pressed');
  });

  test.each([
    [['KeyD'], 1],
    [['KeyA'], -1],
    [['KeyD', 'ArrowRight'], 1],
    [['KeyD', 'KeyA'], 0],
    [['KeyD', 'ArrowRight', 'KeyA'], 0],
  ])('with %j held has the value %d', async (keys, value) => {
    const { input, frame } = await player();
    for (const key of keys) input.press(key);
    frame();
    expect(input.value(Steer)).toBe(value);
  });

  test('is let go by releaseAll, as when focus is lost', async () => {
    const { input, frame } = await player();
    input.press('Space');
    input.press('KeyD');
    frame();
    input.releaseAll();
    expect([frame(), input.value(Steer), frame()]).toEqual(['justReleased', 0, '']);
  });
});

describe('rebinding', () => {
  test('replaces the controls, in that world alone', async () => {
    const [{ input, frame }, other] = [await player(), await player()];
    input.bind(Jump, ['KeyJ']);
    input.press('Space');
    expect(frame()).toBe('');
    input.press('KeyJ');
    expect(frame()).toBe('justPressed pressed');
    expect([input.bindings(Jump), other.input.bindings(Jump)]).toEqual([['KeyJ'], Jump.defaults]);
  });

  test('can reverse a movement', async () => {
    const { input, frame } = await player();
    input.bind(Look, ['-MouseX']);
    input.move('MouseX', 3);
    input.move('MouseX', 4);
    frame();
    expect(input.value(Look)).toBe(-7);
  });

  test('a movement that is no number is refused, and spoils nothing', async () => {
    const { input, frame } = await player();
    input.move('MouseX', 3);
    expect(codeOf(() => input.move('MouseX', Number.NaN))).toBe('invalid-value');
    frame();
    expect(input.value(Look)).toBe(3);
  });

  test.each([[['w']], [['W']], [[' ']], ['Space'], [['KeyJ', 32]]])('refuses %j, and keeps the old controls', async (controls) => {
    const { input } = await player();
    expect([codeOf(() => input.bind(Jump, controls)), input.bindings(Jump)]).toEqual(['invalid-value', Jump.defaults]);
  });
});

describe('in the fixed step', () => {
  test('each edge and each pixel arrives exactly once, however frames and steps fall', async () => {
    const frames = fc.array(fc.constantFrom(0, 60 / 144, 1, 3), { minLength: 1, maxLength: 5 });
    const exactlyOnce = fc.asyncProperty(fc.array(fc.record({ held: frames, after: frames })), async (presses) => {
      const { app, input, tally } = await player();
      const totals = [tally(FixedUpdate), tally(Update)];
      let distance = 0;
      const play = (steps) => {
        input.move('MouseX', 5);
        distance += 5;
        app.update(steps * STEP);
      };
      for (const { held, after } of presses) {
        input.press('Space');
        held.forEach(play);
        input.release('Space');
        // Two presses within one step would be one edge, so let a step pass.
        [...after, 1].forEach(play);
      }
      for (const total of totals) expect(total).toEqual({ presses: presses.length, releases: presses.length, distance });
    });
    await fc.assert(exactlyOnce, { seed: 1 });
  });

  test('what the player does during a pause does not arrive afterwards', async () => {
    const { app, input, frame, tally } = await player();
    const [inSteps, inFrames] = [tally(FixedUpdate), tally(Update)];
    app.world.configure(Timing, { speed: 0 });
    input.press('MouseLeft');
    input.move('MouseX', 50);
    frame();
    app.world.configure(Timing, { speed: 1 });
    frame();
    expect([inSteps, inFrames]).toEqual([
      { presses: 0, releases: 0, distance: 0 },
      { presses: 1, releases: 0, distance: 50 },
    ]);
  });
});
