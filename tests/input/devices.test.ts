import { action, corePlugins, FirstPerson, FixedUpdate, Input, Transform, WalkActions } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { Fingers } from '../../systems/input/fingers.ts';
import { Gamepads } from '../../systems/input/gamepads.ts';
import { smallApp } from '../app/fixture.ts';
import { codeOf } from '../ecs/refusal.ts';
import { pad } from './pad.ts';

const Fire = action('Fire', ['PadRightTrigger', 'TapLeft']);
const RIGHT_TRIGGER = 7;
const WIDTH = 800;
/** The travel that comes to one half, past a dead zone of 0.15. */
const HALF = 0.575;

async function player() {
  const app = await smallApp().addPlugins(corePlugins);
  const { world } = app;
  const entity = world.spawn(FirstPerson);
  const input = world.resource(Input);
  function play(seconds = 1, framesPerSecond = 60) {
    for (let frame = 0; frame < Math.round(seconds * framesPerSecond); frame++) app.update(1 / framesPerSecond);
    const { position, rotation } = world.get(entity, Transform);
    return { x: position[0], z: position[2], yaw: 2 * Math.atan2(rotation[1], rotation[3]), pitch: world.get(entity, FirstPerson).pitch };
  }
  return { app, input, play, pads: new Gamepads(input), fingers: new Fingers(input) };
}

const near = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 5)]));

describe('a gamepad', () => {
  test.each([
    ['within the dead zone', [0.1, -0.1], { x: 0, z: 0 }],
    ['half way', [0, -HALF], { x: 0, z: -1.5 }],
    ['barely off an axis', [0.06, 0.9982], { x: 0.18, z: 2.9946 }],
    ['into a corner', [-1, -1], { x: -3 * Math.SQRT1_2, z: -3 * Math.SQRT1_2 }],
  ])('walks by a stick pushed %s', async (_, axes, place) => {
    const { pads, play } = await player();
    pads.report([pad(axes)]);
    expect(play()).toMatchObject(near(place));
  });

  test.each([30, 144])('looks at a rate, which %i frames a second do not change', async (framesPerSecond) => {
    const { pads, play } = await player();
    pads.report([pad([0, 0, 0.6, -0.8])]);
    expect(play(0.5, framesPerSecond)).toMatchObject(near({ yaw: -0.6, pitch: 0.8 }));
  });

  test('has triggers that give their travel, and fire once however the finger trembles', async () => {
    const { app, input, pads } = await player();
    let shots = 0;
    app.addSystems(FixedUpdate, () => {
      shots += input.justPressed(Fire);
    });
    const squeeze = (value) => {
      pads.report([pad([], { [RIGHT_TRIGGER]: value })]);
      app.update();
      return input.value(Fire);
    };
    expect([squeeze(0.1), squeeze(0.32), shots]).toEqual([0, expect.closeTo(0.2), 0]);
    for (const value of [0.6, 0.55, 0.6, 0.55, 1]) squeeze(value);
    expect([shots, squeeze(0), squeeze(1), shots]).toEqual([1, 0, 1, 2]);
  });

  test.each([[null], [{ ...pad([0, -1], { 0: 1 }), connected: false }]])('lets go of everything when it is unplugged', async (gone) => {
    const { app, input, pads, play } = await player();
    pads.report([pad([0, -1], { 0: 1 })]);
    const walked = play();
    pads.report([gone]);
    app.update();
    expect([input.justReleased(WalkActions.Jump), play()]).toEqual([true, walked]);
  });

  test('is not held back by an idle one or doubled by a key, and one of no standard mapping is ignored', async () => {
    const { input, pads, play } = await player();
    pads.report([pad([0, -1]), pad(), { ...pad([1, 1, 1, 1]), mapping: '' }]);
    expect(play()).toEqual(near({ x: 0, z: -3, yaw: 0, pitch: 0 }));
    input.press('KeyW');
    expect(play().z).toBeCloseTo(-6);
  });
});

describe('touch', () => {
  const at = (id, x, y, time = 0) => ({ id, x, y, time });

  test('walks by a stick that is wherever the thumb lands, even once it has slid into the other half', async () => {
    const { fingers, play } = await player();
    fingers.land(at(1, 390, 200), WIDTH);
    fingers.slide(at(1, 390, 200 - 60 * HALF));
    expect(play()).toEqual(near({ x: 0, z: -1.5, yaw: 0, pitch: 0 }));
    fingers.slide(at(1, 700, 200));
    expect(play()).toEqual(near({ x: 3, z: -1.5, yaw: 0, pitch: 0 }));
    fingers.cancel(at(1, 700, 200));
    expect(play().x).toBeCloseTo(3);
  });

  test('keeps the stick for its first finger while others come and go', async () => {
    const { fingers, play } = await player();
    fingers.land(at(1, 100, 200), WIDTH);
    fingers.slide(at(1, 100, 100));
    fingers.land(at(2, 200, 200), WIDTH);
    fingers.slide(at(2, 300, 200));
    fingers.lift(at(2, 300, 200));
    expect(play()).toEqual(near({ x: 0, z: -3, yaw: 0, pitch: 0 }));
  });

  test.each([
    ['a short touch', 3, 0.1, 'lift', true],
    ['a long one', 0, 0.5, 'lift', false],
    ['one that strays and comes back', 30, 0.1, 'lift', false],
    ['one that the system takes over', 0, 0.1, 'cancel', false],
  ])('tells whether %s is a tap', async (_, stray, seconds, ending, isTap) => {
    const { app, input, fingers } = await player();
    fingers.land(at(1, 100, 100), WIDTH);
    fingers.slide(at(1, 100 + stray, 100));
    fingers[ending](at(1, 100, 100, seconds));
    app.update();
    expect([input.justPressed(Fire), input.pressed(Fire), input.justPressed(WalkActions.Jump)]).toEqual([isTap, false, false]);
  });
});

test.each([
  ['Spcae', 'Space'],
  ['w', 'KeyW'],
  ['-mouseY', 'MouseY'],
  ['PadLeftTriger', 'PadLeftTrigger'],
])('the control %s is refused, with %s as a suggestion', async (name, suggestion) => {
  const { input } = await player();
  expect(() => input.bind(Fire, ['KeyF', name])).toThrow(`Did you mean "${suggestion}"?`);
});

test.each([-0.1, 2, Number.NaN])('a press by %d is refused', async (amount) => {
  const { input } = await player();
  expect(codeOf(() => input.press('LeftStickUp', amount))).toBe('invalid-value');
});
