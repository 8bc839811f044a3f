import { added, changed, component, Dormant, evenDormant, field, query, World } from 'transom-engine';
import { expect, test } from 'vitest';

const Health = component('Health', { points: field.number(10) });
const [Awake, All, Asleep, New, Hurt] = [[Health], [Health, evenDormant], [Dormant], [added(Health)], [changed(Health)]].map((terms) =>
  query(...terms),
);

test('to a system, going dormant is losing every component and waking is gaining them, and the values stay', () => {
  const world = new World({ maxEntities: 8 });
  const watch = () =>
    [world.removed(Health), ...[New, Hurt, Awake, All, Asleep].map((asked) => world.query(asked).entities)].map(({ length }) => length);
  const entity = world.spawn(Health);
  expect(world.run(watch)).toEqual([0, 1, 1, 1, 1, 0]);
  world.add(entity, Dormant);
  world.set(entity, Health, { points: 3 });
  expect(world.run(watch)).toEqual([1, 0, 0, 0, 1, 1]);
  world.remove(entity, Dormant);
  expect([world.run(watch), world.get(entity, Health)]).toEqual([[0, 1, 1, 1, 1, 0], { points: 3 }]);
});

test('what spawnAll makes begins with its bundle, and what is made after a throw does not', () => {
  const world = new World({ maxEntities: 8 });
  const made = world.spawnAll(Dormant, () => [world.spawn(Health), world.spawn()]);
  expect([world.query(Asleep).entities, world.query(Awake).length]).toEqual([made, 0]);
  expect(() => world.spawnAll(Dormant, () => world.spawn(null))).toThrow();
  expect(world.has(world.spawn(), Dormant)).toBe(false);
});
