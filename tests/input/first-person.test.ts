import {
  Camera,
  combine,
  DrawnTransform,
  FirstPerson,
  Input,
  pitch,
  roll,
  Timing,
  Transform,
  Traveler,
  WalkActions,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { Eye } from '../../components/camera.ts';
import { firstPersonPlugin } from '../../systems/first-person/plugin.ts';
import { near, transformApp } from '../transform/fixture.ts';

const QUARTER = Math.PI / 2;
const pixelsFor = (radians) => radians / FirstPerson.defaults.lookSpeed;

async function walker(...bundle) {
  const { app, world, simulatedAt } = await transformApp(firstPersonPlugin);
  const player = world.spawn(FirstPerson, bundle);
  const input = world.resource(Input);
  /** Holds the keys for a second, and returns where the player has got to. */
  const hold = (...keys) => {
    for (const key of keys) input.press(key);
    for (let frame = 0; frame < 144; frame++) app.update(1 / 144);
    input.releaseAll();
    return simulatedAt(player);
  };
  const mouse = (x, y) => {
    input.move('MouseX', x);
    input.move('MouseY', y);
    app.update(0);
  };
  return { app, world, player, input, hold, mouse };
}

describe.each([
  ['+Y', yaw(0), [0, 1, 0]],
  ['-Y', roll(Math.PI), [0, -1, 0]],
  ['+X', roll(-QUARTER), [1, 0, 0]],
  ['-X', roll(QUARTER), [-1, 0, 0]],
  ['+Z', pitch(QUARTER), [0, 0, 1]],
  ['-Z', pitch(-QUARTER), [0, 0, -1]],
])('with up along %s', (_, rotation, up) => {
  const inRoom = (own) => near(vec3d.transformQuat(own, rotation));
  const diagonal = 3 * Math.SQRT1_2;

  test.each([
    [['KeyW'], [0, 0, -3]],
    [['KeyS'], [0, 0, 3]],
    [['KeyA'], [-3, 0, 0]],
    [
      ['KeyW', 'KeyD'],
      [diagonal, 0, -diagonal],
    ],
    [
      ['KeyW', 'ArrowUp', 'ShiftLeft'],
      [0, 0, -6],
    ],
    [
      ['KeyW', 'KeyS'],
      [0, 0, 0],
    ],
  ])('%j walks to %j in its own frame', async (keys, own) => {
    const { hold } = await walker(Transform({ rotation }));
    expect(hold(...keys)).toEqual(inRoom(own));
  });

  test('after turning right and looking straight down, it walks on over its own floor', async () => {
    const { world, player, hold, mouse } = await walker(Transform({ rotation }));
    mouse(pixelsFor(QUARTER), pixelsFor(10));
    expect(world.get(player, FirstPerson).pitch).toBe(-QUARTER);
    expect(hold('KeyW')).toEqual(inRoom([3, 0, 0]));
    expect(world.get(player, DrawnTransform).matrix.slice(4, 7)).toEqual(near(up));
  });
});

test('the mouse turns the body and tilts the eye at once, with no step', async () => {
  const { world, player, mouse } = await walker();
  mouse(pixelsFor(0.5), pixelsFor(-0.25));
  expect(world.get(player, DrawnTransform).matrix).toEqual(near(mat4d.rotationY(-0.5)));
  expect(world.get(player, Eye)).toEqual({ position: [0, 1.6, 0], rotation: near(pitch(0.25)) });
});

test('the arrow keys turn it at turnSpeed', async () => {
  const { world, player, hold } = await walker(Transform({ rotation: roll(1) }));
  hold('ArrowLeft');
  expect(world.get(player, Transform).rotation).toEqual(near(combine(roll(1), yaw(2))));
});

test('a shrunk traveler takes smaller steps', async () => {
  const { hold } = await walker(Traveler({ scale: 0.1 }));
  expect(hold('KeyW')).toEqual(near([0, 0, -0.3]));
});

test('it follows rebound keys', async () => {
  const { input, hold } = await walker();
  input.bind(WalkActions.Forward, ['KeyI']);
  expect([hold('KeyW'), hold('KeyI')]).toEqual([[0, 0, 0], near([0, 0, -3])]);
});

test.each([
  ['its camera is inactive', (world, player) => world.set(player, Camera, { active: false })],
  ['the game is paused', (world) => world.configure(Timing, { speed: 0 })],
])('it neither walks nor looks while %s', async (_, stop) => {
  const { world, player, hold, mouse } = await walker();
  stop(world, player);
  mouse(100, 100);
  hold('KeyW');
  expect([world.get(player, Transform), world.get(player, FirstPerson).pitch]).toEqual([Transform.defaults, 0]);
});

test('without FirstPerson, the camera looks from its own origin again', async () => {
  const { app, world, player, mouse } = await walker();
  mouse(0, 100);
  world.remove(player, FirstPerson);
  app.update();
  expect(world.get(player, Eye)).toEqual(Eye.defaults);
});
