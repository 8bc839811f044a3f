import {
  ChildOf,
  changed,
  combine,
  DrawnTransform,
  FixedUpdate,
  GlobalTransform,
  InRoom,
  pitch,
  query,
  Room,
  Time,
  Timing,
  Transform,
  teleport,
  Update,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { codeOf } from '../ecs/refusal.ts';
import { near, transformApp } from './fixture.ts';

const STEP = 1 / 30;
const FRAME = 1 / 144;
const SPEED = 3;

/** A ball that `move` acts on at 30 Hz, watched at 144 Hz, and already under way. */
async function scene(move = roll) {
  const { app, world, drawnAt, simulatedAt } = await transformApp();
  const ball = world.spawn(Transform);
  const controls = { move };
  const film = (frames, look = () => drawnAt(ball)[0]) =>
    Array.from({ length: frames }, () => {
      app.update(FRAME);
      return look();
    });
  world.configure(Timing, { step: STEP });
  app.addSystems(FixedUpdate, () => controls.move(world, ball));
  film(11);
  return { app, world, ball, controls, film, drawnAt, simulatedAt };
}

function roll(world, ball) {
  const [x, y, z] = world.get(ball, Transform).position;
  world.set(ball, Transform, { position: [x + SPEED * STEP, y, z] });
}

const gaps = (xs) => xs.slice(1).map((x, i) => x - xs[i]);

test('speed on screen is steady, for a child too, one step behind the clock', async () => {
  const { world, ball, film, drawnAt, simulatedAt } = await scene();
  const rider = world.spawn(ChildOf(ball), Transform({ position: [0, 1, 0] }));
  expect(gaps(film(145))).toEqual(near(Array(144).fill(SPEED * FRAME)));
  const { elapsed, steps } = world.resource(Time);
  expect(drawnAt(rider)).toEqual(near([SPEED * (elapsed - STEP), 1, 0]));
  expect(simulatedAt(rider)).toEqual(near([SPEED * steps * STEP, 1, 0]));
});

test('speed stays steady when frames hold uneven numbers of steps', async () => {
  const { app, world, ball, drawnAt } = await scene();
  for (const steps of [3, 0.2, 1, 0, 2.7, 0.1]) {
    app.update(steps * STEP);
    expect(drawnAt(ball)[0]).toBeCloseTo(SPEED * (world.resource(Time).elapsed - STEP), 9);
  }
});

test('turning and growing are smoothed too, through whole turns', async () => {
  const poseAt = (seconds) => ({ rotation: yaw((9 * seconds) % (2 * Math.PI)), scale: [1 + seconds, 1, 1] });
  const { world, ball, film } = await scene((world, ball) => world.set(ball, Transform, poseAt(world.resource(Time).elapsed)));
  film(144, () => {
    const { rotation, scale } = poseAt(world.resource(Time).elapsed - STEP);
    expect(world.get(ball, DrawnTransform).matrix).toEqual(near(mat4d.scale(mat4d.fromQuat(rotation), scale)));
  });
});

test('a change made in Update shows at once, on top of the smoothed motion', async () => {
  const { app, world, ball, film, drawnAt } = await scene();
  app.addSystems(Update, () => {
    const { position, rotation } = world.get(ball, Transform);
    world.set(ball, Transform, { position: [position[0], position[1] + 1, 0], rotation: combine(rotation, pitch(0.01)) });
  });
  let frames = 0;
  film(20, () => {
    frames++;
    expect(drawnAt(ball)).toEqual(near([SPEED * (world.resource(Time).elapsed - STEP), frames, 0]));
    expect(world.get(ball, DrawnTransform).matrix.slice(0, 12)).toEqual(near(mat4d.rotationX(0.01 * frames).slice(0, 12)));
  });
});

test.each([FixedUpdate, Update])('a teleport in $name leaves no streak, and is counted for children too', async (schedule) => {
  const { app, world, ball, film } = await scene();
  const rider = world.spawn(ChildOf(ball));
  const hall = world.spawn(Room);
  const jumps = () => world.get(rider, GlobalTransform).jumps;
  app.addSystems(schedule, () => teleport(world, ball, { position: [100, 0, 0], room: hall }), { runIf: () => !world.has(ball, InRoom) });
  const shots = film(20, () => world.get(rider, DrawnTransform));
  for (const { matrix, room } of shots) expect(Math.abs(matrix[12] - (room === hall ? 100 : 0))).toBeLessThan(1);
  expect([shots.at(-1).room, jumps()]).toEqual([hall, 1]);
});

test('within one room, a teleport jumps where a write to Transform glides', async () => {
  const visitsTheMiddle = async (put) => {
    const { controls, film } = await scene();
    controls.move = (world, ball) => put(world, ball, { position: [100, 0, 0] });
    return film(20).some((x) => x > 1 && x < 100);
  };
  expect(await visitsTheMiddle(teleport)).toBe(false);
  expect(await visitsTheMiddle((world, ball, pose) => world.set(ball, Transform, pose))).toBe(true);
});

test('a refused teleport changes nothing', async () => {
  const { world, ball } = await scene();
  const [hall, gone] = [world.spawn(Room), world.spawn(Room)];
  const before = world.get(ball, Transform);
  world.despawn(gone);
  expect(codeOf(() => teleport(world, ball, { position: [1, 2, 3], room: gone }))).toBe('dead-entity');
  expect(codeOf(() => teleport(world, ball, { position: [1, 2], room: hall }))).toBe('invalid-value');
  expect([world.get(ball, Transform), world.has(ball, InRoom)]).toEqual([before, false]);
});

test('an entity spawned or given a parent in a step does not fly in from elsewhere', async () => {
  const { world, ball, controls, film, drawnAt } = await scene(() => {});
  const crane = world.spawn(Transform({ position: [50, 0, 0] }));
  let spark = null;
  controls.move = () => {
    spark ??= world.spawn(Transform({ position: [7, 0, 0] }));
    world.add(ball, ChildOf(crane), Transform({ position: [-50, 0, 0] }));
  };
  expect(new Set(film(20, () => drawnAt(ball)[0] + (spark ? drawnAt(spark)[0] : 7)))).toEqual(new Set([7]));
  expect(spark).not.toBeNull();
});

test('a ball that stops is drawn exactly where it is, never beyond, and then costs nothing', async () => {
  const { world, ball, controls, film, simulatedAt } = await scene();
  const seeRedrawn = () => world.query(query(changed(DrawnTransform))).length;
  controls.move = () => {};
  const xs = film(6);
  expect(Math.min(...gaps(xs))).toBeGreaterThanOrEqual(0);
  expect(xs.at(-1)).toBe(simulatedAt(ball)[0]);
  world.run(seeRedrawn);
  film(20);
  expect(world.run(seeRedrawn)).toBe(0);
});

test('a pause holds the picture between two steps', async () => {
  const { world, ball, film, drawnAt } = await scene();
  const [before] = drawnAt(ball);
  world.configure(Timing, { speed: 0 });
  expect(film(3)).toEqual([before, before, before]);
});
