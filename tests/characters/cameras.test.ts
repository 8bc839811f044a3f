import { aimOf, Collider, DrawnTransform, FirstPerson, RigidBody, ThirdPerson, Timing, Traveler, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { againstTwin, hall, PLACINGS, scene, within } from './fixture.ts';

test('a boom shortens at a wall at once, grows back gently, and gives the eye back to the head when it is removed', async () => {
  const { world, floor, block, player, run, view } = await scene();
  floor();
  const hero = player({}, ThirdPerson({ shoulder: 0.5 }));
  run(0.1);
  expect([...view().eye.position]).toEqual(within(0.001, [0.5, 1.6, 3.5]));
  const wall = block({ position: [0, 2, 2.1], size: [8, 4, 0.2] });
  run(1 / 60);
  expect(view().eye.position[2]).toBeCloseTo(2 - ThirdPerson.defaults.clearance, 2);
  world.despawn(wall);
  const depths = run(2, () => view().eye.position[2]);
  expect(depths[0]).toBeLessThan(2);
  expect(depths.at(-1)).toBeCloseTo(3.5, 2);
  world.remove(hero, ThirdPerson);
  run(1 / 60);
  expect([...view().eye.position]).toEqual(within(0.001, [0, 1.6, 0]));
});

describe.each(PLACINGS)('with the far room %s', (_, placing) => {
  test('a boom reaches back through the portal, and the eye crosses later, by itself', async () => {
    const { apart, path } = await againstTwin(placing, ({ player, put, input, run, view, uncut, roomOf, home, away }) => {
      const hero = player(put({ position: [0, 0, 1] }), ThirdPerson);
      input.press('KeyW');
      const follow = (seconds) => run(seconds, () => uncut(view().room, view().eye.position));
      const early = follow(0.8);
      expect([roomOf(hero), view().room]).toEqual([away, home]);
      const late = follow(1);
      expect(view().room).toBe(away);
      return [...early, ...late];
    });
    expect(apart).toBeLessThan(0.005);
    for (const [x, y] of path) expect([x, y]).toEqual(within(0.005, [0, 1.6]));
  });

  test('a boom that swings out of the doorway stops at the wall beside it', async () => {
    const { player, put, run, view, uncut, away } = await hall(placing);
    player(put({ position: [0, 0, -1.5], rotation: yaw(0.9) }), ThirdPerson);
    run(0.1);
    expect(view().room).toBe(away);
    expect(uncut(away, view().eye.position)[2]).toBeCloseTo(-ThirdPerson.defaults.clearance, 2);
  });

  test('with physics at 30 Hz and frames at 144, the eye and a ball beside it keep a steady speed as they cross', async () => {
    const { app, world, player, place, put, input, run, view, uncut, crossings } = await hall(placing);
    world.configure(Timing, { step: 1 / 30 });
    player(put({ position: [0, 0, 2] }));
    const drifting = RigidBody({ velocity: [0, 0, -3], gravityScale: 0 });
    const ball = place(put({ position: [0.6, 1, 2] }), Collider({ shape: 'sphere', radius: 0.1 }), drifting, Traveler);
    input.press('KeyW');
    run(0.3);
    const frames = Array.from({ length: 120 }, () => {
      app.update(1 / 144);
      const { room, matrix } = world.get(ball, DrawnTransform);
      return [...uncut(view().room, view().eye.position), ...uncut(room, matrix.slice(12, 15))];
    });
    expect(crossings).toHaveLength(2);
    const velocities = frames.slice(1).map((frame, i) => frame.map((lane, j) => (lane - frames[i][j]) * 144));
    for (const velocity of velocities) expect(velocity).toEqual(within(0.01, [0, 0, -3, 0, 0, -3]));
  });
});

test('the aim is from the eye, along the gaze', async () => {
  const { world, player } = await scene();
  const hero = player({ position: [1, 0, 2], rotation: yaw(Math.PI / 2) }, FirstPerson({ pitch: 0.5 }));
  const { origin, direction, ignore } = aimOf(world, hero);
  expect([...origin, ...direction]).toEqual(within(1e-9, [1, 1.6, 2, -Math.cos(0.5), Math.sin(0.5), 0]));
  expect(ignore).toEqual([hero]);
});
