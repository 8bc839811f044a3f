// Which side of an aperture a frame shows things on, with steps at 30 Hz and frames at 144 Hz.
import { Camera, ChildOf, FixedUpdate, Mesh, Time, Timing, Transform, Update, ViewTree } from 'transom-engine';
import { expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import {
  ABOUT_FACE,
  ASKEW,
  always,
  anyPoint,
  anyPose,
  between,
  corridor,
  cutHall,
  matrixOf,
  near,
  originOf,
  product,
  scene,
} from './fixture.ts';

const STEP = 1 / 30;
const FRAME = 1 / 144;

/** Calls `move` with each step's seconds, and `check` after each frame with the time that it shows, which is a step behind. */
function film({ app, world }, frames, move, check) {
  world.configure(Timing, { step: STEP });
  app.addSystems(FixedUpdate, () => move(STEP));
  for (let frame = 1; frame <= frames; frame++) {
    app.update(FRAME);
    check(Math.max(frame * FRAME - STEP, 0));
  }
}

function eyeOf(world) {
  const [{ room, eye }] = world.resource(ViewTree).roots;
  return { room, matrix: eye.matrix() };
}

/** The pose must be the twin's, and in the room that holds that part of the twin. */
function expectAt({ uncut, home, far }, placed, position) {
  expect([...uncut(placed)]).toEqual(near(matrixOf({ position })));
  if (Math.abs(position[2]) > 1e-6) expect(placed.room).toBe(position[2] > 0 ? home : far);
}

test('the eye, and a ball beside it, are drawn where they would be in the uncut hall', () =>
  always(
    [anyPose, between(1, 9), between(-0.05, 0.05)],
    async (pose, speed, lead) => {
      const hall = await cutHall(pose);
      const player = hall.traveler({ room: hall.home, position: [0, 0, 0.2] }, Camera);
      const ball = hall.traveler({ room: hall.home, position: [0.5, 0, 0.2 + lead] }, Mesh({ shape: 'sphere', radius: 0.1 }));
      const move = (seconds) => [player, ball].map((thing) => hall.advance(thing, [0, 0, -speed * seconds]));
      film(hall, 50, move, (time) => {
        expectAt(hall, eyeOf(hall.world), [0, 0, 0.2 - speed * time]);
        expectAt(hall, hall.drawn(ball), [0.5, 0, 0.2 + lead - speed * time]);
      });
      expect(hall.crossings).toHaveLength(2);
    },
    25,
  ));

test('a traveler is drawn steadily through a one-way link', async () => {
  const hall = await cutHall(ASKEW, { oneWay: true });
  const player = hall.traveler({ room: hall.home, position: [0, 0, 0.25] }, Camera);
  const move = (seconds) => hall.advance(player, [0, 0, -3 * seconds]);
  film(hall, 40, move, (time) => expectAt(hall, eyeOf(hall.world), [0, 0, 0.25 - 3 * time]));
});

test.each([
  ['ahead of', -0.4],
  ['on a boom behind', 0.4],
])('a camera %s its traveler crosses by itself', async (_, offset) => {
  const hall = await cutHall(ASKEW);
  const player = hall.traveler({ room: hall.home, position: [0, 0, 0.65] });
  hall.place({ position: [0, 0.3, offset] }, Camera, ChildOf(player));
  const move = (seconds) => hall.advance(player, [0, 0, -3 * seconds]);
  film(hall, 80, move, (time) => expectAt(hall, eyeOf(hall.world), [0, 0.3, 0.65 + offset - 3 * time]));
});

test('a traveler that is moved each frame is drawn through before the step that takes it through', async () => {
  const hall = await cutHall(ASKEW);
  const player = hall.traveler({ room: hall.home, position: [0, 0, 0.25] }, Camera);
  hall.look();
  hall.app.addSystems(Update, () => hall.advance(player, [0, 0, -3 * FRAME]));
  const check = () => expectAt(hall, eyeOf(hall.world), [0, 0, 0.25 - 3 * hall.world.resource(Time).elapsed]);
  film(hall, 40, () => {}, check);
  expect(hall.crossings).toHaveLength(1);
});

test('a still traveler is drawn steadily through an aperture that sweeps over it', async () => {
  const hall = await cutHall(ASKEW);
  const statue = hall.traveler({ room: hall.home, position: [0, 0, 0.25] });
  let hasLeft = false;
  const move = (seconds) => {
    hall.advance(hall.entry, [0, 0, 3 * seconds]);
    if (hasLeft) hall.advance(statue, [0, 0, -3 * seconds]);
  };
  film(hall, 40, move, (time) => {
    hasLeft = hall.crossings.length > 0;
    expect(hall.drawn(statue).room).toBe(3 * time < 0.25 ? hall.home : hall.far);
    expect(originOf(hall.uncut(hall.drawn(statue)))).toEqual(near([0, 0, 3 * time < 0.25 ? 0.25 : 0.25 - 3 * time]));
  });
});

test('between two ends that both move, a traveler is drawn as it would be were they still and it moving relative to them', () =>
  always(
    [anyPose, anyPoint(1), anyPoint(5)],
    async (pose, ofEntry, ofExit) => {
      const hall = await cutHall(pose);
      const player = hall.traveler({ room: hall.home, position: [0, 0, 0.26] }, Camera);
      const shift = (thing, velocity, seconds) => {
        const position = vec3d.addScaled(hall.where(thing).position, velocity, seconds);
        hall.world.set(thing, Transform, { position: [...position] });
      };
      const move = (seconds) => {
        shift(hall.entry, ofEntry, seconds);
        shift(hall.exit, ofExit, seconds);
        const isHome = hall.where(player).room === hall.home;
        const own = isHome ? [0, 0, -3] : vec3d.transformQuat([0, 0, -3 * pose.scale], pose.rotation);
        shift(player, vec3d.add(own, isHome ? ofEntry : ofExit), seconds);
      };
      film(hall, 40, move, (time) => {
        const z = 0.26 - 3 * time;
        const end = hall.drawn(z > 0 ? hall.entry : hall.exit);
        const { room, matrix } = eyeOf(hall.world);
        expect([room, originOf(product(mat4d.inverse(end.matrix), matrix))]).toEqual([end.room, near([0, 0, Math.abs(z)])]);
      });
    },
    25,
  ));

test('a bullet that laps a corridor several times a step is drawn inside it, at a steady speed', async () => {
  const loop = await corridor(4);
  const bullet = loop.traveler({ position: [0, 0, 2] });
  const move = (seconds) => loop.advance(bullet, [0, 0, -401 * seconds]);
  film(loop, 40, move, (time) => expect(originOf(loop.drawn(bullet).matrix)).toEqual(near([0, 0, 2 - ((401 * time) % 4)])));
});

test('a traveler that comes from behind is never drawn beyond the aperture', async () => {
  const hall = await cutHall(ASKEW);
  const player = hall.traveler({ room: hall.home, position: [0, 0, -0.25] }, Camera);
  const move = (seconds) => hall.advance(player, [0, 0, 3 * seconds]);
  film(hall, 40, move, (time) => {
    const { room, matrix } = eyeOf(hall.world);
    expect([room, originOf(matrix)]).toEqual([hall.home, near([0, 0, 3 * time - 0.25])]);
  });
});

test.each([0, 0.03])('nor when, in the same step, it goes into another %d m further on', async (gap) => {
  const stage = await scene();
  const [wrong, right] = [stage.room(), stage.room()];
  stage.portal({ position: [0, 0, gap], rotation: ABOUT_FACE }, { room: wrong });
  stage.portal({}, { room: right, rotation: ABOUT_FACE });
  const ball = stage.traveler({ position: [0, 0, 0.28] });
  const move = (seconds) => stage.advance(ball, [0, 0, -3 * seconds]);
  film(stage, 40, move, (time) => {
    const z = 0.28 - 3 * time;
    expect([stage.drawn(ball).room, originOf(stage.drawn(ball).matrix)]).toEqual([z > 0 ? null : right, near([0, 0, z])]);
  });
});

test('an aperture that a traveler carries is looked through from whichever side its bearer is drawn on', async () => {
  const hall = await cutHall(ASKEW);
  const player = hall.traveler({ room: hall.home, position: [0, 0, 0.25] }, Camera);
  const [mirror] = hall.portal({ position: [0, 0, -0.001], scale: 0.0001 }, { room: hall.room(), rotation: ABOUT_FACE, scale: 0.0001 });
  hall.world.add(mirror, ChildOf(player));
  const move = (seconds) => hall.advance(player, [0, 0, -3 * seconds]);
  film(hall, 40, move, () => {
    const view = hall.world.resource(ViewTree).views.find(({ aperture }) => aperture === mirror);
    expect([...view.eye.position]).toEqual(near([0, 0, 0.001]));
  });
  expect(hall.crossings).toHaveLength(1);
});
