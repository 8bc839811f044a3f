import { Crossed, castShape, FixedUpdate, Steering, Time, Transform, Traveler } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { againstTwin, PLACINGS, within } from './fixture.ts';

describe.each(PLACINGS)("with the far room %s, a game's own controller goes as in the twin", (_, placing) => {
  test('when it writes Steering', async () => {
    const { apart, end, crossings } = await againstTwin(placing, ({ app, world, character, put, run, where }) => {
      const guard = character(put({ position: [0, 0, 1.5] }));
      app.addSystems(FixedUpdate, () => world.set(guard, Steering, { velocity: [0.3, 0, -2], jump: world.resource(Time).steps === 60 }));
      return run(2.2, () => where(guard));
    });
    expect(crossings).toHaveLength(1);
    expect(end).toEqual(within(0.05, [0.66, 0, -2.87]));
    expect(apart).toBeLessThan(0.005);
  });

  test('when it has no Character, keeps its own velocity and sweeps its own shape', async () => {
    const { apart, end, crossings } = await againstTwin(placing, ({ app, world, place, put, run, where, at, roomOf }) => {
      const drone = place(put({ position: [0, 1, 1.02] }), Traveler);
      let velocity = [0.5, 0, -6];
      app.addSystems(FixedUpdate, () => {
        for (const { through } of world.read(Crossed)) velocity = [...through.vector(velocity)];
        const shape = { shape: 'sphere', radius: 0.25 * world.get(drone, Traveler).scale };
        const [origin, speed] = [at(drone), Math.hypot(...velocity)];
        const maxDistance = speed * world.resource(Time).delta;
        const { distance } = castShape(world, { room: roomOf(drone), origin, direction: velocity, maxDistance, shape });
        world.set(drone, Transform, { position: origin.map((lane, i) => lane + (velocity[i] * distance) / speed) });
      });
      return run(1.6, () => where(drone));
    });
    expect(crossings).toHaveLength(1);
    expect(end).toEqual(within(0.01, [8.77 / 12, 1, -7.75]));
    expect(apart).toBeLessThan(0.01);
  });
});
